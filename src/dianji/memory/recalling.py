"""Recall: from what was just said to the earlier messages that matter."""

from dataclasses import dataclass, replace

from dianji.accounts.accounts import Account
from dianji.chat import messages
from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.index.embedding import Embedding
from dianji.index.live import LiveIndexes
from dianji.memory.readings import Readings
from dianji.recall import second_stage
from dianji.recall.query import Hit, Query
from dianji.recall.second_stage import Said


@dataclass(frozen=True)
class Recalled:
    hit: Hit
    message: Message
    neighbours: tuple[Message, ...]


def user_name(account: Account, companion: Companion) -> str:
    """What this companion calls the user; empty if it has not been told."""
    return companion.user_name or account.display_name


class Recaller:
    def __init__(self, indexes: LiveIndexes, embedding: Embedding, readings: Readings) -> None:
        self._indexes = indexes
        self._embedding = embedding
        self._readings = readings

    def recall(
        self,
        db: Db,
        account: Account,
        companion: Companion,
        query: Query,
        *,
        limit: int,
        wait: bool,
    ) -> list[Recalled]:
        """Best first, however weak. Without `wait`, the second stage counts only if it has run."""
        known = self._readings.known(companion.id, query)
        count = max(limit, second_stage.READ) if wait or known else limit
        with self._indexes.open(db, companion) as live:
            query = replace(
                query,
                vector=self._embedding.query_vector(query.text, live.state.encoder),
                user_name=user_name(account, companion),
                companion_name=companion.name,
                zone=account.zone,
            )
            hits = live.index.search(query, count)
            beside = live.index.neighbours([hit.id for hit in hits])
        wanted = {hit.id for hit in hits}.union(*beside.values())
        found = messages.by_seq(db, [seq for seq in wanted if seq is not None])
        hits = [hit for hit in hits if hit.id in found]

        def said(seq: int) -> Said:
            before = found.get(beside[seq][0] or 0)
            return Said(found[seq].text, found[seq].role == "user", before.text if before else "")

        if wait:
            passages = second_stage.to_read(query, hits, {hit.id: said(hit.id) for hit in hits})
            known = self._readings.read(companion.id, query, passages)
        return [
            Recalled(
                hit, found[hit.id], tuple(found[seq] for seq in beside[hit.id] if seq in found)
            )
            for hit in second_stage.reorder(hits, known)[:limit]
        ]
