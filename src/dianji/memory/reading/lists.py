"""Splits a value that is surely a list. One left whole is still remembered; a wrong cut is not."""

import re

from dianji.memory.reading import wording
from dianji.memory.reading.spelling import has_han, tidy

_MOST_ITEMS = 12
_AND = r" (?:and|&) |以及|还有|(?<![柔温暖饱共缓中])和(?![牛服平风田弦声尚睦谐食果菓])"
_PAIRS = (
    r"fish (?:and|&) chips|(?:mac|macaroni) (?:and|&) cheese|rock (?:and|&) roll"
    r"|gin (?:and|&) tonic|surf and turf|sweet and salty"
    r"|salt (?:and|&) (?:pepper|vinegar)|bread (?:and|&) butter|butter (?:and|&) (?:jelly|jam)"
    r"|(?:sweet|hot) (?:and|&) sour|(?:rhythm|r) (?:and|&) b|drum (?:and|&) bass|(?:bacon|ham) and"
    r"|arts (?:and|&) crafts|track (?:and|&) field|hide and seek|dungeons (?:and|&)|and cream"
    r"|black (?:and|&) white|bangers and mash|rice and beans|tom and jerry|猫和老鼠"
)
# Signs that a part tells more about another, and is not a thing of its own.
_REMARK = (
    r"\b(?:but|not|no|never|only|except|especially|particularly|mostly|mainly|preferably|usually"
    r"|like|such|including|e\.?g|etc|or|if|when|because|since|though|although|which|that|who|so"
    r"|with|without|in|on|at|for|from|after|before|very|too|also|both|all|any|other|others|it|them"
    r"|is|are|was|has|i|he|she|they|severe|severely|mild|mildly|serious|daily|twice|causes|maybe"
    r"|fluent|native|basic|beginner|intermediate|advanced|little|bit|lot|some|sometimes|ones)\b"
    r"|^(?:an?|the|black|white|red|green|dark|hot|cold|iced|strong|raw|fresh|spicy|sweet)$|^an? "
    r"|[不没别但也都很太最只或的了是等]|尤其|特别|除|比如|例如|因为|如果|严重|轻微|每|少[糖冰]|加[糖冰奶]"
    r"|半糖|无糖|去冰|一点|流利|会|\d"
)


def items(attribute: str, value: str) -> list[str]:
    """The values in "tea, coffee and cake" or "花生、芒果"; otherwise the value alone."""
    about = wording.read(attribute).attribute
    if (
        not about.listed
        or len(value) > 300
        or re.search(r"[()（）\[\]\"“《「:：?？]|[.。] ", value)
    ):
        return [value]
    # Nobody is allergic to a title, and no language is called "fish and chips".
    plain = about.key in ("allergy", "intolerance", "languages", "native language")
    parts = [part.strip() for part in re.split("[,，、;；]", value.rstrip(" .。"))]
    if plain or len(parts) > 1:
        parts[-1] = re.sub(
            f"^(?:{_AND})", "", f" {parts[-1]}" if parts[-1][:1].isascii() else parts[-1]
        )
        joined = 0 if plain else len(parts) - 1
        parts[joined:] = [each.strip() for part in parts[joined:] for each in _halves(part)]
    titled = not plain and all(part[:1].isupper() for part in parts)  # Eat, Pray, Love
    if not 1 < len(parts) <= _MOST_ITEMS or titled or not all(map(_is_thing, parts)):
        return [value]
    return list(dict.fromkeys(parts))


def _halves(part: str) -> list[str]:
    halves = re.split(_AND, part)
    if len(halves) != 2 or re.search(_PAIRS, tidy(part)):
        return [part]
    # "Cat and dog hair" and 猫和狗的毛 share their last word.
    shared = re.search(r"\w (?:hair|fur|dander|pollen|stings?|bites?|milk|oil)$|.毛$", halves[1])
    return [part] if shared and " " not in halves[0].strip() and "毛" not in halves[0] else halves


def _is_thing(part: str) -> bool:
    text = tidy(part)
    short = len(text) <= 8 if has_han(text) else len(text.split()) <= 3
    return short and any(map(str.isalpha, text)) and not re.search(_REMARK, text)
