"""Recall: from what was just said to the earlier messages that matter."""

from dataclasses import dataclass, replace

from dianji.accounts.accounts import Account
from dianji.chat import messages
from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.index.embedding import Embedding
from dianji.index.live import LiveIndexes
from dianji.recall.query import Hit, Query


@dataclass(frozen=True)
class Recalled:
    hit: Hit
    message: Message
    neighbours: tuple[Message, ...]


def user_name(account: Account, companion: Companion) -> str:
    """What this companion calls the user; empty if it has not been told."""
    return companion.user_name or account.display_name


class Recaller:
    def __init__(self, indexes: LiveIndexes, embedding: Embedding) -> None:
        self._indexes = indexes
        self._embedding = embedding

    def warm(self, db: Db, companion: Companion) -> None:
        with self._indexes.open(db, companion):
            pass

    def recall(
        self,
        db: Db,
        account: Account,
        companion: Companion,
        query: Query,
        *,
        limit: int,
        with_neighbours: int = 0,
    ) -> list[Recalled]:
        """Best first, however weak. The first `with_neighbours` come with those beside them."""
        with self._indexes.open(db, companion) as live:
            query = replace(
                query,
                vector=self._embedding.query_vector(query.text, live.state.encoder),
                user_name=user_name(account, companion),
                companion_name=companion.name,
            )
            hits = live.index.search(query, limit)
            beside = {hit.id: live.index.neighbours(hit.id) for hit in hits[:with_neighbours]}
        wanted = {hit.id for hit in hits}.union(*beside.values())
        found = messages.by_seq(db, [seq for seq in wanted if seq is not None])
        return [
            Recalled(
                hit, found[hit.id], tuple(found[s] for s in beside.get(hit.id, ()) if s in found)
            )
            for hit in hits
            if hit.id in found
        ]
