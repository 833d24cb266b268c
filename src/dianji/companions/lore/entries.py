"""What a lore entry means. Its fields come from strangers, so any may be missing or odd."""

import math
import re
from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

from dianji.companions.cards import Json

T = TypeVar("T")

# Both are in the order of SillyTavern's numbers for them.
Logic = Literal["any", "not_all", "none", "all"]
Position = Literal[
    "before_character",
    "after_character",
    "before_note",
    "after_note",
    "in_chat",
    "before_examples",
    "after_examples",
]
LOGICS: tuple[Logic, ...] = get_args(Logic)
POSITIONS: tuple[Position, ...] = get_args(Position)

DEPTH, ORDER, SCAN_DEPTH, DEEPEST = 4, 100, 2, 200
DECORATORS = frozenset(
    {"depth", "position", "scan_depth", "activate", "dont_activate"}
    | {"additional_keys", "exclude_keys"}
)

_DECORATOR = re.compile(r"\s*@@(@?)(\w+)([^\n]*)\n?")


@dataclass(frozen=True)
class Entry:
    label: str
    content: str  # without its decorators
    keys: tuple[str, ...]
    secondary_keys: tuple[str, ...]
    logic: Logic
    enabled: bool
    constant: bool
    order: float
    priority: float  # the lowest is dropped first
    position: Position
    depth: int
    scan_depth: int | None  # None is the book's
    case_sensitive: bool
    whole_words: bool
    chance: int  # per cent
    only_by_chat: bool  # no other entry calls it up
    only_by_lore: bool
    calls_no_lore: bool
    decorators: dict[str, str]


@dataclass(frozen=True)
class Settings:
    scan_depth: int
    token_budget: int | None
    recursive: bool

    @classmethod
    def of(cls, book: Json) -> "Settings":
        return cls(
            _or(depth_of(book.get("scan_depth")), SCAN_DEPTH),
            count_of(book.get("token_budget"), 1_000_000) or None,
            _or(flag_of(book.get("recursive_scanning")), True),
        )


def read(fields: Json) -> Entry:
    more = extensions(fields)
    decorators, content = decorated(text_of(fields.get("content")))
    order = _or(number_of(fields.get("insertion_order")), float(ORDER))
    has_chance = flag_of(more.get("useProbability")) is not False
    has_second = flag_of(fields.get("selective"))
    depth = depth_of(decorators.get("depth"))
    return Entry(
        label=text_of(fields.get("comment")) or text_of(fields.get("name")),
        content=content,
        keys=keys_of(fields.get("keys")),
        secondary_keys=keys_of(fields.get("secondary_keys")) if has_second else (),
        logic=_numbered(LOGICS, more.get("selectiveLogic")) or "any",
        enabled=_or(flag_of(fields.get("enabled")), True),
        constant=bool(flag_of(fields.get("constant"))),
        order=order,
        priority=_or(number_of(fields.get("priority")), order),
        position=_position(fields, decorators),
        depth=_or(depth, _or(depth_of(more.get("depth")), DEPTH)),
        scan_depth=_or(depth_of(decorators.get("scan_depth")), depth_of(more.get("scan_depth"))),
        case_sensitive=bool(
            _or(flag_of(more.get("case_sensitive")), flag_of(fields.get("case_sensitive")))
        ),
        whole_words=_or(flag_of(more.get("match_whole_words")), True),
        chance=_or(count_of(more.get("probability"), 100), 100) if has_chance else 100,
        only_by_chat=bool(flag_of(more.get("exclude_recursion"))),
        only_by_lore=bool(flag_of(more.get("delay_until_recursion"))),
        calls_no_lore=bool(flag_of(more.get("prevent_recursion"))),
        decorators=decorators,
    )


def extensions(fields: Json) -> Json:
    more = fields.get("extensions")
    return more if isinstance(more, dict) else {}


def decorated(content: str) -> tuple[dict[str, str], str]:
    """The `@@name value` lines that open it, and the rest. `@@@` marks one to fall back on."""
    found: dict[str, str] = {}
    at, is_settled = 0, False
    while line := _DECORATOR.match(content, at):
        at = line.end()
        if not (line[1] and is_settled):
            found.setdefault(line[2], line[3].strip())
            is_settled = line[2] in DECORATORS
    return found, content[at:].strip()


def text_of(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def keys_of(value: object) -> tuple[str, ...]:
    if isinstance(value, str) and not value.startswith("/"):
        value = value.split(",")
    listed = value if isinstance(value, list) else [value]
    return tuple(filter(None, (text_of(each).strip() for each in listed)))


def count_of(value: object, most: int) -> int | None:
    number = number_of(value)
    return None if number is None or number < 0 else int(min(number, most))


def depth_of(value: object) -> int | None:
    return count_of(value, DEEPEST)


def _position(fields: Json, decorators: dict[str, str]) -> Position:
    if decorators.get("position") == "before_desc":
        return "before_character"
    if decorators.get("position") in ("after_desc", "personality", "scenario"):
        return "after_character"
    if depth_of(decorators.get("depth")) is not None:
        return "in_chat"
    named = fields.get("position")
    return (
        _numbered(POSITIONS, extensions(fields).get("position"))
        or _numbered(POSITIONS, named)
        or ("after_character" if named == "after_char" else "before_character")
    )


def _numbered(options: tuple[T, ...], value: object) -> T | None:
    number = count_of(value, len(options))
    return None if number is None or number == len(options) else options[number]


def number_of(value: object) -> float | None:
    if value is None or isinstance(value, bool):
        return None
    try:
        number = float(text_of(value))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def flag_of(value: object) -> bool | None:
    if isinstance(value, str):
        return {"true": True, "false": False}.get(value.lower())
    return bool(value) if isinstance(value, int) else None


def _or(value: T | None, otherwise: T) -> T:
    return otherwise if value is None else value
