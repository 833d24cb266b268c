"""The indexes in memory: built on first use, caught up before each search, dropped when idle."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Generic, TypeVar

import numpy as np

from dianji.companions.companions import Companion
from dianji.core.database import Database, Db
from dianji.index import changes, store
from dianji.index.store import KINDS, Kind
from dianji.inference import heap
from dianji.recall.entries import Entries
from dianji.recall.index import Index
from dianji.recall.things import ThingIndex

MEMORY_BUDGET = 1024**3

_REBUILT_FROM = 16  # a stage of one in this many entries, or more

T = TypeVar("T", bound=Entries)


class LiveIndex(Generic[T]):
    def __init__(self, companion: Companion, kind: Kind, make: Callable[[bytes], T]) -> None:
        self.lock = threading.Lock()
        self.nbytes = 0
        self._companion_id = companion.id
        self._key = companion.term_key
        self._kind = kind
        self._make = make
        self._empty()

    def _empty(self) -> None:
        self.index = self._make(self._key)
        self.state = store.State()
        self._stages: set[int] = set()

    def catch_up(self, db: Db, between: Callable[[], None] = lambda: None) -> None:
        stored = store.state(db, self._companion_id, self._kind)
        if stored.change <= self.state.change:
            return
        if self.state.encoder not in (None, stored.encoder):
            self._empty()
        try:
            self._read_changes(db, stored, between)
        except BaseException:
            self._empty()  # half of a change must not be applied twice
            raise
        if stored.entries - self.state.entries > changes.ROWS_AT_ONCE:
            heap.trim()  # reading the rows took half as much memory again as the index keeps
        self.state = stored
        self.nbytes = self.index.nbytes

    def read_stage(self, db: Db, index_id: int, stage: int, between: Callable[[], None]) -> None:
        if stage not in self._stages:
            for ids, at, by_user, digests in changes.staged(db, index_id, stage):
                self.index.add(ids, at, by_user, digests)
                between()
            self._stages.add(stage)

    def _read_changes(self, db: Db, stored: store.State, between: Callable[[], None]) -> None:
        if self.state.change:  # first, as what was removed may have come back since
            for (ids,) in changes.between(db, changes.REMOVED, self.state, stored):
                self.index.remove(ids)
        for stage in changes.shown_between(db, self.state, stored):
            self.read_stage(db, stored.id, stage, between)
        for ids, at, by_user, digests in changes.between(db, changes.ADDED, self.state, stored):
            self.index.add(ids, at, by_user, digests)
            between()
        for ids, counts, blobs in changes.between(db, changes.EMBEDDED, self.state, stored):
            matrix = np.frombuffer(b"".join(blobs), np.int8).reshape(sum(counts), -1)
            self.index.set_vectors(ids, matrix, counts)
            between()


class LiveIndexes:
    def __init__(self, memory_budget: int = MEMORY_BUDGET) -> None:
        self._memory_budget = memory_budget
        self._lock = threading.Lock()
        self._live: OrderedDict[tuple[int, Kind], LiveIndex[Any]] = OrderedDict()

    def open(self, db: Db, companion: Companion) -> AbstractContextManager[LiveIndex[Index]]:
        """The companion's messages, up to date, and this thread's alone until the block ends."""
        return self._open(db, companion, "message", Index)

    def open_things(
        self, db: Db, companion: Companion
    ) -> AbstractContextManager[LiveIndex[ThingIndex]]:
        """Likewise, the things that it remembers."""
        return self._open(db, companion, "thing", ThingIndex)

    def warm(self, db: Db, companion: Companion) -> None:
        for kind, opening in (("message", self.open), ("thing", self.open_things)):
            if (companion.id, kind) not in self._live:
                with opening(db, companion):
                    pass

    def refresh(self, db: Db, companion_id: int) -> None:
        """Catch up the indexes that are in memory, so that their next search has little to read."""
        for kind in KINDS:
            if live := self._live.get((companion_id, kind)):
                with live.lock:
                    live.catch_up(db)

    @contextmanager
    def expecting(
        self,
        database: Database,
        companion: Companion,
        stage: int,
        count: int,
        between: Callable[[Db, float], None],
    ) -> Iterator[None]:
        """Around the transaction that shows a stage. For a large one, another index is built
        beforehand and takes over afterwards, so that no search waits while it is read."""
        with database.read() as db:
            stored = store.state(db, companion.id, "message")
            fresh = LiveIndex(companion, "message", Index)
            is_large = count > max(changes.ROWS_AT_ONCE, stored.entries // _REBUILT_FROM)

            def report() -> None:
                between(db, min(len(fresh.index) / (stored.entries + count), 1))

            if is_large:
                fresh.catch_up(db, report)
                fresh.read_stage(db, stored.id, stage, report)
                fresh.index.settle()
                fresh.nbytes = fresh.index.nbytes
                heap.trim()
        yield
        if is_large:
            with self._lock:
                self._live[companion.id, "message"] = fresh
            self._evict(sparing=companion.id)

    def drop(self, companion_id: int) -> None:
        with self._lock:
            for kind in KINDS:
                self._live.pop((companion_id, kind), None)

    @contextmanager
    def _open(
        self, db: Db, companion: Companion, kind: Kind, make: Callable[[bytes], T]
    ) -> Iterator[LiveIndex[T]]:
        with self._lock:
            live = self._live.pop((companion.id, kind), None) or LiveIndex(companion, kind, make)
            self._live[companion.id, kind] = live
        with live.lock:
            live.catch_up(db)
            yield live
        self._evict(sparing=companion.id)

    def _evict(self, sparing: int) -> None:
        """A reply opens both of a companion's indexes, so neither may push out the other."""
        with self._lock:
            total = sum(live.nbytes for live in self._live.values())
            for key in [key for key in self._live if key[0] != sparing]:
                if total <= self._memory_budget:
                    return
                total -= self._live.pop(key).nbytes
