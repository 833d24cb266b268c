"""The messages in the order of the history, with their sittings and traits.

A message has a slot, its number in order of arrival, which never changes; and a position, its
number in the history, which moves when an import lands before it.
"""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dianji.core.words import SITTING_GAP
from dianji.recall.column import Column
from dianji.recall.terms import Digests, Trait

MAX_SITTING = 64
_GAP = SITTING_GAP // timedelta(microseconds=1)
_FEW = 16  # up to this many new messages are placed one by one


class Timeline:
    """After `add` or `remove`, call `settle` before reading anything by position."""

    def __init__(self) -> None:
        # By slot.
        self.ids = Column(np.int64)
        self.position = Column(np.intp)  # -1 once removed
        # By position.
        self.slot = Column(np.intp)
        self.at = Column(np.int64)
        self.by_user = Column(np.bool_)
        self.traits = Column(np.uint8)
        self.length = Column(np.uint16)  # in distinct terms
        self.size = Column(np.uint8)  # in bytes, up to 255: alike for a word in either language
        self.topics = Column(np.uint8)  # how many
        self.named_first = Column(np.uint32)  # the days that it speaks of
        self.named_days = Column(np.uint16)
        self.fingerprint = Column(np.uint64)
        self.repeat = Column(np.bool_)  # the same speaker has said exactly this before
        self.place = Column(np.uint8)  # within its sitting, from 0
        self._totals = np.zeros((2, 2))  # for the companion and the user: messages, and length
        self._settled = 0
        self._ids_ascend = True
        self._slots_by_id: NDArray[np.intp] | None = None

    def __len__(self) -> int:
        return len(self.slot.values)

    @property
    def nbytes(self) -> int:
        columns = (*self._facts(), self.ids, self.position, self.repeat, self.place)
        lookup = 0 if self._slots_by_id is None else self._slots_by_id.nbytes
        return sum(column.nbytes for column in columns) + lookup

    @property
    def usual_length(self) -> float:
        return max(float(self._totals[:, 1].sum()) / len(self), 1)

    def usual_length_of(self, by_user: NDArray[np.bool_]) -> NDArray[np.float64]:
        usual = self._totals[:, 1] / np.maximum(self._totals[:, 0], 1)
        return np.asarray(np.where(by_user, usual[1], usual[0]))

    def add(
        self, ids: Sequence[int], at: Sequence[int], by_user: Sequence[bool], digests: Digests
    ) -> None:
        first_slot = len(self.ids.values)
        lengths = (digests.lengths - digests.topics).clip(0, np.iinfo(np.uint16).max)
        self.ids.extend(ids)
        self.position.extend(np.arange(len(self), len(self) + len(ids)))
        self.slot.extend(np.arange(first_slot, first_slot + len(ids)))
        self.at.extend(at)
        self.by_user.extend(by_user)
        self.traits.extend(digests.traits)
        self.length.extend(lengths)
        self.fingerprint.extend(digests.fingerprints)
        self.size.extend(digests.sizes)
        self.topics.extend(digests.topics)
        self.named_first.extend(digests.named_first)
        self.named_days.extend(digests.named_days)
        self._totals += _totals(np.asarray(by_user, np.bool_), lengths)
        self._ids_ascend &= bool((np.diff(self.ids.values[max(first_slot - 1, 0) :]) > 0).all())
        self._slots_by_id = None

    def remove(self, slots: NDArray[np.intp]) -> None:
        self._rearrange(np.delete(np.arange(len(self)), self.position.values[slots]))
        self._totals = _totals(self.by_user.values, self.length.values)
        self._settled = 0

    def slots_of(self, ids: Collection[int]) -> NDArray[np.intp]:
        """-1 for an id that is not here."""
        known, wanted = self.ids.values, np.fromiter(ids, np.int64, len(ids))
        if not len(known):
            return np.full(len(wanted), -1, np.intp)
        if self._ids_ascend:
            slots = known.searchsorted(wanted, "right") - 1
        else:
            if self._slots_by_id is None:
                self._slots_by_id = np.argsort(known, kind="stable")
            # The last of equal ids is the live one.
            slots = self._slots_by_id[known.searchsorted(wanted, "right", self._slots_by_id) - 1]
        return np.where((known[slots] == wanted) & (self.position.values[slots] >= 0), slots, -1)

    def ids_at(self, positions: NDArray[np.intp]) -> NDArray[np.int64]:
        return self.ids.values[self.slot.values[positions]]

    def has(self, positions: NDArray[np.intp], trait: Trait) -> NDArray[np.bool_]:
        return np.asarray(self.traits.values[positions] & trait.value > 0)

    def beside(self, positions: NDArray[np.intp], step: int | NDArray[np.intp]) -> NDArray[np.intp]:
        """The positions `step` messages on, or -1 where that leaves the sitting.

        A column of steps gives a row of positions for each.
        """
        others = positions + step
        place = self.place.values
        inside = place.take(others, mode="clip") - np.asarray(step, np.intp) == place[positions]
        return np.where(inside & (others >= 0) & (others < len(self)), others, -1)

    def settle(self) -> None:
        if self._settled == len(self):
            return
        if self._settled and len(self) - self._settled <= _FEW and self._tail_is_in_order():
            for position in range(self._settled, len(self)):
                self._place_last(position)
        else:
            self._place_all()
        self._settled = len(self)

    def _tail_is_in_order(self) -> bool:
        tail = np.arange(self._settled - 1, len(self))
        keys = list(zip(self.at.values[tail].tolist(), self.ids_at(tail).tolist(), strict=True))
        return keys == sorted(keys)

    def _place_last(self, position: int) -> None:
        at, by_user, prints = self.at.values, self.by_user.values, self.fingerprint.values
        follows = at[position] - at[position - 1] <= _GAP
        self.place.extend([(int(self.place.values[-1]) + 1) % MAX_SITTING if follows else 0])
        same_text = np.flatnonzero(prints[:position] == prints[position])
        self.repeat.extend([(by_user[same_text] == by_user[position]).any()])

    def _place_all(self) -> None:
        positions = np.arange(len(self))
        self._rearrange(np.lexsort((self.ids_at(positions), self.at.values)))
        after_gap = np.diff(self.at.values, prepend=self.at.values[0]) > _GAP
        run_start = np.maximum.accumulate(np.where(after_gap, positions, 0))
        self.place.replace((positions - run_start) % MAX_SITTING)
        _, firsts = np.unique(self.fingerprint.values ^ self.by_user.values, return_index=True)
        self.repeat.replace(np.ones(len(self), np.bool_))
        self.repeat.values[firsts] = False

    def _rearrange(self, positions: NDArray[np.intp]) -> None:
        for column in self._facts():
            column.replace(column.values[positions])
        self.position.values[:] = -1
        self.position.values[self.slot.values] = np.arange(len(self))

    def _facts(self) -> tuple[Column[Any], ...]:
        of_text = self.traits, self.length, self.topics, self.named_first, self.named_days
        return self.slot, self.at, self.by_user, self.fingerprint, self.size, *of_text


def _totals(by_user: NDArray[np.bool_], lengths: NDArray[np.integer]) -> NDArray[np.float64]:
    return np.stack(
        (np.bincount(by_user, None, 2), np.bincount(by_user, lengths, 2)), axis=1, dtype=float
    )
