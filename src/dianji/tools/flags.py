"""Tells an edit that guts a page from one that changes it. Sizes are bytes of UTF-8."""

import re
from collections.abc import Iterator

from dianji.notes.changes import Change, applied
from dianji.notes.diffing import diff
from dianji.tools.schemas import Flag

MUCH = 1000
MUCH_OF_A_SHORT_PAGE = 200  # if that is half of it
PASSAGE = 80  # what a placeholder must be shorter by
_NEAR = 40  # characters. Changes this close together are one rewritten passage.

_PLACEHOLDER = re.compile(
    r"^[\s>*/#<!(\[（【-]{0,12}(\.{3}|…+|。{3}|略)[\s*/>)\]）】-]{0,12}$"
    r"|[(\[（【](\.{3}|…+|略)[)\]）】]"
    r"|\b(rest|remainder) of (the )?\w+|\b(unchanged|omitted|truncated|snip|placeholder)\b"
    r"|\b(existing|original|previous|remaining|other) (\w+ )?(code|text|content|section|item)s?\b"
    r"|\b(same as|as) (before|above)\b|\b(stays?|remains?) the same\b|\b(continues|goes here)\b"
    r"|[余他它容文分下持面][^\n]{0,6}不变|省略|从略|[下中余后处]略|同上|同前|原文保留|保留原",
    re.IGNORECASE | re.MULTILINE,
)


def of(old: str, new: str) -> list[Flag]:
    lost, has_placeholder = 0, False
    for was, now in _passages(old, diff(old, new)):
        shorter_by = len(was.encode()) - len(now.encode())
        lost += max(shorter_by, 0)
        if shorter_by >= PASSAGE and not has_placeholder:
            has_placeholder = bool(_placeholders(now) - _placeholders(was))
    is_half = lost >= MUCH_OF_A_SHORT_PAGE and 2 * lost >= len(old.encode())
    is_emptied = bool(old.strip()) and not new.strip()
    flags: list[Flag] = ["large_deletion"] if lost >= MUCH or is_half or is_emptied else []
    return [*flags, "placeholder"] if has_placeholder else flags


def _passages(old: str, changes: list[Change]) -> Iterator[tuple[str, str]]:
    """Each changed passage, before and after, with a little of what is around it."""
    groups: list[list[Change]] = []
    for change in changes:
        if groups and change.start - groups[-1][-1].end < _NEAR:
            groups[-1].append(change)
        else:
            groups.append([change])
    for group in groups:
        start, end = max(group[0].start - _NEAR, 0), group[-1].end + _NEAR
        yield old[start:end], applied(old, group, start, end)


def _placeholders(text: str) -> set[str]:
    return {found[0].strip().casefold() for found in _PLACEHOLDER.finditer(text)}
