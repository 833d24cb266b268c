"""One spelling for values that surely mean the same. When in doubt, they stay apart."""

import re
import unicodedata
from collections.abc import Callable

from dianji.memory.reading import measures, synonyms
from dianji.memory.reading.inflection import gerund, singular
from dianji.memory.reading.spelling import has_han, tidy, unquoted

_PROVINCE = (
    "^(?:中国)?(?:(?:[河湖][南北]|山[东西]|广[东西]|江[苏西]|浙江|安徽|福建|四川|贵州|云南|陕西|甘肃"
    "|辽宁|吉林|黑龙江|海南)省?)?"
)
_NEGATIONS = (
    r"(?:(?:is|has) )?(?:no longer|no more|not any ?more|stopped|quit|g[ai]ven? up)[:,]? (.+)",
    r"(?:not|no|(?:does|do|is)(?: not|n't)) (.+?)(?:,? (?:any ?more|any longer))?",
    r"(.+?)(?:,| -)? ?\(?(?:\bno longer|\bno more|\bnot any ?more|不再|已?戒[了掉]?了?)\)?",
    r"(.+?)(?: ?\(|, ?| - )(?:stopped|quit|ended|gave up|sold|已[停卖][了掉用药]?|不.{1,2}了)\)?",
    r"(?:已经|现在)?(?:对(.+?)(?:已经)?不再?(?:过敏|感兴趣)了?)",
    r"(?:已经?|现在)?(?:不再是?|再也不|不是|不在|没有|[戒改]掉了?|戒了?|停止|不)(.+?)了?",
)


def tidied(value: str) -> str:
    text = tidy(value)
    if not any(map(str.isalnum, text)):
        return text  # ":)", "..." and "!" have nothing else to be told apart by
    return _unpunctuated(unquoted(_unpunctuated(text)))


def normalise(text: str, kind: str, echoes: tuple[str, ...] = ()) -> str:
    """Of a value that is `tidied`."""
    text = _without_echo(text, echoes)
    if kind == "name":
        return text
    if kind not in ("blood", "code"):
        text = re.sub(r"^(?:an?|the) (?=\w)", "", text)
    if "," in text:
        text = re.sub(r"(?<![\d,.])\d{1,3}(?:,\d{3})+(?![\d,])", _without_commas, text)
    reader = _READERS.get(kind)
    read = (reader(text) if reader else None) or text
    return synonyms.find(read) or synonyms.find(text) or synonyms.find(singular(read)) or read


def without_negation(value: str) -> str | None:
    """What is left of "no longer coffee" or "不再喝咖啡了", folded; None if nothing is negated.

    "No Doubt" and "不丹" leave something too, so trust it only where it matches a stored value.
    """
    text = _unpunctuated(tidy(value))
    found = next(filter(None, (re.fullmatch(each, text) for each in _NEGATIONS)), None)
    return found[1] if found and found[1] not in ("longer", "more", "anymore", "再") else None


def _unpunctuated(text: str) -> str:
    # A question mark stays, since it doubts the value.
    return text.rstrip(" .。!,;、~")


def _without_commas(number: re.Match[str]) -> str:
    return number[0].replace(",", "")


def _without_echo(text: str, echoes: tuple[str, ...]) -> str:
    for echo in echoes:
        before, _, after = echo.partition("_")
        if text.startswith(before) and text.endswith(after) and len(text) >= len(echo):
            return text[len(before) : len(text) - len(after)]
    return text


def _place(text: str) -> str:
    text = re.sub("^(?:in |在)(?=..)", "", text)
    if not has_han(text):
        # Only in places: rosé is not a rose, and José may be correcting Jose.
        return re.sub("[à-žơưạ-ỹșț]", lambda each: unicodedata.normalize("NFD", each[0])[0], text)
    # 吉林 is a province and 吉林市 a city in it.
    text = re.sub("(?<=..)(?<![城超夜])(?<![^成]都)(?<!^吉林)市$|(?<=..)省$", "", text)
    return synonyms.find(re.sub(_PROVINCE, "", text)) or text


def _thing(text: str) -> str:
    # To like eating an animal is not to like it.
    text = re.sub("^(?:喝|吃(?![猫狗兔鱼鸡鸭鹅牛羊猪马蛇]子?$))(?=.)", "", text)
    if text.startswith("to "):
        text = gerund(text[3:])
    return singular(re.sub(r"^(?:drinking|going(?= \w+ing$)) ", "", text))


def _activity(text: str) -> str:
    """As a hobby, golf is playing golf. As a liking it may be watching it."""
    text = _thing(text)
    played = re.sub("^(?:(?:playing|plays?|doing) (?:the )?|[打踢弹拉下练玩做])(?=..)", "", text)
    return played if not has_han(text) or text[0] == "玩" or synonyms.find(played) else text


def _colour(text: str) -> str:
    return re.sub("(?<=[红橙黄绿青蓝紫黑白灰粉棕褐金银])$", "色", text)


def _company(text: str) -> str:
    return re.sub(
        r"(?<=..)(?:,? (?:inc|ltd|llc|plc|corp|gmbh)|(?:股份)?有限公司|(?<![分子总])公司)$",
        "",
        text,
    )


_READERS: dict[str, Callable[[str], str | None]] = {
    "activity": _activity,
    "age": measures.age,
    "blood": measures.blood,
    "clock": measures.clock,
    "code": measures.code,
    "colour": _colour,
    "company": _company,
    "count": measures.counted,
    "date": measures.day,
    "height": measures.height,
    "money": measures.money,
    "phone": measures.phone,
    "place": _place,
    "size": measures.size,
    "thing": _thing,
    "weight": measures.weight,
    "year": measures.year,
}
