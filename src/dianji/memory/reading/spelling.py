"""The differences of spelling that never carry meaning."""

import re
import unicodedata

from dianji.recall.terms import fold

HAN = "\u3400-\u9fff"
QUOTES = dict(zip("\"'`“‘「『《", "\"'`”’」』》", strict=True))

# Folding alone would turn 10² into 102.
_RAISED = {ord(digit): f"^{digit}" for digit in "⁰¹²³⁴⁵⁶⁷⁸⁹"}
_PIECE = 500
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\ufe0e\ufe0f"))
# Letters, marks and signs that draw nothing.
_FILLERS = "[\u034f\u115f\u1160\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"


def is_blank(text: str) -> bool:
    """Whether nothing of it can be seen."""
    unseen = ("Cc", "Cf", "Zs", "Zl", "Zp")
    return all(unicodedata.category(each) in unseen or re.match(_FILLERS, each) for each in text)


def tidy(text: str) -> str:
    """Folded, with single spaces, and none beside a Chinese character."""
    text = text.translate(_RAISED | _INVISIBLE).strip()
    # In pieces, because normalising a long run of accents takes quadratic time.
    folded = "".join(fold(text[at : at + _PIECE]) for at in range(0, len(text), _PIECE))
    spaced = " ".join(folded.split())
    return re.sub("(?<=[^\0-\u2e7f]) | (?=[^\0-\u2e7f])", "", spaced)


def unquoted(text: str) -> str:
    """Without one pair of quotes around the whole, which `"a" or "b"` does not have."""
    close = QUOTES.get(text[:1])
    if close and len(text) > 2 and text.find(close, 1) == len(text) - 1:
        return text[1:-1].strip()
    return text


def has_han(text: str) -> bool:
    return any("\u3400" <= character <= "\u9fff" for character in text)
