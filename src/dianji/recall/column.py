"""An array that can be appended to cheaply."""

from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

T = TypeVar("T", bound=np.generic)


class Column(Generic[T]):
    def __init__(self, dtype: type[T]) -> None:
        self._room: NDArray[T] = np.empty(0, dtype)
        self.values: NDArray[T] = self._room

    @property
    def nbytes(self) -> int:
        return self._room.nbytes

    def extend(self, values: ArrayLike) -> None:
        added = np.asarray(values, self._room.dtype)
        start, end = len(self.values), len(self.values) + len(added)
        if end > len(self._room):
            self._room = np.empty(end + end // 16 + 64, self._room.dtype)
            self._room[:start] = self.values
        self._room[start:end] = added
        self.values = self._room[:end]

    def replace(self, values: ArrayLike) -> None:
        self.values = self._room[:0]
        self.extend(values)
