"""What the user is told about a reply, other than a provider's failures."""

from typing import Literal

from dianji.core.schemas import Notice
from dianji.core.words import Language

Code = Literal["no_model", "downloading", "interrupted", "shortened", "internal"]

_SENTENCES: dict[Code, dict[Language, str]] = {
    "no_model": {
        "en": "There is no model to answer yet. In Settings, add one or get the built-in model.",
        "zh": "还没有可用的模型。请到设置里添加一个，或者下载内置模型。",
    },
    "downloading": {
        "en": "The built-in model is still on its way. The reply comes as soon as it is here.",
        "zh": "内置模型还在下载，好了就会回复你。",
    },
    "interrupted": {
        "en": "The server stopped in the middle of this reply. Retry to get a whole one.",
        "zh": "回复到一半时服务器停了，可以重试一次。",
    },
    "shortened": {
        "en": "Your message is stored whole, but the model read only its start and its end. "
        "A larger prompt budget in Settings lets it read more.",
        "zh": "你的消息已完整保存，但模型只读到了开头和结尾。"
        "在设置里调大提示词预算，它就能读得更多。",
    },
    "internal": {
        "en": "Dianji could not make this reply. Retry, or look at the server's log.",
        "zh": "惦记没能完成这条回复。请重试，或者查看服务器日志。",
    },
}


def notice(code: Code, language: Language) -> Notice:
    return Notice(code=code, detail=_SENTENCES[code][language])
