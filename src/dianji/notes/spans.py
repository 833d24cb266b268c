"""Changes as a browser counts them: in UTF-16 code units."""

from collections.abc import Sequence

from dianji.core.errors import Invalid
from dianji.notes.changes import measured
from dianji.notes.diffing import diff
from dianji.notes.schemas import PageSpan, PageSpanView

_CODEC = "utf-16-le", "surrogatepass"


def applied(text: str, spans: Sequence[PageSpan], length: int | None) -> str:
    units, parts, done = text.encode(*_CODEC), [], 0
    for span in spans:
        if not done <= 2 * span.start <= 2 * span.end <= len(units):
            detail = "changes: must be in order, must not overlap, and must lie within the page"
            raise Invalid("bad_span", detail)
        parts += [units[done : 2 * span.start], span.text.encode(*_CODEC)]
        done = 2 * span.end
    new = b"".join([*parts, units[done:]])
    if length not in (None, len(new) // 2):
        detail = f"length: the changes make a text of {len(new) // 2}. Send the page whole."
        raise Invalid("bad_span", detail)
    return new.decode(*_CODEC)


def between(old: str, new: str) -> list[PageSpanView]:
    changes = measured(old, diff(old, new), lambda text: len(text.encode(*_CODEC)) // 2)
    return [PageSpanView.model_validate(each) for each in changes]


def in_characters(text: str, start: int, end: int) -> tuple[int, int]:
    """A selection that cuts a character in two takes all of it."""
    units = text.encode(*_CODEC)
    if not 2 * start < 2 * end <= len(units):
        raise Invalid("bad_span", "selection: must not be empty, and must lie within the page")
    before = units[: 2 * start].decode(_CODEC[0], "ignore")
    return len(before), len(units[: 2 * end].decode(*_CODEC))
