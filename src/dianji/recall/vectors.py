"""The messages' int8 vectors, by slot."""

import numpy as np
import simsimd
from numpy.typing import NDArray

_BLOCK = 8192  # slots whose signs fit in the processor's cache
_CHUNK = 2048  # rows widened to floats at a time


class Vectors:
    def __init__(self) -> None:
        # No view of `_rows` may outlive a method: it is resized in place.
        self._rows = np.zeros((0, 0), np.int8)
        self._scale = np.zeros(0, np.float32)  # 1 / length, or 0 where there is no vector
        # A bit for each dimension's sign. A row holds 64 dimensions of every slot.
        self._signs = np.zeros((0, 0), np.uint64)
        self._sum = np.zeros(0)  # of the unit vectors
        self.count = 0

    @property
    def nbytes(self) -> int:
        return self._rows.nbytes + self._signs.nbytes + self._scale.nbytes

    @property
    def dimensions(self) -> int:
        return int(self._rows.shape[1])

    def reserve(self, slots: int) -> None:
        if slots > len(self._scale):
            room = slots + slots // 32 + 64
            # In place, since a copy would for a moment double the largest part of the index.
            self._rows.resize((room, self.dimensions), refcheck=False)
            self._signs = np.pad(self._signs, ((0, 0), (0, room - len(self._scale))))
            self._scale = np.pad(self._scale, (0, room - len(self._scale)))

    def set(self, slots: NDArray[np.intp], rows: NDArray[np.int8]) -> None:
        """`slots` must be distinct. Rows of a new size mean a new encoder, and replace all."""
        signs = _packed(rows > 0)
        if rows.shape[1] != self.dimensions:
            self._signs = np.zeros((signs.shape[1], len(self._scale)), np.uint64)
            self._rows = np.zeros((len(self._scale), rows.shape[1]), np.int8)
            self._scale[:], self._sum, self.count = 0, np.zeros(rows.shape[1]), 0
        self.clear(slots)
        self._rows[slots], self._signs[:, slots] = rows, signs.T
        squares = np.asarray(simsimd.dot(rows, rows)).reshape(-1)
        self._scale[slots] = (squares > 0) / np.sqrt(np.maximum(squares, 1))
        self._sum += self._unit_sum(slots)
        self.count += int(np.count_nonzero(squares))

    def clear(self, slots: NDArray[np.intp]) -> None:
        slots = slots[self.has(slots)]
        self._sum -= self._unit_sum(slots)
        self._rows[slots], self._signs[:, slots], self._scale[slots] = 0, 0, 0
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
        if not len(slots):
            return np.empty((len(directions), 0))  # simsimd refuses an empty array
        rows, steps = _quantised(directions)
        dots = np.asarray(simsimd.cdist(rows, self._rows.take(slots, axis=0), metric="dot"))
        return np.asarray(dots * steps * self._scale[slots])

    def cosines(self, vector: NDArray[np.int8]) -> NDArray[np.float64]:
        """With every slot's vector, exactly: for an index of thousands, not of millions."""
        dots = np.asarray(simsimd.cdist(vector[None], self._rows, metric="dot"))[0]
        return np.asarray(dots * self._scale / np.linalg.norm(vector.astype(np.float64)))

    def agreement(self, direction: NDArray[np.float64]) -> NDArray[np.uint16]:
        """For every slot, in how many dimensions its sign is the direction's.

        This reads an eighth of the bytes that `project` does. Only the larger half of the
        direction's dimensions is counted, as the signs of the others are mostly noise.
        """
        sizes = np.abs(direction)
        counted, negative = _packed(
            np.stack((sizes >= np.sort(sizes)[len(sizes) // 2], direction <= 0))
        )
        total = np.zeros(len(self._scale), np.uint16)
        for start in range(0, len(total), _BLOCK):
            agreeing = self._signs[:, start : start + _BLOCK] ^ negative[:, None]
            agreeing &= counted[:, None]
            np.bitwise_count(agreeing).sum(
                axis=0, dtype=np.uint16, out=total[start : start + _BLOCK]
            )
        total *= self._scale > 0
        return total

    def _unit_sum(self, slots: NDArray[np.intp]) -> NDArray[np.float64]:
        total = np.zeros(self.dimensions)
        for start in range(0, len(slots), _CHUNK):
            part = slots[start : start + _CHUNK]
            total += np.einsum("i,ij->j", self._scale[part].astype(np.float64), self._rows[part])
        return total


def _packed(bits: NDArray[np.bool_]) -> NDArray[np.uint64]:
    padded = np.zeros((len(bits), -(-bits.shape[1] // 64) * 64), np.bool_)
    padded[:, : bits.shape[1]] = bits
    return np.packbits(padded, axis=1).view(np.uint64)


def _quantised(rows: NDArray[np.float64]) -> tuple[NDArray[np.int8], NDArray[np.float64]]:
    steps = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-9) / 127
    return np.rint(rows / steps).astype(np.int8), steps
