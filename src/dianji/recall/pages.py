"""An account's pages, in memory, passage by passage."""

import re
import zlib
from collections.abc import Collection
from functools import partial
from hashlib import blake2s

import numpy as np
from numpy.typing import NDArray

from dianji.recall.query import Hit, Query
from dianji.recall.shortlist import highest
from dianji.recall.things import Scores, ThingIndex

# A passage's id is its page's number, followed by this many bits of a hash of its text.
_BITS = 36
_SENTENCE = re.compile(
    r"(?s:.{1,40}+)(?:[^\n。！？.]|\.(?!\s)){0,200}+[a-zA-Z0-9]{0,30}+[\s。！？.]{0,30}+"
)
_SHORTEST, _LONGEST = 400, 900  # bytes
_TITLED = 8  # passages. If all had it, a long page's title would count as a common word.


def cut(text: str, title: str, page: int, key: bytes) -> dict[int, tuple[str, str]]:
    """By id, each passage with the title that it is indexed under, if any.

    A sentence's own hash says whether a passage ends with it. So an edit changes the passage
    that it is in, and does not shift all those after it.
    """
    pieces, sentences, size = [], [], 0
    for sentence in _SENTENCE.findall(text):
        data = sentence.encode()
        sentences.append(sentence)
        size += len(data)
        if size >= _LONGEST or (size >= _SHORTEST and zlib.crc32(data) % 250 < len(data)):
            pieces.append("".join(sentences))
            sentences, size = [], 0
    if sentences or not pieces:
        pieces.append("".join(sentences))
    found = {}
    for number, piece in enumerate(pieces):
        heading = title if number < _TITLED else ""
        hashed = blake2s(f"{heading}\n{piece}".encode(), key=key, digest_size=8).digest()
        found[page << _BITS | int.from_bytes(hashed) >> 64 - _BITS] = heading, piece
    return found


def page_of(id: int) -> int:
    return id >> _BITS


def ids_of(page: int) -> range:
    return range(page << _BITS, page + 1 << _BITS)


class PageIndex(ThingIndex):
    def __init__(self, key: bytes) -> None:
        super().__init__(key)
        # By page, for those changed since they were stored: which state of it has been read, the
        # passages that are only in memory, and the stored ones that it no longer has.
        self.ahead: dict[int, tuple[int, set[int], set[int]]] = {}

    def passages_of(self, page: int) -> set[int]:
        ids = self._timeline.ids.values
        return set(ids[(ids >> _BITS == page) & (self._timeline.position.values >= 0)].tolist())

    def find(
        self, query: Query, limit: int, *, each: int, among: Collection[int], is_barred: bool
    ) -> list[Hit]:
        """At most `each` passages of a page. The pages are `among` those, or if barred, not."""
        return self.search(query, limit, partial(self._choose, each, among, is_barred))

    def _choose(
        self, each: int, among: Collection[int], is_barred: bool, scores: Scores, limit: int
    ) -> NDArray[np.intp]:
        pages = self._timeline.ids.values[self._timeline.slot.values] >> _BITS
        scores = scores * np.isin(pages, np.fromiter(among, np.int64), invert=is_barred)
        scores[self._positions([id for *_, gone in self.ahead.values() for id in gone])] = 0
        chosen: list[int] = []
        taken: dict[int, int] = {}
        while len(chosen) < limit and len(rows := highest(scores, 4 * limit)):
            for row, page in zip(rows.tolist(), pages[rows].tolist(), strict=True):
                taken[page] = taken.get(page, 0) + 1
                chosen += [row] * (taken[page] <= each)
            scores[rows] = 0
            if len(chosen) < limit:
                scores[np.isin(pages, [page for page in taken if taken[page] >= each])] = 0
        return np.array(chosen[:limit], np.intp)
