"""Brings together two sets of changes to one text, and loses nothing that either wrote."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from dianji.notes.changes import Change, applied
from dianji.notes.diffing import diff

_LINE = 2000  # characters. Of a longer line, only this much is repeated on each side of a conflict.


class Merged(NamedTuple):
    text: str
    conflict: bool
    """Both changed the same words. Those lines are there twice: mine, and then theirs."""


@dataclass
class _Place:
    """A span of the base, and the changes that overlap there."""

    start: int
    end: int
    sides: tuple[list[Change], list[Change]] = field(default_factory=lambda: ([], []))

    def versions(self, base: str) -> list[str]:
        return [applied(base, side, self.start, self.end) for side in self.sides]


def merge(base: str, mine: str, theirs: str, *, may_resend: bool = False) -> Merged:
    """With `may_resend`, theirs may be an earlier save of what the user is typing in mine."""
    if base in (mine, theirs) or mine == theirs:
        return Merged(theirs if mine == base else mine, False)
    sided = [(each, side) for side, text in enumerate((mine, theirs)) for each in diff(base, text)]
    disputed = [
        _lines(base, place) for place in _places(sided) if _agreed(base, place, may_resend) is None
    ]
    changes = []
    for place in _places([*sided, *((span, None) for span in disputed)]):
        agreed = _agreed(base, place, may_resend)
        text = _both(base, place) if agreed is None else agreed
        changes.append(Change(place.start, place.end, text))
    return Merged(applied(base, changes), bool(disputed))


def _places(sided: Iterable[tuple[Change, int | None]]) -> list[_Place]:
    """Changes that only touch do not overlap, unless both add at the same point."""
    places: list[_Place] = []
    for change, side in sorted(sided, key=lambda each: each[0][:2]):
        last = places[-1] if places else None
        if last and (change.start < last.end or last.start == change.end):
            last.end = max(last.end, change.end)
        else:
            places.append(_Place(change.start, change.end))
        if side is not None:
            places[-1].sides[side].append(change)
    return places


def _agreed(base: str, place: _Place, may_resend: bool) -> str | None:
    mine, theirs = place.versions(base)
    if not all(place.sides) or mine == theirs:
        return mine if place.sides[0] else theirs
    if place.start == place.end:
        # Mine begins with theirs when an earlier save went through, but its answer was lost.
        return mine if may_resend and mine.startswith(theirs) else mine + theirs
    if not any(change.text for side in place.sides for change in side):
        gone = _places((change, None) for side in place.sides for change in side)
        return applied(base, [Change(g.start, g.end, "") for g in gone], place.start, place.end)
    return None


def _lines(base: str, place: _Place) -> Change:
    earliest = max(place.start - _LINE, 0)
    start = base.rfind("\n", earliest, place.start) + 1 or earliest
    latest = min(place.end + _LINE, len(base))
    return Change(start, base.find("\n", place.end - 1, latest) + 1 or latest, "")


def _both(base: str, place: _Place) -> str:
    mine, theirs = place.versions(base)
    if not mine or not theirs or mine.endswith("\n"):
        return mine + theirs
    return mine + ("\r\n" if "\r\n" in base[:_LINE] else "\n") + theirs
