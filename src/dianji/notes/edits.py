"""Search and replace, all or none.

A search must match exactly once. The only tolerance is for line ends, spaces before them, and
typographic quotes: anything fuzzier would overwrite the wrong text.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from dianji.core.errors import Invalid
from dianji.notes.changes import Change, applied

# What models call the two halves of a pair.
OTHER_NAMES = {
    "search": ("old", "old_text", "old_string", "oldText", "old_str", "find", "original"),
    "replace": ("new", "new_text", "new_string", "newText", "new_str", "replacement"),
}

_QUOTES = (("‘", "'"), ("’", "'"), ("“", '"'), ("”", '"'))
_PADDED_END = re.compile(r"(?<![ \t])[ \t]++\r?\n|\r\n")
_LINE_END = re.compile(r"\r?\n")


class NoSingleMatch(Invalid):
    def __init__(self, number: int, count: int) -> None:
        advice = "Add text from around it." if count else "Copy it from the page exactly."
        detail = f"The search of edit {number} matches {count} times, and must match once. {advice}"
        super().__init__("no_single_match", detail)
        self.number = number
        self.count = count


def apply(text: str, pairs: Iterable[tuple[str, str]]) -> str:
    """Each (search, replace) is matched in `text` as it is given."""
    return applied(text, located(text, pairs))


def located(text: str, pairs: Iterable[tuple[str, str]]) -> list[Change]:
    page = _Searched(text)
    found = sorted(
        (Change(*page.span(number, search), in_line_ends_of(text, replace)), number)
        for number, (search, replace) in enumerate(pairs, 1)
    )
    for (first, one), (second, other) in pairwise(found):
        if second.start < first.end or second.start == first.start:
            detail = f"Edits {min(one, other)} and {max(one, other)} overlap. Make them one."
            raise Invalid("edits_overlap", detail)
    return [change for change, _ in found]


def in_line_ends_of(page: str, text: str) -> str:
    """A model writes \\n, also into a page from Windows."""
    is_windows = page[: page.find("\n") + 1].endswith("\r\n")
    return _LINE_END.sub("\r\n", text) if is_windows else text


class _Searched:
    def __init__(self, text: str) -> None:
        self._text = text

    def span(self, number: int, search: str) -> tuple[int, int]:
        """An exact match goes before a tolerated one. Only an empty page matches nothing."""
        if search in self._text:
            start = _only(number, self._text, search)
            # A search that starts with a line end takes all of it.
            is_split = search[:1] == "\n" and self._text[start - 1 : start] == "\r"
            return start - is_split, start + len(search)
        wanted = _plain(search)
        start = _only(number, self._plain, wanted)
        return self._place(start), self._place(start + len(wanted))

    @cached_property
    def _plain(self) -> str:
        return _plain(self._text)

    @cached_property
    def _shifts(self) -> list[tuple[int, int]]:
        """From each of these places in the plain text on, how much has been left out before."""
        shifts = [(0, 0)]
        for found in _PADDED_END.finditer(self._text):
            dropped = shifts[-1][1] + len(found[0]) - 1
            shifts.append((found.end() - dropped, dropped))
        return shifts

    def _place(self, plain: int) -> int:
        return plain + self._shifts[bisect_right(self._shifts, plain, key=lambda s: s[0]) - 1][1]


def _plain(text: str) -> str:
    for typographic, straight in _QUOTES:
        text = text.replace(typographic, straight)
    return _PADDED_END.sub("\n", text)


def _only(number: int, text: str, search: str) -> int:
    start = text.find(search)
    if start < 0:
        raise NoSingleMatch(number, 0)
    if text.find(search, start + 1) >= 0:
        raise NoSingleMatch(number, max(text.count(search), 2))  # `count` skips overlaps
    return start
