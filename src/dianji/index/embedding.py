"""Loads the encoder in the background, and gives entries their vectors, newest first."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from dianji.companions import companions
from dianji.core import jobs
from dianji.core.database import Database, Db
from dianji.core.jobs import Job
from dianji.core.worker import Worker
from dianji.index import store
from dianji.index.live import LiveIndexes
from dianji.inference.catalog import LocalModel
from dianji.inference.encoder import Encoder
from dianji.inference.store import ModelStore
from dianji.recall.passages import passages

BATCH = 64  # passages

# The features above hold the text; the index only knows ids.
Texts = Callable[[Db, Sequence[int]], Mapping[int, str]]


class Embedding:
    def __init__(
        self,
        database: Database,
        models: ModelStore,
        model: LocalModel | None,
        indexes: LiveIndexes,
        texts: Texts,
    ) -> None:
        self._model = model
        self._indexes = indexes
        self._database = database
        self._models = models
        self._texts = texts
        self._encoder: Encoder | None = None
        self._one_batch = asyncio.Lock()  # leaves the other cores to live chats

    async def start(self, worker: Worker) -> None:
        """Wait until the encoder has been fetched, however long that takes, then put it to work."""
        while (encoder := await asyncio.to_thread(self.load)) is None:  # noqa: ASYNC110
            await asyncio.sleep(1)
        await asyncio.to_thread(self._queue_outdated, encoder.name)
        worker.handle(store.EMBED, partial(self._embed_batch, encoder))

    def load(self) -> Encoder | None:
        if self._model and not self._encoder:
            self._encoder = self._models.load(self._model, Encoder)
        return self._encoder

    def query_vector(self, text: str, stored_by: str | None) -> NDArray[np.int8] | None:
        """None while there is no encoder, or the stored vectors are another one's."""
        if self._encoder is None or self._encoder.name != stored_by:
            return None
        vector: NDArray[np.int8] = self._encoder.encode([text])[0]
        return vector

    def _queue_outdated(self, encoder: str) -> None:
        with self._database.read() as db:
            outdated = [companions.get(db, each) for each in store.with_other_encoder(db, encoder)]
        for companion in outdated:
            with self._database.write(companion.account_id) as db:
                jobs.enqueue(db, store.EMBED, companion.account_id, companion.id, db.now)

    async def _embed_batch(self, encoder: Encoder, job: Job) -> None:
        def encode() -> dict[int, NDArray[np.int8]]:
            with self._database.read() as db:
                wanted = store.without_vectors(db, job.subject, BATCH)
                texts = self._texts(db, wanted)
            cut: dict[int, list[str]] = {}
            for each in wanted:
                if each in texts and sum(map(len, cut.values())) < BATCH:
                    cut[each] = passages(texts[each])
            rows = encoder.encode(list(chain.from_iterable(cut.values())))
            ends = accumulate(map(len, cut.values()))
            return {
                each: rows[end - len(cut[each]) : end] for each, end in zip(cut, ends, strict=True)
            }

        def store_vectors(db: Db, by_id: dict[int, NDArray[np.int8]]) -> None:
            store.add_vectors(db, job.subject, encoder.name, by_id)
            if store.without_vectors(db, job.subject, 1):
                job.postpone(db, db.now)
            else:
                job.finish(db)

        async with self._one_batch:
            await job.step(store_vectors, await asyncio.to_thread(encode))
            await self._database.reading(self._indexes.refresh, job.subject)
