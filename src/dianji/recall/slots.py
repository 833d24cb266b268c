"""From ids to slots, which number the entries in order of arrival and are never used again."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dianji.recall.column import Column


class Slots:
    def __init__(self) -> None:
        self.ids = Column(np.int64)  # by slot
        # The ids in order, and their slots. Not needed while the ids arrive in order.
        self._sorted: tuple[Column[np.int64], Column[np.intp]] | None = None

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in (self.ids, *(self._sorted or ())))

    def add(self, ids: Sequence[int]) -> None:
        first = len(self.ids.values)
        self.ids.extend(ids)
        if self._sorted is None:
            if (np.diff(self.ids.values[max(first - 1, 0) :]) > 0).all():
                return
            self._sorted = Column(np.int64), Column(np.intp)
            self._sorted[0].extend(self.ids.values[:first])
            self._sorted[1].extend(np.arange(first))
        known, slots = self._sorted
        added = first + self.ids.values[first:].argsort()
        places = known.values.searchsorted(self.ids.values[added], "right")
        known.insert(places, self.ids.values[added])
        slots.insert(places, added)

    def latest(self, ids: NDArray[np.int64]) -> NDArray[np.intp]:
        """The last slot that each id was given, or -1."""
        if not len(self.ids.values):
            return np.full(len(ids), -1, np.intp)
        if self._sorted is None:
            slots = self.ids.values.searchsorted(ids, "right") - 1
        else:
            slots = self._sorted[1].values[self._sorted[0].values.searchsorted(ids, "right") - 1]
        return np.where(self.ids.values[slots] == ids, slots, -1)
