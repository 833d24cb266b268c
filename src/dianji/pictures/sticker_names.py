"""What a sticker may be called: a model must be able to write it inside `[[sticker:…]]`."""

import unicodedata
from collections.abc import Iterable
from itertools import count

LONGEST = 32

_BRACKETS = "[]［］【】〚〛⟦⟧|｜"
_QUOTES = " \"'`“”‘’「」『』«»《》"


def cleaned(name: str) -> str:
    """On one line, without brackets and cut to length, as names often come from file names."""
    plain = "".join(
        " " if each in _BRACKETS or unicodedata.category(each) in ("Cc", "Cs") else each
        for each in unicodedata.normalize("NFC", name)
    )
    return " ".join(plain.split()).strip(_QUOTES)[:LONGEST].strip(_QUOTES)


def key(name: str) -> str:
    """Equal for names that differ only in case, width, spaces, invisible marks or outer quotes."""
    folded = "".join(unicodedata.normalize("NFKC", name).casefold().split())
    return "".join(filter(_shows, folded)).strip(_QUOTES)


def free(name: str, taken: Iterable[str]) -> str:
    """The name itself, or the name with the first number that sets it apart."""
    keys = set(map(key, taken))
    if key(name) not in keys:
        return name
    numbered = (f"{name[: LONGEST - len(str(n)) - 1].rstrip()} {n}" for n in count(2))
    return next(each for each in numbered if key(each) not in keys)


def _shows(character: str) -> bool:
    return unicodedata.category(character) != "Cf" and character != "\N{VARIATION SELECTOR-16}"
