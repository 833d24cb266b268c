"""Tells a request to be reminded from talk about reminding. All text here is folded.

The words on both sides of "remind me" must be ones that a request is known to have. In them, each
time stands as `TIME`.
"""

import re

from dianji.recall.dates.rules import Match

TIME = "\ue000"
CUE = (
    r"(?P<english>\b(?:(?:remind|mind reminding) me|don'?t let me forget|(?P<wake>wake me(?: up)?)"
    r"|(?P<ping>(?:ping|nudge) me|give me a (?:nudge|ping|shout))"
    r"|(?:set|add|create|make|give me|send me|i need)(?: me| up)? an? (?:reminder|alarm))\b)"
    r"|提醒(?:一?下)?我(?:一下|下(?![午周个次班课星礼楼雨单载]))?"
    r"|(?P<call>[叫喊](?:醒|一?下|一声)?我(?:一?下|一声)?)(?!们)"
    r"|[设定订建加][置个一]{0,3}(?:[^,。!?;提闹]{2,16}的)?(?:提醒|闹钟)"
)

_ENGLISH_BEFORE = (
    r"(?:(?:hey|hi|oh|ok|okay|yes|yeah|sure|and|also|so|then|but|btw|now|actually|just|please|pls"
    r"|lol|haha|cool|great|thanks|well|right"
    r"|plz|kindly|maybe|do|(?:can|could|will|would) (?:you|u)|i(?: want| need|'d like| would like)"
    rf" you to|(?:don'?t forget|remember|be sure|make sure) to|{TIME})[ ,!~]*){{0,8}}"
)
# In "I'm cooking so remind me…" a new clause begins without a comma.
_ENGLISH_TURN = r"\b(?:so|please|pls|(?:can|could) you)\b"
_ENGLISH_AFTER = (
    rf"[ ,]*(?:(?:again|please|pls|later|up)\b[ ,]*){{0,2}}"
    rf"(?:{TIME}|(?:not )?to\b|about\b|that\b|i (?:need|have) to\b|[:-]|\W*$)"
)
_CHINESE_BEFORE = (
    "(?:对了|还有|另外|然后|[那嗯哦好啊呀的吧行先再就也都要得请你您]|麻烦|拜托|记得|记住|记着|一定"
    "|千万|务必|可得|可以|可不可以|能不能|能否|能|[帮给替]我|帮忙|别忘[了记]|不要忘[了记]|到时候?|顺便"
    "|[等待一过]一?会儿?|等一?下|哈哈+"
    rf"|准时|以后|我[想要]让?你|提前|宝贝?|亲爱的|[ ,~]|{TIME}){{0,12}}"
)
_CHINESE_TURN = "记得|别忘[了记]|到时候|麻烦|请你|你要"
_NOT_MEANT = (
    r"\b(?:not|never|stop|said|says?|told|tell|asked|he|she|they|if)\b|n't\b"
    "|别(?!忘)|不[用要必]|谢|说|让|[他她]|没|如果|要是"
)
_REPORTED = (
    r"(?:\b(?:said|says?|saying|asked|told \w+|typed?|wrote|texted|like|example|e\.g\.?|translate"
    r"|siri|alexa|google)|说|道|问|写着?|比如|例如|翻译|例句|小爱同学)[ ,:]{1,3}\Z"
)
_CHINESE_NO_REQUEST = (
    "^(?:[了过的们]|自己)|了[吗么没]|没有?$|的是|真[好烦贴]|[好很太][烦吵]"
    "|^[^问查看想认]*(?:什么(?!的)|怎么|干[嘛吗]|为啥)"
)


def is_request(cue: Match, earlier: str, before: str, after: str, name: str) -> bool:
    """`before` goes back to the start of the cue's clause, and `earlier` is what came before it."""
    if re.search(_REPORTED, earlier):
        return False
    before = before.replace(name, " ").strip() if name else before.strip()
    pattern, turn = (
        (_ENGLISH_BEFORE, _ENGLISH_TURN) if cue["english"] else (_CHINESE_BEFORE, _CHINESE_TURN)
    )
    if not re.fullmatch(pattern, before):
        turning = re.search(f"(?:{turn}) ?{pattern}$", before)
        if not turning or re.search(_NOT_MEANT, before[: turning.start()]):
            return False
    if cue["english"]:
        return re.match(_ENGLISH_AFTER, after) is not None
    clause, _, rest = after.partition(",")
    tells_a_story = cue["call"] and re.search("结果|居然|竟然|害得?我|[但可]是|烦", rest)
    return not (tells_a_story or re.search(_CHINESE_NO_REQUEST, clause.strip(" ?!~")))


def background(cue: Match, before: str, with_times: str) -> int:
    """How much of `with_times` tells what the reminder is about, and is not part of the request."""
    pattern = _ENGLISH_BEFORE if cue["english"] else _CHINESE_BEFORE
    if re.fullmatch(pattern, before.strip()):
        return 0
    turning = re.search(_ENGLISH_TURN if cue["english"] else _CHINESE_TURN, with_times)
    return turning.start() if turning else 0
