from array import array
from bisect import bisect_left

import numpy as np


class Ids:
    """A million ids in 8 MB, as their hashes. Add them all, close it, and then ask."""

    def __init__(self) -> None:
        self._hashes = array("q")

    def __len__(self) -> int:
        return len(self._hashes)

    def __contains__(self, id: str) -> bool:
        place = bisect_left(self._hashes, hash(id))
        return place < len(self._hashes) and self._hashes[place] == hash(id)

    def add(self, id: str) -> None:
        self._hashes.append(hash(id))

    def close(self) -> int | None:
        """The place, from 1, of the first that had been added before."""
        hashes = np.array(self._hashes, np.int64)
        order = hashes.argsort(kind="stable")
        in_order = hashes[order]
        self._hashes = array("q", in_order.tobytes())
        repeats = order[1:][in_order[1:] == in_order[:-1]]
        return int(repeats.min()) + 1 if len(repeats) else None
