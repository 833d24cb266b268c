"""Which parts of a page are front matter, code and comments, found in one pass."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

_FRONT_MATTER = re.compile(
    r"\ufeff?---[ \t]*\r?\n((?:[^\n]*+\n)*?)(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)"
)
_READ_CHARACTERS = 16_000  # of front matter. The YAML parser is slow.
_ITEM = r"(?:[-*+]|\d{1,9}[.)])[ \t]"
_OPENING = re.compile(
    rf"^(?P<prefix>(?:[ \t>]|{_ITEM}){{0,40}}+)(?P<fence>`{{3,}}+(?![^`\n]*+`)|~{{3,}}+)"
    r"|\\[\\`]|(?P<ticks>`++)|(?P<comment>%%|<!--)",
    re.MULTILINE,
)
_TICKS = re.compile(r"`+")
_FENCE = re.compile(r"^[ \t>]*+(`{3,}+|~{3,}+)[ \t\r]*+$", re.MULTILINE)
_FENCE_OR_UNQUOTED = re.compile(rf"{_FENCE.pattern}|^(?![ \t]*+>)", re.MULTILINE)
_FENCE_OR_UNINDENTED = re.compile(rf"{_FENCE.pattern}|^(?=\S)", re.MULTILINE)
_INDENTED = re.compile(
    rf"^{_ITEM}[^\n]*+(?:\n(?:[ \t][^\n]*+|\r?(?=\n)))*+"  # what is indented in a list is no code
    r"|(?:\A|^\r?\n)(?P<code>(?:(?: {4}|\t)[^\n]*+\n?)++)",
    re.MULTILINE,
)


class Span(NamedTuple):
    start: int
    end: int
    kind: Literal["code", "comment"]


def body_start(text: str) -> int:
    """Where the front matter ends; 0 if there is none."""
    return found.end() if (found := _FRONT_MATTER.match(text)) else 0


def properties(text: str) -> dict[str, Any] | None:
    """The front matter, with every value a string, list or map. None if it is not such YAML."""
    if not (found := _FRONT_MATTER.match(text)) or len(found[1]) > _READ_CHARACTERS:
        return {}
    import yaml

    try:
        read = yaml.load(found[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return None
    return read if isinstance(read, dict) else None if read else {}


def spans(text: str) -> Iterator[Span]:
    """Fenced and inline code, and comments. A `%%` that is never closed hides all the rest."""
    place = body_start(text)
    line_end, last_run = -1, dict[int, int]()
    while found := _OPENING.search(text, place):
        place = found.end()
        if found["fence"]:
            place = _fence_end(text, found)
            yield Span(found.start(), place, "code")
        elif mark := found["comment"]:
            closing = "%%" if mark == "%%" else "-->"
            end = text.find(closing, place)
            place = len(text) if end < 0 else end + len(closing)
            yield Span(found.start(), place, "comment")
        elif ticks := found["ticks"]:
            if place > line_end:  # noted once a line, or each unmatched run would read it all
                line_end = text.find("\n", place) % (len(text) + 1)
                last_run = {len(r[0]): r.start() for r in _TICKS.finditer(text, place, line_end)}
            if last_run.get(len(ticks), -1) >= place:
                place = next(r.end() for r in _TICKS.finditer(text, place) if r[0] == ticks)
                yield Span(found.start(), place, "code")


def _fence_end(text: str, opening: re.Match[str]) -> int:
    prefix = opening["prefix"]
    ends = _FENCE_OR_UNQUOTED if ">" in prefix else _FENCE_OR_UNINDENTED if prefix else _FENCE
    for found in ends.finditer(text, opening.end()):
        if not found[1] or found[1].startswith(opening["fence"]):
            return found.end()
    return len(text)


def code(text: str) -> list[Span]:
    """Indented code too, in order. They may overlap."""
    found = _INDENTED.finditer(text, body_start(text))
    indented = [Span(*each.span("code"), "code") for each in found if each["code"]]
    return sorted([*indented, *(each for each in spans(text) if each.kind == "code")])


def public(text: str) -> str:
    """Without front matter and comments."""
    parts, done = [], body_start(text)
    for span in spans(text):
        if span.kind == "comment":
            parts.append(text[done : span.start])
            done = span.end
    return "".join([*parts, text[done:]])
