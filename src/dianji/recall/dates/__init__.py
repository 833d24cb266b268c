"""Date phrases in Chinese and English, read as spans of days.

Weeks begin on Monday, and seasons are those of the northern hemisphere.
"""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from dianji.recall.dates import precheck
from dianji.recall.dates.days import Lean, Now

__all__ = ["Span", "each_span", "spans", "spans_ahead"]

_MOST_SPANS = 8


class Span(NamedTuple):
    """The days from `first` to `last`, both included, that `folded[start:end]` names."""

    first: date
    last: date
    start: int
    end: int


def spans(folded: str, today: date, *, looking_back: bool) -> list[Span]:
    """The first eight date phrases of a text that was said on `today`.

    A phrase that could name many days ("on Friday", "3号") names the latest that is not after
    `today` when `looking_back`, and otherwise the nearest.
    """
    return list(each_span(folded, Now(today, today, Lean.BACK if looking_back else Lean.NEAREST)))


def spans_ahead(folded: str, today: date, *, since: date | None = None) -> list[Span]:
    """As `spans`, but such a phrase names the first day from `since` on, by default from today."""
    return list(each_span(folded, Now(today, since or today, Lean.FORWARD)))


def each_span(folded: str, now: Now) -> Iterator[Span]:
    """For a reader that may stop at the first."""
    if not precheck.may_name_a_date(folded):
        return
    # Imported here so that a program that meets no date never builds the rules.
    from dianji.recall.dates.scanner import scan

    for days, start, end in islice(scan(folded, now), _MOST_SPANS):
        yield Span(*days, start, end)
