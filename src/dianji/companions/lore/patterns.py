"""Keys written /pattern/flags, in JavaScript's syntax. They come from strangers."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

# Compiling cannot be timed out, and it writes out each repeat: (a{999}){999} would be a million.
HEAVIEST = 2000
DEEPEST = 20

_SLASHES = re.compile(r"/(.+)/([gimsuy]*)", re.DOTALL)
_TOKEN = re.compile(
    r"\\u\{[0-9a-fA-F]{1,6}\}|\\k<\w+>|\\[pP]\{[\w=]+\}|\\.|\[\^?\]|\[(?:\\.|[^\]\\])*\]"
    r"|\{\d+(?:,\d*)?\}|\((?:\?(?:[:=!]|<[=!]|<\w+>)?)?|.",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\u\{([0-9a-fA-F]{1,6})\}|\\.|\[", re.DOTALL)
# JavaScript's word characters and digits are ASCII, so a Chinese character ends a word.
_OUTSIDE = {f"\\{letter}": f"(?a:\\{letter})" for letter in "bBwWdD"}
_OUTSIDE |= {"[^]": r"[\s\S]", "[]": "(?!)", "{": r"\{"}
_INSIDE = {r"\w": "A-Za-z0-9_", r"\d": "0-9", "[": r"\["}


@dataclass(frozen=True)
class Translated:
    source: str
    weight: int

    def compile(self) -> "regex.Pattern[str] | None":
        import regex

        try:
            # Not in the package's cache, where an erased key would stay.
            return regex.compile(self.source, cache_pattern=False)
        except (regex.error, ValueError, OverflowError):
            return None


def is_pattern(key: str) -> bool:
    return _SLASHES.fullmatch(key) is not None


def translate(key: str) -> Translated | None:
    """None if it is too heavy, or no JavaScript."""
    written = _SLASHES.fullmatch(key) if len(key) <= HEAVIEST else None
    tokens = _TOKEN.findall(written[1]) if written else []
    weight = _weight(tokens)
    if written is None or weight is None:
        return None
    flags = "".join(each for each in "ims" if each in written[2])
    start = r"\A" if "y" in written[2] else ""
    return Translated(f"{start}(?{flags}:{''.join(map(_in_python, tokens))})", weight)


def _weight(tokens: list[str]) -> int | None:
    groups, last = [0], 0
    for token in tokens:
        if token == "(?" or len(groups) > DEEPEST or (token == ")" and len(groups) == 1):
            return None
        if token[0] == "(":
            groups.append(1)
        elif token == ")":
            last = groups.pop()
            groups[-1] += last
        elif token == "+" or (token[0] == "{" and len(token) > 1):
            repeats = 1 if token == "+" else int(token[1:-1].partition(",")[0])
            groups[-1] += last * repeats
            last *= repeats + 1
        else:
            last = 1 + len(token) // 8
            groups[-1] += last
        if sum(groups) > HEAVIEST:
            return None
    return sum(groups)


def _in_python(token: str) -> str:
    if token in _OUTSIDE:
        return _OUTSIDE[token]
    if token.startswith(r"\k<"):
        return f"(?P={token[3:-1]})"
    if token[0] == "[":
        return "[" + _ESCAPE.sub(_escaped, token[1:])
    return _ESCAPE.sub(_escaped, token)


def _escaped(escape: re.Match[str]) -> str:
    return f"\\U{escape[1]:0>8}" if escape[1] else _INSIDE.get(escape[0], escape[0])
