"""Runs the reranker, and keeps each companion's last result for the reply that will want it."""

from collections.abc import Mapping

from dianji.inference.catalog import LocalModel
from dianji.inference.reranker import Reranker
from dianji.inference.store import ModelStore
from dianji.recall.query import Query


class Readings:
    def __init__(self, store: ModelStore, model: LocalModel | None) -> None:
        self._store = store
        self._model = model
        self._reranker: Reranker | None = None
        # By companion: the query's hash, so that no text is kept, and the score of each message.
        self._last: dict[int, tuple[int, dict[int, float]]] = {}

    def known(self, companion_id: int, query: Query) -> dict[int, float]:
        asked, scores = self._last.get(companion_id, (None, {}))
        return scores if asked == _asking(query) else {}

    def read(
        self, companion_id: int, query: Query, passages: Mapping[int, str]
    ) -> dict[int, float]:
        """Nothing while there is no reranker."""
        if self._model and not self._reranker:
            self._reranker = self._store.load(self._model, Reranker)
        if not (self._reranker and passages):
            return {}
        read = self._reranker.score(query.text, list(passages.values()))
        scores = dict(zip(passages, read.tolist(), strict=True))
        self._last[companion_id] = _asking(query), scores
        return scores


def _asking(query: Query) -> int:
    """What is excluded holds the messages being answered, so this fits one reply alone."""
    return hash((query.text, frozenset(query.exclude)))
