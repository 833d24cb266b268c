"""The macros in a character's text, such as {{user}}. They are stored raw, and filled in on use."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2b

DEEPEST = 8
MOST_GROWTH = 20_000  # characters, for each text; past it, macros stay as they are written
ORIGINAL = "{{original}}"

_TRIM = "{{trim}}"
_CLOCK = {
    "time": "%H:%M",
    "isotime": "%H:%M",
    "date": "%Y-%m-%d",
    "isodate": "%Y-%m-%d",
    "weekday": "%A",
}
# What these become differs from turn to turn.
PASSING = (*_CLOCK, "idle_duration", "lastmessage", "lastusermessage", "lastcharmessage")

_TOKEN = re.compile(r"(\{\{(?!\{)|\}\}|<(?:bot|char|user)>)", re.IGNORECASE | re.ASCII)
_CALL = re.compile(r"\s*(//|[#/]?\w+)\s*(::|:|)(.*)", re.DOTALL)
_DICE = re.compile(r"\s*(?:(\d{0,2})d)?(\d{1,9})\s*([+-]\d{1,9})?\s*", re.IGNORECASE)
_COMMA = re.compile(r"(?<!\\),")


def clock(now: datetime) -> dict[str, str]:
    return {name: now.strftime(layout) for name, layout in _CLOCK.items()}


@dataclass
class Filled:
    text: str = ""
    hidden_keys: list[str] = field(default_factory=list)  # unsent, but they call up other lore
    passing: set[str] = field(default_factory=set)  # those that were left as [name]
    unknown: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Macros:
    """Without `moment` and `turn`, a text comes out the same every time."""

    char: str
    user: str
    seed: str = ""
    moment: Mapping[str, str] = field(default_factory=dict)  # values for some of `PASSING`
    turn: str = ""  # what {{random}} and {{roll}} change with

    def __call__(self, text: str, *, keep_original: bool = False) -> str:
        return self.fill(text, keep_original=keep_original).text

    def fill(self, text: str, *, keep_original: bool = False) -> Filled:
        """`keep_original` leaves the first {{original}} for the caller."""
        if "{{" not in text and "<" not in text:
            return Filled(text)
        return _Filling(self, text, keep_original).run()


class _Filling:
    """One pass from the inside out. What a macro became is never read for macros again."""

    def __init__(self, macros: Macros, text: str, keep_original: bool) -> None:
        self._macros = macros
        self._text = text
        self._original = ORIGINAL if keep_original else ""
        self._filled = Filled()
        self._growth = self._draws = 0
        self._hash = blake2b(f"{macros.seed}\n{text}".encode(errors="replace"), digest_size=8)

    def run(self) -> Filled:
        stack: list[list[str]] = [[]]  # the text so far, and then each macro that is open
        for number, piece in enumerate(_TOKEN.split(self._text)):
            if number % 2 == 0 or (piece == "}}" and len(stack) == 1):
                stack[-1].append(piece)
            elif piece == "{{":
                stack.append([piece])
                if len(stack) > DEEPEST + 1:  # the outermost was only a pair of braces
                    stack[0] += stack.pop(1)
            else:
                written = "".join([*stack.pop(), piece]) if piece == "}}" else piece
                stack[-1].append(self._bounded(written))
        parts = "".join(piece for each in stack for piece in each).split(_TRIM)
        for number in range(1, len(parts)):
            parts[number - 1] = parts[number - 1].rstrip("\r\n")
            parts[number] = parts[number].lstrip("\r\n")
        self._filled.text = "".join(parts)
        return self._filled

    def _bounded(self, written: str) -> str:
        call = _CALL.fullmatch(written[2:-2] if written[0] == "{" else written[1:-1])
        if call is None:
            return written
        name, mark, rest = call[1].lower(), call[2], call[3]
        value = self._applied(name, mark, rest) if mark or rest or name == "//" else self._of(name)
        if value is None:
            self._filled.unknown.add(name)
            return written
        growth = max(len(value) - len(written), 0)
        if self._growth + growth > MOST_GROWTH:
            return written
        self._growth += growth
        return value

    def _of(self, name: str) -> str | None:
        macros = self._macros
        if name in PASSING and name not in macros.moment:
            self._filled.passing.add(name)
            return f"[{name}]"
        if name == "original":
            original, self._original = self._original, ""
            return original
        plain = {"char": macros.char, "bot": macros.char, "user": macros.user}
        return {**plain, "newline": "\n", "noop": "", "trim": _TRIM, **macros.moment}.get(name)

    def _applied(self, name: str, mark: str, rest: str) -> str | None:
        if name == "hidden_key":
            self._filled.hidden_keys.append(rest)
        if name in ("//", "comment", "hidden_key"):
            return ""
        if name in ("random", "pick"):
            options = rest.split("::") if mark == "::" else _options(rest)
            return options[self._draw(len(options), lasting=name == "pick")]
        if name == "roll":
            return _rolled(rest, self._draw)
        return rest[::-1] if name == "reverse" else None

    def _draw(self, count: int, *, lasting: bool = False) -> int:
        self._draws += 1
        drawn = self._hash.copy()
        drawn.update(f"{self._draws} {'' if lasting else self._macros.turn}".encode())
        return int.from_bytes(drawn.digest()) % count


def _options(text: str) -> list[str]:
    return [each.strip().replace("\\,", ",") for each in _COMMA.split(text)]


def _rolled(formula: str, draw: Callable[[int], int]) -> str | None:
    dice = _DICE.fullmatch(formula.strip()[:40])
    if dice is None or not int(dice[2]):
        return None
    throws = (draw(int(dice[2])) + 1 for _ in range(int(dice[1] or 1)))
    return str(sum(throws) + int(dice[3] or 0))
