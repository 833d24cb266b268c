"""The messages' int8 vectors, by slot."""

import numpy as np
import simsimd
from numpy.typing import NDArray

_CHUNK = 2048  # rows widened to floats at a time


class Vectors:
    def __init__(self) -> None:
        # No view of `_rows` may outlive a method: it is resized in place.
        self._rows = np.zeros((0, 0), np.int8)
        self._scale = np.zeros(0, np.float32)  # 1 / length, or 0 where there is no vector
        self._sum = np.zeros(0)  # of the unit vectors
        self.count = 0

    @property
    def nbytes(self) -> int:
        return self._rows.nbytes + self._scale.nbytes

    @property
    def dimensions(self) -> int:
        return int(self._rows.shape[1])

    def reserve(self, slots: int) -> None:
        if slots > len(self._scale):
            room = slots + slots // 128 + 64
            # In place, since a copy would for a moment double the largest part of the index.
            self._rows.resize((room, self.dimensions), refcheck=False)
            self._scale = np.pad(self._scale, (0, room - len(self._scale)))

    def set(self, slots: NDArray[np.intp], rows: NDArray[np.int8]) -> None:
        """`slots` must be distinct. Rows of a new size mean a new encoder, and replace all."""
        if rows.shape[1] != self.dimensions:
            self._rows = np.zeros((len(self._scale), rows.shape[1]), np.int8)
            self._scale[:], self._sum, self.count = 0, np.zeros(rows.shape[1]), 0
        self.clear(slots)
        self._rows[slots] = rows
        squares = np.asarray(simsimd.dot(rows, rows)).reshape(-1)
        self._scale[slots] = (squares > 0) / np.sqrt(np.maximum(squares, 1))
        self._sum += self._unit_sum(slots)
        self.count += int(np.count_nonzero(squares))

    def clear(self, slots: NDArray[np.intp]) -> None:
        slots = slots[self.has(slots)]
        self._sum -= self._unit_sum(slots)
        self._rows[slots], self._scale[slots] = 0, 0
        self.count -= len(slots)

    def has(self, slots: NDArray[np.intp]) -> NDArray[np.bool_]:
        return self._scale[slots] > 0

    def mean(self, without: NDArray[np.intp], damping: int) -> NDArray[np.float64]:
        """Of the unit vectors, as if there were `damping` more that are zero."""
        count = self.count - int(self.has(without).sum())
        return (self._sum - self._unit_sum(without)) / (count + damping)

    def project(
        self, directions: NDArray[np.float64], slots: NDArray[np.intp]
    ) -> NDArray[np.float64]:
        """Each direction's dot product with each slot's unit vector."""
        rows, steps = _quantised(directions)
        dots = np.asarray(simsimd.cdist(rows, self._rows.take(slots, axis=0), metric="dot"))
        return np.asarray(dots * steps * self._scale[slots])

    def scan(self, direction: NDArray[np.float64]) -> NDArray[np.float32]:
        """For every slot, a number that grows with its likeness to the direction."""
        rows, _ = _quantised(direction[None])
        dots = np.asarray(simsimd.cdist(rows, self._rows, metric="dot"))[0]
        return np.asarray(dots.astype(np.float32) * self._scale)

    def _unit_sum(self, slots: NDArray[np.intp]) -> NDArray[np.float64]:
        total = np.zeros(self.dimensions)
        for start in range(0, len(slots), _CHUNK):
            part = slots[start : start + _CHUNK]
            total += np.einsum("i,ij->j", self._scale[part].astype(np.float64), self._rows[part])
        return total


def _quantised(rows: NDArray[np.float64]) -> tuple[NDArray[np.int8], NDArray[np.float64]]:
    steps = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-9) / 127
    return np.rint(rows / steps).astype(np.int8), steps
