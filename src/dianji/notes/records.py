"""A revision as bytes. An autosave takes one to eight, and what was typed."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, get_args

from dianji.notes.words import Author

_AUTHORS: tuple[Author, ...] = get_args(Author)
_APART, _HAS_RECEIPT, _TYPES_ON = 4, 8, 16
# The commonest record, one character that the user added, has a form of its own: a byte with these
# bits and the seconds, its place if it has moved, and the character, which tells its own length.
_KEYSTROKE, _MOVED, _SECONDS = 128, 64, 63
_SECOND = timedelta(seconds=1)
RECEIPT_BYTES = 8

Splice = tuple[int, int, bytes]  # a change, with its places in bytes of UTF-8


class Record(NamedTuple):
    revision: int
    at: datetime
    author: Author
    apart: bool
    """Shown by itself in the history, and not as part of a sitting."""
    receipt: bytes
    """Of a save that was merged, so that it is known if it comes again; or empty."""
    splices: Sequence[Splice]


class Cursor(NamedTuple):
    """When the revision before was made, and where its last change ended."""

    at: datetime
    place: int = 0

    def after(self, record: Record) -> "Cursor":
        """Times are kept in whole seconds."""
        at = self.at + max(record.at - self.at, timedelta()) // _SECOND * _SECOND
        return Cursor(at, _end(record.splices))


def _end(splices: Sequence[Splice]) -> int:
    return splices[-1][0] + len(splices[-1][2]) if splices else 0


def packed(record: Record, cursor: Cursor) -> bytes:
    flags = _AUTHORS.index(record.author) | _APART * record.apart
    flags |= _HAS_RECEIPT * bool(record.receipt)
    seconds = (cursor.after(record).at - cursor.at) // _SECOND
    if not flags and seconds <= _SECONDS and len(record.splices) == 1:
        [(start, end, text)] = record.splices
        if start == end and text and len(text) == _width(text[0]):
            place = b"" if start == cursor.place else _numbers(start)
            return bytes([_KEYSTROKE | _MOVED * bool(place) | seconds]) + place + text
    if [splice[:2] for splice in record.splices] == [(cursor.place, cursor.place)]:
        text = record.splices[0][2]
        return _numbers(flags | _TYPES_ON, seconds) + record.receipt + _numbers(len(text)) + text
    parts = [_numbers(flags, seconds), record.receipt, _numbers(len(record.splices))]
    for start, end, text in record.splices:
        parts += [_numbers(start, end - start, len(text)), text]
    return b"".join(parts)


def unpacked(data: bytes, revision: int, at: datetime) -> Iterator[Record]:
    """The first was packed with `Cursor(at)`."""
    place = 0
    splices: list[Splice] = []

    def number() -> int:
        nonlocal place
        value = shift = 0
        while (byte := data[place]) > 127:
            value, shift, place = value | (byte & 127) << shift, shift + 7, place + 1
        place += 1
        return value | byte << shift

    def take(count: int) -> bytes:
        nonlocal place
        place += count
        return data[place - count : place]

    while place < len(data):
        [first] = take(1)
        flags, seconds = (0, first & _SECONDS) if first & _KEYSTROKE else (first, number())
        at += seconds * _SECOND
        receipt = take(RECEIPT_BYTES) if flags & _HAS_RECEIPT else b""
        if first & _KEYSTROKE:
            start = number() if first & _MOVED else _end(splices)
            splices = [(start, start, take(_width(data[place])))]
        elif flags & _TYPES_ON:
            splices = [(start := _end(splices), start, take(number()))]
        else:
            count = number()
            splices = [(start := number(), start + number(), take(number())) for _ in range(count)]
        yield Record(revision, at, _AUTHORS[flags & 3], bool(flags & _APART), receipt, splices)
        revision += 1


def _width(first: int) -> int:
    """Of the character of UTF-8 that begins with this byte."""
    return 1 + (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0)


def _numbers(*values: int) -> bytes:
    """Seven bits to a byte."""
    data = bytearray()
    for value in values:
        rest = value
        while rest > 127:
            data.append(rest & 127 | 128)
            rest >>= 7
        data.append(rest)
    return bytes(data)
