"""An array that can be appended to cheaply."""

from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

T = TypeVar("T", bound=np.generic)

_FEW = 256  # up to this many changes are made by shifting the stretches between them in place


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
        self.cut(0)
        self.extend(values)

    def insert(self, places: NDArray[np.intp], values: ArrayLike) -> None:
        """Each value goes before its place. `places` are in order."""
        if len(places) > _FEW:
            start = int(places[0])
            moved = np.insert(self.values[start:], places - start, values)
            self.cut(start)
            self.extend(moved)
            return
        added, bounds = np.array(values), [*places.tolist(), len(self.values)]
        self.extend(added)
        for shift, (place, end) in reversed(list(enumerate(pairwise(bounds), 1))):
            self.values[place + shift : end + shift] = self.values[place:end]
        self.values[places + np.arange(len(places))] = added

    def delete(self, places: NDArray[np.intp]) -> None:
        """`places` are distinct and in order."""
        if len(places) > _FEW:
            self.replace(np.delete(self.values, places))
            return
        bounds = [*places.tolist(), len(self.values)]
        for gone, (place, end) in enumerate(pairwise(bounds)):
            self.values[place - gone : end - gone - 1] = self.values[place + 1 : end]
        self.cut(len(self.values) - len(places))

    def cut(self, length: int) -> None:
        self.values = self._room[:length]
