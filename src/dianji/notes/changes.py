"""A change to a text: this span becomes that."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple


class Change(NamedTuple):
    """In a list, changes are in order, do not overlap, and all count from the same text."""

    start: int
    end: int
    text: str


def applied(text: str, changes: Iterable[Change], start: int = 0, end: int | None = None) -> str:
    """What the text, or the part of it that holds all the changes, becomes."""
    parts = []
    for change in changes:
        parts += [text[start : change.start], change.text]
        start = change.end
    return "".join([*parts, text[start:end]])


def measured(text: str, changes: Iterable[Change], size: Callable[[str], int]) -> Iterator[Change]:
    """With places counted in other units than characters."""
    done = place = 0
    for change in changes:
        start = place + size(text[done : change.start])
        done, place = change.end, start + size(text[change.start : change.end])
        yield Change(start, place, change.text)


def narrowed(old: str, change: Change) -> Change:
    """Without what the span and its new text begin and end with alike."""
    was, text = old[change.start : change.end], change.text
    most = min(len(was), len(text))
    head = _alike(most, lambda a, b: was[a:b] == text[a:b])
    tail = _alike(
        most - head,
        lambda a, b: was[len(was) - b : len(was) - a] == text[len(text) - b : len(text) - a],
    )
    return Change(change.start + head, change.end - tail, text[head : len(text) - tail])


def _alike(most: int, same: Callable[[int, int], bool]) -> int:
    """By halves, since comparing slices is a hundred times faster than a loop over characters."""
    known = 0
    while known < most:
        middle = (known + most + 1) // 2
        if same(known, middle):
            known = middle
        else:
            most = middle - 1
    return known
