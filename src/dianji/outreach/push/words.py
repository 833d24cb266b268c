"""Why a push failed, and all else that push says. A service's own words may quote the address."""

from typing import Literal

from dianji.core.schemas import Notice
from dianji.core.words import Language
from dianji.outreach.push.schemas import Kind

FailureCode = Literal[
    "unreachable",
    "busy",
    "quota",
    "refused",
    "expired",
    "not_a_service",
    "address_refused",
    "bad_proxy",
    "unreadable",
]


class PushFailure(Exception):
    def __init__(self, code: FailureCode, retry_after: float | None = None) -> None:
        super().__init__(code)
        self.code: FailureCode = code
        self.retry_after = retry_after

    @property
    def may_pass(self) -> bool:
        return self.code in ("unreachable", "busy", "bad_proxy")


_SERVICES: dict[Kind, dict[Language, str]] = {
    "web": {"en": "the browser's push service", "zh": "浏览器的推送服务"},
    "bark": {"en": "Bark", "zh": " Bark "},
    "ntfy": {"en": "ntfy", "zh": " ntfy "},
    "serverchan": {"en": "ServerChan", "zh": " Server酱"},
}

_SENTENCES: dict[str, dict[Language, str]] = {
    "unreachable": {
        "en": "Dianji's server could not reach {service}. If it is blocked there, the "
        "administrator can set a proxy.",
        "zh": "惦记的服务器连不上{service}。如果是网络受限，管理员可以设置代理。",
    },
    "busy": {
        "en": "There was too much traffic, or a fault, at {service}.",
        "zh": "{service}正忙，或者出了故障。",
    },
    "quota": {
        "en": "Today's allowance at {service} is used up.",
        "zh": "{service}今天的额度用完了。",
    },
    "refused": {
        "en": "The push was refused by {service}. Its key or token may have changed: remove it "
        "in Notifications, and add it again.",
        "zh": "{service}拒绝了推送。密钥或令牌可能变了，请在“通知”里移除后重新添加。",
    },
    "expired": {
        "en": "This browser's subscription has ended. Open Dianji in it to renew it.",
        "zh": "这个浏览器的订阅已失效，在它上面打开惦记就会续上。",
    },
    "not_a_service": {
        "en": "What answers at this address is not {service}. Check the address.",
        "zh": "这个地址上的不是{service}，请检查地址。",
    },
    "address_refused": {
        "en": "Dianji may not send to this address. Servers other than the public ones need the "
        "administrator's account, or a place in DIANJI_ALLOWED_HOSTS.",
        "zh": "惦记不能向这个地址推送。公共服务以外的服务器只有管理员能用，"
        "或者要先加进 DIANJI_ALLOWED_HOSTS。",
    },
    "bad_proxy": {
        "en": "The proxy that the administrator set does not answer.",
        "zh": "管理员设置的代理没有响应。",
    },
    "unreadable": {
        "en": "The server's secret key has changed, so this address is lost. Add it again.",
        "zh": "服务器的密钥换过了，这个地址已无法读取，请重新添加。",
    },
    "bad_web": {
        "en": "This is not a subscription as a browser gives it.",
        "zh": "这不是浏览器给出的推送订阅。",
    },
    "bad_bark": {
        "en": "Paste an address that the Bark app shows, like https://api.day.app/…, or its key.",
        "zh": "请粘贴 Bark 里显示的地址（形如 https://api.day.app/…），或者其中的密钥。",
    },
    "bad_ntfy": {
        "en": "Paste the topic's address, or its name: 1 to 64 letters, digits, - or _.",
        "zh": "请粘贴主题的地址或名称。名称由 1 到 64 个字母、数字、- 或 _ 组成。",
    },
    "bad_serverchan": {
        "en": "Paste the SendKey, which starts with SCT or sctp.",
        "zh": "请粘贴 SendKey，它以 SCT 或 sctp 开头。",
    },
    "bad_token": {
        "en": "Only ntfy takes an access token, and it is one word, like tk_…",
        "zh": "只有 ntfy 需要访问令牌，它形如 tk_…，中间没有空格。",
    },
    "too_many_channels": {
        "en": "An account can have {n} ways to be notified. Remove one first.",
        "zh": "每个账号最多有 {n} 种通知方式，请先移除一个。",
    },
    "too_many_tests": {
        "en": "That was {n} tests in ten minutes. Wait a little.",
        "zh": "十分钟内已经测试了 {n} 次，请稍等一会儿。",
    },
    "app": {"en": "Dianji", "zh": "惦记"},
    "new_message": {"en": "A new message", "zh": "你有一条新消息"},
    "test": {"en": "This is a test. Notifications work.", "zh": "这是一条测试，通知可以送达。"},
    "sticker": {"en": "[Sticker]", "zh": "[表情]"},
    "open": {"en": "Open the chat", "zh": "打开聊天"},
}


def say(code: str, language: Language, **filled: object) -> str:
    return _SENTENCES[code][language].format(**filled).strip()


def service(kind: Kind, language: Language) -> str:
    return _SERVICES[kind][language].strip()


def notice(code: str, kind: Kind, language: Language) -> Notice:
    return Notice(code=code, detail=say(code, language, service=_SERVICES[kind][language]))
