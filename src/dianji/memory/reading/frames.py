"""What the English and the Chinese sentence rules share."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from dianji.memory.reading import measures
from dianji.memory.reading.spelling import tidy

Check = Callable[[str], object]


class Frame(NamedTuple):
    """What follows a sentence's subject. The pattern's group `value` must pass the check."""

    pattern: str
    attribute: str
    check: Check
    ended: bool = False


class Said(NamedTuple):
    attribute: str
    value: str
    ended: bool = False


def match(frames: Iterable[Frame], written: str, folded: str) -> Said | None:
    """The first frame that covers the whole of a predicate, given as written and as its shadow."""
    for pattern, attribute, check, ended in frames:
        found = re.fullmatch(pattern, folded)
        if found and check(value := written[slice(*found.span("value"))].strip()):
            return Said(attribute, value, ended)
    return None


def is_age(value: str) -> bool:
    years = measures.age(tidy(value))
    return years is not None and 0 < int(years) < 120


def measured(key: str, value: str) -> bool:
    """Whether a value has the very shape that the attribute needs: not "my phone is broken"."""
    text = tidy(value)
    if key in ("email", "work email"):
        return re.fullmatch(r"[a-z0-9_.+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+", text) is not None
    if key == "mbti":
        return re.fullmatch("[ei][ns][ft][jp]", text) is not None
    if key == "age":
        return is_age(value)
    reader = _READERS.get(key)
    return reader is not None and reader(text) is not None


_READERS = {
    "blood type": measures.blood,
    "height": measures.height,
    "weight": measures.weight,
    **dict.fromkeys(("birthday", "anniversary", "wedding anniversary"), measures.day),
    **dict.fromkeys(("phone", "work phone", "home phone"), measures.phone),
}
