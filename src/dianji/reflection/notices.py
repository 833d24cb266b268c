"""What the user is told about reflection, other than a provider's failures."""

from typing import Literal

from dianji.core.schemas import Notice
from dianji.core.words import Language

Code = Literal["built_in", "minute_limit", "day_limit", "server_limit", "unreadable", "internal"]

_SENTENCES: dict[Code, dict[Language, str]] = {
    "built_in": {
        "en": "The built-in model is too small to reflect. Add another model in Settings.",
        "zh": "内置模型太小，做不了回顾。请到设置里添加别的模型。",
    },
    "minute_limit": {
        "en": "Waiting a moment, to leave half of the {n} model calls a minute for your chat.",
        "zh": "稍等片刻：每分钟 {n} 次模型调用，要留一半给聊天。",
    },
    "day_limit": {
        "en": "Waiting until midnight, to leave half of the day's {n} model calls for your chat.",
        "zh": "过了零点再继续：每天 {n} 次模型调用，要留一半给聊天。",
    },
    "server_limit": {
        "en": "Waiting until tomorrow, to leave half of the server's {n} calls a day for chats.",
        "zh": "明天再继续：服务器的模型每天 {n} 次调用，要留一半给聊天。",
    },
    "unreadable": {
        "en": "The model's answer could not be read, so a sitting was passed over. "
        "A stronger model may do better.",
        "zh": "模型的回答读不懂，跳过了一段聊天。换个更强的模型也许会好些。",
    },
    "internal": {
        "en": "Dianji could not reflect on a sitting, and passed it over. See the server's log.",
        "zh": "惦记没能回顾其中一段聊天，已跳过。请查看服务器日志。",
    },
}


def notice(code: Code, language: Language, **values: int) -> Notice:
    return Notice(code=code, detail=_SENTENCES[code][language].format(**values))
