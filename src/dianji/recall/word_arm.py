"""The arm that scores every message by the terms it shares with the query.

Each of the query's terms gets one bit, and each message a 64-bit mask of the terms it holds. The
terms of a window or of a sitting are then an OR of masks, and a mask's score is a table look-up.
"""

import numpy as np
from numpy.typing import NDArray

from dianji.recall.cues import Cues
from dianji.recall.matches import MAX_TERMS, Matches
from dianji.recall.shortlist import highest
from dianji.recall.terms import Trait
from dianji.recall.timeline import Timeline

_K1, _B = 1.2, 0.5
_BITS = np.uint64(1) << np.arange(MAX_TERMS, dtype=np.uint64)
_BITS_OF_BYTE = ((np.arange(256)[:, None] >> np.arange(8)) & 1).astype(np.float32)


class WordArm:
    def __init__(self, cues: Cues, matches: Matches, timeline: Timeline) -> None:
        self._timeline = timeline
        positions, holders, values = matches.positions, matches.holders, matches.values
        bits = _BITS[: len(values)]
        self._own_values = values * matches.own
        self._tables = [
            _BITS_OF_BYTE[:, : len(values) - start] @ values[start : start + 8]
            for start in range(0, len(values), 8)
        ]

        # One more than there are positions, so that position -1 holds nothing.
        self.masks = np.zeros(len(timeline) + 1, np.uint64)
        np.add.at(self.masks, positions, bits.repeat(holders))
        self._sums = np.zeros(len(timeline), np.float32)
        np.add.at(self._sums, positions, values.repeat(holders))

        self.from_context = bits[~matches.own].sum(dtype=np.uint64)
        self.telling = bits[matches.telling].sum(dtype=np.uint64)
        self.first_said = np.minimum.reduceat(positions, holders.cumsum() - holders)
        """For each term, the position of the first message that holds it."""
        self.askings = self._askings(cues)
        """The user's earlier questions that are the query in nearly the same words."""
        # The first may have the answer after it. The rest would only fill the list with echoes.
        self.masks[self.askings[1:]] = self._sums[self.askings[1:]] = 0

    def score(self, masks: NDArray[np.uint64]) -> NDArray[np.float32]:
        octets = np.ascontiguousarray(masks, "<u8")[..., None].view(np.uint8)
        total = np.zeros(masks.shape, np.float32)
        for octet, table in enumerate(self._tables):
            total += table.take(octets[..., octet])
        return total

    def sittings(self, positions: NDArray[np.intp]) -> NDArray[np.uint64]:
        """The mask of each position's whole sitting."""
        starts = (self._timeline.place.values == 0).nonzero()[0]
        masks = np.bitwise_or.reduceat(self.masks, starts)
        return np.asarray(masks[starts.searchsorted(positions, "right") - 1])

    def brevity(self, lengths: NDArray[np.number]) -> NDArray[np.float32]:
        """BM25's factor for length, given the mean length of the messages in a stretch."""
        stretch = lengths.astype(np.float32) * (_K1 * _B / self._timeline.usual_length)
        return np.asarray((_K1 + 1) / (stretch + (1 + _K1 * (1 - _B))))

    def introduced(self, positions: NDArray[np.intp]) -> NDArray[np.float32]:
        """The score of the terms that nobody had said before each message."""
        return np.asarray((positions[:, None] == self.first_said) @ self._own_values)

    def best(self, count: int, allowed: NDArray[np.bool_]) -> list[NDArray[np.intp]]:
        """The best by their own BM25, and the best by that of the window around them."""
        own = self._sums * self.brevity(self._timeline.length.values)
        return [highest(scores * allowed, count) for scores in (own, _spread(_spread(own)))]

    def _askings(self, cues: Cues) -> NDArray[np.intp]:
        if not cues.question or np.bitwise_count(self.telling) < 2:
            return np.empty(0, np.intp)
        timeline = self._timeline
        found = (self.masks & self.telling == self.telling).nonzero()[0]
        short = timeline.length.values[found] <= 1.5 * len(cues.terms) + 1
        asks = timeline.by_user.values[found] & timeline.has(found, Trait.QUESTION)
        return np.asarray(found[short & asks])


def _spread(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each score plus its two neighbours'."""
    total = scores.copy()
    total[1:] += scores[:-1]
    total[:-1] += scores[1:]
    return total
