"""The arm that scores every message by the terms it shares with the query.

Each of the query's terms gets one bit, and each message a 64-bit mask of the terms it holds. The
terms of a window or of a sitting are then an OR of masks, and a mask's score is a table look-up.
"""

import numpy as np
from numpy.typing import NDArray

from dianji.recall.cues import Cues
from dianji.recall.postings import Postings
from dianji.recall.terms import term_ids
from dianji.recall.timeline import Timeline

_MAX_TERMS = 64
# The commonest terms cost the most and tell the least: they are left out beyond this many
# postings, plus a share of the history.
_POSTINGS = 20_000
_POSTINGS_A_MESSAGE = 0.25
_K1, _B = 1.2, 0.5
_CONTEXT_WEIGHT = 0.6
_WINDOW = np.array([0.3, 0.6, 1.0, 0.6, 0.3], np.float32)
_BITS = np.uint64(1) << np.arange(_MAX_TERMS, dtype=np.uint64)
_BITS_OF_BYTE = ((np.arange(256)[:, None] >> np.arange(8)) & 1).astype(np.float32)


class WordArm:
    def __init__(
        self,
        cues: Cues,
        key: bytes,
        postings: Postings,
        timeline: Timeline,
        heard: NDArray[np.bool_],
    ) -> None:
        """Only `heard` positions match, and only they count towards a term's rarity."""
        self._timeline = timeline
        size = int(np.count_nonzero(heard))
        weighted = cues.terms | {t: w * _CONTEXT_WEIGHT for t, w in cues.context_terms.items()}
        ids = term_ids(weighted, key)
        weights = np.fromiter(weighted.values(), np.float64, len(ids))
        counts = postings.count(ids)
        chosen = _choose(weights, counts, len(timeline))

        positions = timeline.position.values.take(postings.slots(ids[chosen])).astype(np.intp)
        audible = heard.take(positions)
        starts = np.cumsum(counts[chosen]) - counts[chosen]
        holders = np.add.reduceat(audible, starts, dtype=np.intp)
        positions = positions[audible]
        chosen, holders = chosen[holders > 0], holders[holders > 0]

        # In units of one whole word that only one message holds, at any size of history.
        rarity = _rarity(holders, size) / _rarity(np.array(1), size)
        self._values = (weights[chosen] * rarity).astype(np.float32)
        self._tables = _BITS_OF_BYTE @ np.pad(self._values, (0, 64 - len(chosen))).reshape(8, 8).T
        bits = _BITS[: len(chosen)]

        # One more than there are positions, so that position -1 holds nothing.
        self.masks = np.zeros(len(timeline) + 1, np.uint64)
        np.add.at(self.masks, positions, np.repeat(bits, holders))
        self._sums = np.zeros(len(timeline), np.float32)
        np.add.at(self._sums, positions, np.repeat(self._values, holders))

        self.first_said = np.minimum.reduceat(positions, np.cumsum(holders) - holders)
        """For each term, the position of the first message that holds it."""
        self.from_context = bits[chosen >= len(cues.terms)].sum(dtype=np.uint64)
        self.telling = bits[weights[chosen] >= 0.3].sum(dtype=np.uint64)
        """The terms that are not mere grammar."""

    def score(self, masks: NDArray[np.uint64]) -> NDArray[np.float32]:
        octets = np.ascontiguousarray(masks, "<u8")[..., None].view(np.uint8)
        total = np.zeros(masks.shape, np.float32)
        for octet in range((len(self._values) + 7) // 8):
            total += self._tables[:, octet].take(octets[..., octet])
        return total

    def brevity(self, positions: NDArray[np.intp] | slice) -> NDArray[np.float32]:
        """BM25's factor for length: a term counts for more in a short message."""
        usual = max(self._timeline.total_length / len(self._timeline), 1)
        lengths = self._timeline.length.values[positions].astype(np.float32)
        return np.asarray((_K1 + 1) / (lengths * (_K1 * _B / usual) + (1 + _K1 * (1 - _B))))

    def introduced(self, positions: NDArray[np.intp]) -> NDArray[np.float32]:
        """The score of the terms that nobody had said before each message."""
        return np.asarray((positions[:, None] == self.first_said) @ self._values)

    def scan(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """BM25 of every message, and of the window around it."""
        own = self._sums * self.brevity(slice(None))
        return own, np.convolve(own, _WINDOW)[2:-2].astype(np.float32, copy=False)


def _rarity(holders: NDArray[np.intp], size: int) -> NDArray[np.float64]:
    # A few messages cannot show that a word is common, so a short history counts as longer.
    return np.asarray(np.log1p((size + 20.5 - holders) / (holders + 0.5)))


def _choose(weights: NDArray[np.float64], counts: NDArray[np.int64], size: int) -> NDArray[np.intp]:
    """The terms worth looking up, the most telling first."""
    present = np.flatnonzero(counts)
    worth = weights[present] * _rarity(counts[present], size)
    chosen = present[np.argsort(-worth, kind="stable")[:_MAX_TERMS]]
    spent_before = np.cumsum(counts[chosen]) - counts[chosen]
    return chosen[spent_before < _POSTINGS + _POSTINGS_A_MESSAGE * size]
