"""The arm that scores every message by the likeness of its vector to the query's."""

import numpy as np
from numpy.typing import NDArray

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
        timeline: Timeline,
        just_sent: NDArray[np.intp],
        heard: NDArray[np.bool_],
    ) -> None:
        self._vectors, self._timeline, self._heard = vectors, timeline, heard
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

    def best(self, count: int, allowed: NDArray[np.bool_]) -> NDArray[np.intp]:
        """A pass over every message's signs, then exact cosines for the most promising."""
        query, mean = self._directions
        rough = self._vectors.agreement(query - mean).take(self._timeline.slot.values) * allowed
        positions = np.sort(highest(rough, count * _RESCORED))
        order: NDArray[np.intp] = self._cosines(positions)[1].argsort(kind="stable")
        return positions[order[::-1][:count]]

    def _counts(self, positions: NDArray[np.intp]) -> NDArray[np.bool_]:
        return self.has_vector(positions) & self._heard[positions] & (positions >= 0)

    def _cosines(self, positions: NDArray[np.intp]) -> NDArray[np.float64]:
        query, mean = self._directions
        on_query, on_mean = self._vectors.project(self._directions, self._slots(positions))
        # (q - m)·(v - m), multiplied out so that the stored vectors serve as they are.
        centred = on_query - on_mean - query @ mean + mean @ mean
        lengths = np.sqrt(np.maximum(1 - 2 * on_mean + mean @ mean, 0.01))
        return np.stack((on_query, centred / lengths / max(np.linalg.norm(query - mean), 0.1)))

    def _slots(self, positions: NDArray[np.intp]) -> NDArray[np.intp]:
        return self._timeline.slot.values[positions]
