"""The indexes in memory: built on first use, caught up before each search, dropped when idle."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from sqlalchemy import Select, Table, bindparam, select

from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.index import store
from dianji.index.tables import entries, removals, vectors
from dianji.inference import heap
from dianji.recall.index import Index

MEMORY_BUDGET = 1024**3
ROWS_AT_ONCE = 5000


def _changed(table: Table, *columns: str) -> Select[*tuple[Any, ...]]:
    return (
        select(*table.c[columns])
        .where(
            table.c.companion_id == bindparam("companion"),
            table.c.change > bindparam("after"),
            table.c.change <= bindparam("until"),
        )
        .order_by(table.c.change, table.c[columns[0]])
    )


_ENTRIES = _changed(entries, "id", "at", "by_user", "digest")
_VECTORS = _changed(vectors, "number", "entry_id", "passages", "vectors")
_REMOVALS = _changed(removals, "entry_id")


class LiveIndex:
    def __init__(self, companion: Companion) -> None:
        self.lock = threading.Lock()
        self.nbytes = 0
        self._companion = companion
        self._empty()

    def _empty(self) -> None:
        self.index = Index(self._companion.term_key)
        self.state = store.State()

    def catch_up(self, db: Db) -> None:
        stored = store.state(db, self._companion.id)
        if stored.change <= self.state.change:
            return
        if self.state.encoder not in (None, stored.encoder):
            self._empty()
        try:
            self._read_changes(db, stored)
        except BaseException:
            self._empty()  # half of a change must not be applied twice
            raise
        if stored.entries - self.state.entries > ROWS_AT_ONCE:
            heap.trim()  # reading the rows took half as much memory again as the index keeps
        self.state = stored
        self.nbytes = self.index.nbytes

    def _read_changes(self, db: Db, stored: store.State) -> None:
        span = {"companion": self._companion.id, "after": self.state.change, "until": stored.change}

        def columns(query: Select[*tuple[Any, ...]]) -> Iterator[Iterator[Sequence[Any]]]:
            result = db.execute(query, span, execution_options={"yield_per": ROWS_AT_ONCE})
            return (zip(*rows, strict=True) for rows in result.partitions())

        if self.state.change:  # first, as what was removed may have come back since
            for (ids,) in columns(_REMOVALS):
                self.index.remove(ids)
        for ids, at, by_user, digests in columns(_ENTRIES):
            self.index.add(ids, at, by_user, digests)
        for _, ids, counts, blobs in columns(_VECTORS):
            matrix = np.frombuffer(b"".join(blobs), np.int8).reshape(sum(counts), -1)
            self.index.set_vectors(ids, matrix, counts)


class LiveIndexes:
    def __init__(self, memory_budget: int = MEMORY_BUDGET) -> None:
        self._memory_budget = memory_budget
        self._lock = threading.Lock()
        self._live: OrderedDict[int, LiveIndex] = OrderedDict()

    @contextmanager
    def open(self, db: Db, companion: Companion) -> Iterator[LiveIndex]:
        """The companion's index, up to date, and this thread's alone until the block ends."""
        with self._lock:
            live = self._live.pop(companion.id, None) or LiveIndex(companion)
            self._live[companion.id] = live
        with live.lock:
            live.catch_up(db)
            yield live
        self._evict()

    def warm(self, db: Db, companion: Companion) -> None:
        if companion.id not in self._live:
            with self.open(db, companion):
                pass

    def refresh(self, db: Db, companion_id: int) -> None:
        """Catch an index up if it is in memory, so that its next search has little to read."""
        if live := self._live.get(companion_id):
            with live.lock:
                live.catch_up(db)

    def _evict(self) -> None:
        with self._lock:
            total = sum(live.nbytes for live in self._live.values())
            while total > self._memory_budget and len(self._live) > 1:
                total -= self._live.popitem(last=False)[1].nbytes
