"""CSV as spreadsheets save it: any usual separator, a title above the heading, empty rows."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from dianji.core.errors import TooLarge
from dianji.transfer.files.text import LINE_CHARACTERS
from dianji.transfer.files.upload import File

_SEPARATORS = ",;\t|"
_LINES_OF_A_GLANCE = 30
_NOT_IN_NAMES = re.compile(r"[\W_]+")

csv.field_size_limit(max(LINE_CHARACTERS, csv.field_size_limit()))


class Heading(NamedTuple):
    line: int
    separator: str
    names: list[str]


class Row(NamedTuple):
    first_line: int
    last_line: int
    cells: dict[str, str] | None  # None if its quotes or separators are out of place
    is_cut_off: bool = False


def plain(name: str) -> str:
    """`Type Name`, `type_name` and `typeName` are one column."""
    return _NOT_IN_NAMES.sub("", name).lower()


def heading(file: File, is_wanted: Callable[[set[str]], bool]) -> Heading | None:
    lines = file.opening.split("\n", _LINES_OF_A_GLANCE)[:_LINES_OF_A_GLANCE]
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            names = [plain(name) for name in line[:2000].split(separator)]
            if is_wanted(set(names)):
                return Heading(number, separator, names)
    return None


def rows(file: File, heading: Heading) -> Iterator[Row]:
    feed = _Feed(islice(file.lines(), heading.line, None), heading.line)
    reader = csv.reader(feed, delimiter=heading.separator, strict=True)
    names, narrowest = heading.names, 0
    while True:
        first = feed.start_a_row()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield Row(first, feed.line, None, feed.has_ended)
            continue
        if not "".join(cells).strip() or _repeats(cells, names):
            continue
        is_cut_off = len(cells) < narrowest and feed.is_on_the_last and not file.ends_a_line
        narrowest = min(narrowest or len(cells), len(cells))
        is_whole = not is_cut_off and not "".join(cells[len(names) :]).strip()
        found = dict(zip(names, cells, strict=False)) if is_whole else None
        yield Row(first, feed.line, found, is_cut_off)


def _repeats(cells: list[str], names: list[str]) -> bool:
    """As when several files have been joined."""
    return len(cells) == len(names) and all(map(str.__eq__, map(plain, cells), names))


class _Feed:
    """Lines for the CSV reader, which would gather a row of any length."""

    def __init__(self, lines: Iterator[str], line: int) -> None:
        self._lines = lines
        self._next = next(lines, None)
        self._first = self._size = 0
        self.line = line
        self.has_ended = False

    @property
    def is_on_the_last(self) -> bool:
        return self._next is None

    def start_a_row(self) -> int:
        self._first, self._size = self.line + 1, 0
        return self._first

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        if (line := self._next) is None:
            self.has_ended = True
            raise StopIteration
        self._next = next(self._lines, None)
        self.line += 1
        self._size += len(line) + 1
        if self._size > LINE_CHARACTERS:
            detail = f"The row at line {self._first:,} is over {LINE_CHARACTERS:,} characters."
            raise TooLarge("too_large", f"{detail} Is a quotation mark missing?")
        return line + "\n"
