"""The keys by which two facts are found to be about the same thing, or to say the same.

Stored facts are found by a hash of `Keys.line`. A change to any key that this package makes, be it
a new spelling in attributes.txt or a new rule for values, needs a migration that makes them again.
"""

import re
from dataclasses import dataclass, replace

from dianji.memory.reading import attributes, values, wording
from dianji.memory.reading.attributes import Attribute
from dianji.memory.reading.lists import items
from dianji.memory.reading.subjects import is_one_being, subject_key
from dianji.memory.reading.values import without_negation

__all__ = ["Keys", "items", "read", "subject_key", "without_negation"]

# One word can name attributes that are true together, and then the value tells which is meant:
# living in a flat must not replace living in Hangzhou.
_TOLD_BY_VALUE = {
    "home": (
        (
            r"^\d+\w? .*\b(?:street|st|road|rd|avenue|ave|lane|drive|way)\b|[路街巷弄道]\d+号",
            "address",
        ),
        (
            r"\b(?:flat|apartment|house|dorm|dormitory|studio|condo|alone|campus|floor|suburbs)$"
            r"|^with |(?:宿舍|公寓|出租屋|合租房?|别墅|独居|一个人|[父母妈爸友戚]家|\d楼)里?$",
            "housing",
        ),
    ),
    "birthday": (
        (r"[农阴]历|lunar|[正腊冬]月|月[初廿]", "lunar birthday"),
        (r"^\d{4}年?$", "birth year"),
    ),
    "phone": (
        (
            r"iphone|android|pixel|samsung|galaxy|huawei|xiaomi|oppo|vivo|苹果|华为|[小红]米|三星|荣耀",
            "device",
        ),
    ),
}


@dataclass(frozen=True)
class Keys:
    """A line holds one value at a time.

    Where the attribute holds one value, the line is the subject's attribute. Where it holds many,
    each has its own line, whose value is the attribute's key: "likes" or "dislikes" for coffee.
    """

    subject: str
    attribute: Attribute
    ends: bool  # the wording says "no longer"
    line: str
    value: str


def read(subject: str, attribute: str, value: str) -> Keys:
    whose = subject_key(subject)
    about, ends = wording.read(attribute)
    about = _meant(about, values.normalise(value, "text"))
    if not is_one_being(whose):
        about = replace(about, single=False)
    what = values.normalise(value, about.kind)
    # No part can hold a line break, so different parts never join into the same line.
    if about.single:
        return Keys(whose, about, ends, f"{whose}\n{about.key}", what)
    return Keys(whose, about, ends, f"{whose}\n{about.contradicts or about.key}\n{what}", about.key)


def _meant(attribute: Attribute, value: str) -> Attribute:
    for pattern, key in _TOLD_BY_VALUE.get(attribute.key, ()):
        if re.search(pattern, value[:200]):
            return attributes.named(key)
    return attribute
