"""Finding pages by the recall engine."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import select

from dianji.accounts.accounts import Account
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.index.embedding import Embedding
from dianji.index.live import LiveIndexes
from dianji.notes import indexing, pages, views
from dianji.notes.naming import Resolver
from dianji.notes.pages import Page
from dianji.notes.schemas import PageHit
from dianji.notes.tables import pages as rows
from dianji.recall.excerpt import excerpt
from dianji.recall.pages import page_of
from dianji.recall.query import Hit, Query
from dianji.recall.why import explain

EXCERPT_BYTES = 240

# From the name of the encoder that made the stored vectors.
VectorOf = Callable[[str | None], NDArray[np.int8] | None]


class Passage(NamedTuple):
    hit: Hit
    page: Page
    text: str


@dataclass(frozen=True)
class Finder:
    indexes: LiveIndexes
    embedding: Embedding

    def search(
        self, db: Db, account: Account, text: str, limit: int, among: Collection[int] | None = None
    ) -> list[PageHit]:
        """Best first, of all pages or of those with these seqs. A page of that title leads."""
        query = Query(text, at=to_microseconds(db.now), zone=account.zone)
        vector_of = partial(self.embedding.query_vector, text)
        found = self.passages(db, account.id, query, vector_of, limit, among)
        named = Resolver(db, account.id, [text]).candidates(text)
        named = named if among is None else named.intersection(among)
        # A title such as "To do" has no word that the index keeps.
        missed = sorted(named - {each.page.seq for each in found})[:limit]
        found += [
            Passage(Hit(0, 0, True, ("words",)), page, whole[:EXCERPT_BYTES])
            for page, whole in pages.texts(db, pages.by_seq(db, missed).values()).items()
        ]
        found.sort(key=lambda each: each.page.seq not in named)
        return [
            PageHit(
                page=views.line(page),
                excerpt=excerpt(passage.strip(), text, EXCERPT_BYTES),
                strong=hit.strong,
                why=explain(hit, text, f"{page.title}\n{passage}", account.language),
            )
            for hit, page, passage in found[:limit]
        ]

    def passages(
        self,
        db: Db,
        account_id: int,
        query: Query,
        vector_of: VectorOf,
        limit: int,
        among: Collection[int] | None,
        each: int = 1,
    ) -> list[Passage]:
        """The strong first, and at most `each` of one page. None is from the trash."""
        if not (owner := indexing.notebook(db, account_id)):
            return []
        trashed = rows.c.account_id == account_id, rows.c.trashed_at.is_not(None)
        seqs = db.scalars(select(rows.c.seq).where(*trashed)).all() if among is None else among
        waiting = indexing.waiting(db, account_id)
        with self.indexes.open_pages(db, owner) as live:
            indexing.read_ahead(db, owner, live.index, waiting)
            query = replace(query, vector=vector_of(live.state.encoder), exclude=())
            hits = live.index.find(query, limit, each=each, among=seqs, is_barred=among is None)
        found = pages.by_seq(db, {page_of(hit.id) for hit in hits})
        cut = indexing.passages(db, pages.texts(db, found.values()))
        return [
            Passage(hit, page, cut[page][hit.id][1])
            for hit in hits
            if (page := found.get(page_of(hit.id))) and hit.id in cut.get(page, ())
        ]
