"""The arm that scores every message by the likeness of its vector to the query's."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dianji.recall.passages import Passages
from dianji.recall.shortlist import highest
from dianji.recall.timeline import Timeline
from dianji.recall.vectors import Vectors

_SAMPLE = 256
_RESCORED = 8  # for each message that the arm puts forward
# A short history says little about what is usual, so its statistics start from those of
# this many imagined messages: mean and spread of the plain and of the centred cosine.
_IMAGINED = 10
_USUAL_MEAN = np.array([[0.2], [0.0]])
_USUAL_SPREAD = np.array([[0.13], [0.11]])


class MeaningArm:
    def __init__(
        self,
        vector: NDArray[np.int8],
        vectors: Vectors,
        passages: Passages,
        timeline: Timeline,
        just_sent: NDArray[np.intp],
        heard: NDArray[np.bool_],
    ) -> None:
        self._vectors, self._timeline, self._heard = vectors, timeline, heard
        self._passages = passages
        query = vector / np.linalg.norm(vector.astype(np.float64))
        mean = vectors.mean(timeline.slot.values[just_sent], _IMAGINED)
        self._directions = np.stack((query, mean))

        sample = np.arange(0, len(timeline), len(timeline) // _SAMPLE + 1)
        cosines = self._cosines(sample)[:, self._counts(sample)]
        count = cosines.shape[1] + _IMAGINED
        self._mean = (cosines.sum(axis=1, keepdims=True) + _IMAGINED * _USUAL_MEAN) / count
        squares = ((cosines - self._mean) ** 2).sum(axis=1, keepdims=True)
        self._spread = np.sqrt((squares + _IMAGINED * _USUAL_SPREAD**2) / count)

    def has_vector(self, positions: NDArray[np.intp]) -> NDArray[np.bool_]:
        return self._vectors.has(self._slots(positions))

    def z_scores(self, positions: NDArray[np.intp]) -> NDArray[np.float64]:
        """Two rows: of the plain cosine, and of the cosine around the history's mean vector."""
        scores = (self._cosines(positions) - self._mean) / self._spread
        return np.where(self._counts(positions), scores, 0.0)

    def best_passage(
        self, positions: NDArray[np.intp], whole: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """The centred z-score of each message's best passage; `whole` if it was not cut."""
        rows, which = self._passages.rows(self._slots(positions))
        if not len(rows):
            return whole
        best = np.full(len(positions), -np.inf)
        np.maximum.at(best, which, self._cosines_in(self._passages.vectors, rows)[1])
        is_cut = np.isfinite(best) & self._counts(positions)
        return np.where(is_cut, (best - self._mean[1]) / self._spread[1], whole)

    def best(self, count: int, allowed: NDArray[np.bool_]) -> NDArray[np.intp]:
        """A pass over every vector's signs, then exact cosines for the most promising."""
        positions = np.sort(highest(self._agreement * allowed, count * _RESCORED))
        scores = self.best_passage(positions, self.z_scores(positions)[1])
        return positions[scores.argsort(kind="stable")[::-1][:count]]

    @cached_property
    def _agreement(self) -> NDArray[np.uint16]:
        query, mean = self._directions
        by_slot = self._vectors.agreement(query - mean)
        if self._passages.vectors.count:
            owner = self._passages.owner.values
            by_row = self._passages.vectors.agreement(query - mean)[: len(owner)]
            np.maximum.at(by_slot, owner, by_row)
        return by_slot.take(self._timeline.slot.values)

    def _counts(self, positions: NDArray[np.intp]) -> NDArray[np.bool_]:
        return self.has_vector(positions) & self._heard[positions] & (positions >= 0)

    def _cosines(self, positions: NDArray[np.intp]) -> NDArray[np.float64]:
        return self._cosines_in(self._vectors, self._slots(positions))

    def _cosines_in(self, vectors: Vectors, rows: NDArray[np.intp]) -> NDArray[np.float64]:
        query, mean = self._directions
        on_query, on_mean = vectors.project(self._directions, rows)
        # (q - m)·(v - m), multiplied out so that the stored vectors serve as they are.
        centred = on_query - on_mean - query @ mean + mean @ mean
        lengths = np.sqrt(np.maximum(1 - 2 * on_mean + mean @ mean, 0.01))
        return np.stack((on_query, centred / lengths / max(np.linalg.norm(query - mean), 0.1)))

    def _slots(self, positions: NDArray[np.intp]) -> NDArray[np.intp]:
        return self._timeline.slot.values[positions]
