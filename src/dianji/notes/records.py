"""A revision as bytes. An autosave takes about eight, and what was typed."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, get_args

from dianji.notes.words import Author

_AUTHORS: tuple[Author, ...] = get_args(Author)
_APART, _HAS_RECEIPT = 4, 8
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


def packed(record: Record, since: datetime) -> bytes:
    """Its time is kept in whole seconds from `since`."""
    flags = _AUTHORS.index(record.author) | _APART * record.apart
    flags |= _HAS_RECEIPT * bool(record.receipt)
    seconds = max(int((record.at - since).total_seconds()), 0)
    parts = [_numbers(flags, seconds, len(record.splices)), record.receipt]
    for start, end, text in record.splices:
        parts += [_numbers(start, end - start, len(text)), text]
    return b"".join(parts)


def unpacked(data: bytes, revision: int, since: datetime) -> Iterator[Record]:
    place = 0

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
        flags, at, count = number(), since + timedelta(0, number()), number()
        receipt = take(RECEIPT_BYTES) if flags & _HAS_RECEIPT else b""
        splices = [(start := number(), start + number(), take(number())) for _ in range(count)]
        yield Record(revision, at, _AUTHORS[flags & 3], bool(flags & _APART), receipt, splices)
        revision += 1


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
