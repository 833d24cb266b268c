"""One spelling for values that surely mean the same. When in doubt, they stay apart."""

import re
from collections.abc import Callable

from dianji.memory.reading import measures
from dianji.memory.reading.spelling import tidy, unquoted

# Plurals that mean something else than their singular, and singulars that look like plurals.
_NOT_PLURAL = """
    arts blues customs darts glasses goods greens news oranges shorts spirits sweets windows woods
    friends queens chips reds times james lens series species roots peppers
"""
_ENDS_IN_E = """
    brownies cookies movies smoothies veggies selfies zombies hoodies pies ties lies calories indies
    quiches brioches ganaches headaches niches mousses shoes toes canoes aloes oboes sloes axes
"""
_STATUSES = {"单身": "single", "已婚": "married", "订婚": "engaged", "离异": "divorced"}
_NEGATIONS = (
    r"(?:no longer|no more|not any ?more|stopped|quit|gave up)[:,]? (.+)",
    r"(?:not|no|(?:does|do|is)(?: not|n't)) (.+?)(?:,? (?:any ?more|any longer))?",
    r"(.+?)(?:,| -)? ?\(?(?:\bno longer|\bno more|\bnot any ?more|不再|已戒|戒了|戒掉了)\)?",
    r"(?:已经|现在)?(?:不再是?|再也不|不是|不在|没有|戒掉了?|戒了?|不)(.+?)了?",
)


def normalise(value: str, kind: str) -> str:
    text = tidy(value)
    if not any(map(str.isalnum, text)):
        return text  # ":)", "..." and "!" have nothing else to be told apart by
    text = _unpunctuated(unquoted(_unpunctuated(text)))
    if kind not in ("name", "blood"):
        text = re.sub(r"^(?:an?|the) (?=\w)", "", text)
    reader = _READERS.get(kind)
    return (reader(text) if reader else None) or text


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


def _place(text: str) -> str:
    text = re.sub("^(?:in |在)(?=..)", "", text)
    # 吉林 is a province and 吉林市 a city in it.
    return re.sub("(?<=..)(?<![城都超夜])(?<!^吉林)市$", "", text)


def _thing(text: str) -> str:
    # To like eating an animal is not to like it.
    text = re.sub("^(?:喝|吃(?![猫狗兔鱼鸡鸭鹅牛羊猪马蛇]子?$))(?=.)", "", text)
    others, space, word = text.rpartition(" ")
    return others + space + _singular(word)


def _singular(word: str) -> str:
    if not re.fullmatch("[a-z]{3,}s", word) or word.endswith(("ss", "us", "ics", "sis", "tis")):
        return word
    if word in _NOT_PLURAL.split() or (word.endswith("is") and word != "kiwis"):
        return word
    if word in _ENDS_IN_E.split():
        return word[:-1]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("oes", "ches", "shes", "xes", "sses")) else word[:-1]


_READERS: dict[str, Callable[[str], str | None]] = {
    "age": measures.age,
    "blood": measures.blood,
    "count": measures.count,
    "date": measures.day,
    "height": measures.height,
    "phone": measures.phone,
    "place": _place,
    "status": _STATUSES.get,
    "thing": _thing,
    "weight": measures.weight,
    "year": measures.year,
}
