"""Takes values out of other apps' files, where anything may be missing or of the wrong type."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Any

Record = dict[str, Any]

_UNWANTED = re.compile("[\0\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]|\r\n?")
_YES, _NO = {"1", "1.0", "true", "yes", "y", "是"}, {"0", "0.0", "false", "no", "n", "否"}


def record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def string(value: object) -> str:
    if isinstance(value, str):
        return value
    return str(value).removesuffix(".0") if type(value) in (int, float, Decimal) else ""


def label(value: object) -> str:
    """One of a few fixed words, such as a role, whatever its case or width."""
    return _label(string(value)[:50])


@lru_cache(200)
def _label(written: str) -> str:
    return unicodedata.normalize("NFKC", written).strip(" .\t").lower()


def words(value: object) -> str:
    """Trimmed, with `\\n` between lines, and without direction marks or what cannot be stored."""
    return _UNWANTED.sub(_replacement, string(value)).strip()


def flag(value: object) -> bool | None:
    if isinstance(value, bool):
        return value
    written = label(value)
    return True if written in _YES else False if written in _NO else None


def _replacement(found: re.Match[str]) -> str:
    return "\n" if found[0][0] == "\r" else "\ufffd" if found[0] >= "\ud800" else ""
