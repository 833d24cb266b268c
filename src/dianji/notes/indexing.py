"""Hands pages to the index: only the passages that have changed, and only once they rest.

Until then, a search reads such a page into the index in memory.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from sqlalchemy import func, select

from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.core.jobs import Job
from dianji.index import store
from dianji.notes import linking, pages
from dianji.notes.pages import Page
from dianji.notes.tables import keys, notebooks
from dianji.notes.tables import pages as rows
from dianji.recall.pages import PageIndex, cut, ids_of, page_of
from dianji.recall.terms import digest

PAGES_AT_ONCE = 100
_PASSAGES_AT_ONCE = 500
_MOST_AHEAD = 200  # pages

Passages = dict[int, tuple[str, str]]


class Notebook(NamedTuple):
    """An account, as the owner of an index."""

    id: int
    account_id: int
    term_key: bytes


class Prepared(NamedTuple):
    page: Page
    wanted: set[int]
    new: list[store.Entry]
    buckets: set[int]


def notebook(db: Db, account_id: int) -> Notebook | None:
    """None for an account that has never had a page."""
    key = db.scalar(select(notebooks.c.term_key).where(notebooks.c.account_id == account_id))
    return Notebook(account_id, account_id, key) if key else None


def passages(db: Db, texts: Mapping[Page, str]) -> dict[Page, Passages]:
    own = keys.c.id.in_([page.seq for page in texts])
    key_of = dict(db.execute(select(keys.c.id, keys.c.content).where(own)).all())
    return {
        page: cut(text, page.title, page.seq, key_of.get(page.seq, b""))
        for page, text in texts.items()
    }


def _entries(
    owner: Notebook, page: Page, some: Passages, ids: Collection[int]
) -> list[store.Entry]:
    at, day = to_microseconds(page.updated_at), page.updated_at.date()
    return [
        store.Entry(id, at, True, digest("\n".join(some[id]), owner.term_key, day)) for id in ids
    ]


async def run(job: Job) -> None:
    def store_passages(db: Db, prepared: list[Prepared]) -> None:
        keep(db, prepared)
        own = rows.c.account_id == job.account_id
        if next_at := db.scalar(select(func.min(rows.c.index_at)).where(own)):
            job.postpone(db, next_at)
        else:
            job.finish(db)

    def prepare_due(db: Db) -> list[Prepared]:
        due = rows.c.account_id == job.account_id, rows.c.index_at <= db.now
        return prepare(db, db.scalars(select(rows.c.seq).where(*due).limit(PAGES_AT_ONCE)).all())

    await job.step(store_passages, await job.database.reading(prepare_due))


def prepare(db: Db, seqs: Collection[int]) -> list[Prepared]:
    """For as many of one account's pages as a short transaction can store."""
    prepared, room = [], _PASSAGES_AT_ONCE
    found = list(pages.by_seq(db, seqs, trashed_too=True).values())
    if not (owner := notebook(db, found[0].account_id) if found else None):
        return []
    for page in found:
        texts = pages.texts(db, [page]) if room > 0 else {}
        for some in passages(db, texts).values():
            missing = some.keys() - store.within(db, owner.id, "page", ids_of(page.seq))
            new = _entries(owner, page, some, list(islice(missing, room)))
            prepared.append(Prepared(page, set(some), new, linking.buckets(texts[page])))
            room -= len(new)
    return prepared


def keep(db: Db, prepared: Sequence[Prepared]) -> set[int]:
    """Answers the pages that need no more. Call under the account's lock."""
    if not (owner := notebook(db, prepared[0].page.account_id) if prepared else None):
        return set()
    now = pages.by_seq(db, [each.page.seq for each in prepared], trashed_too=True)
    gone, added, done = set[int](), [], set[int]()
    for page, wanted, new, buckets in prepared:
        if now.get(page.seq) != page:  # changed or erased meanwhile
            continue
        stored = store.within(db, owner.id, "page", ids_of(page.seq))
        gone |= stored - wanted
        added += [entry for entry in new if entry.id not in stored]
        if wanted <= stored.union(entry.id for entry in new):
            linking.keep_only(db, page.seq, buckets)
            pages.put(db, page, index_at=None)
            done.add(page.seq)
    store.remove(db, owner.id, "page", gone)
    store.add(db, owner, "page", added)
    return done


def remove(db: Db, account_id: int, seqs: Collection[int]) -> None:
    ids = [id for seq in seqs for id in store.within(db, account_id, "page", ids_of(seq))]
    store.remove(db, account_id, "page", ids)


def waiting(db: Db, account_id: int) -> Sequence[int]:
    """The pages that are ahead of the stored index, or the last changed of them."""
    own = select(rows.c.seq).where(rows.c.account_id == account_id, rows.c.index_at.is_not(None))
    return db.scalars(own.order_by(rows.c.index_at.desc()).limit(_MOST_AHEAD)).all()


def read_ahead(db: Db, owner: Notebook, index: PageIndex, seqs: Collection[int]) -> None:
    """`seqs` were `waiting` before the index caught up."""
    found = pages.by_seq(db, {*seqs, *index.ahead}, trashed_too=True)
    for seq in index.ahead.keys() - found.keys():
        index.remove(index.ahead.pop(seq)[1])
    for seq, page in found.items():
        state, added, _ = index.ahead.get(seq, (None, set[int](), None))
        if state == hash(page) and seq in seqs:
            continue
        for some in passages(db, pages.texts(db, [page])).values():
            index.remove(added - some.keys())
            known = index.passages_of(seq)
            new = _entries(owner, page, some, some.keys() - known)
            if new:
                index.add(*map(list, zip(*new, strict=True)))
            added = (added & some.keys()).union(entry.id for entry in new)
            index.ahead[seq] = hash(page), added, known - some.keys()
        if seq not in seqs:
            index.ahead.pop(seq, None)


def texts_to_encode(db: Db, ids: Sequence[int]) -> dict[int, str]:
    found = pages.by_seq(db, set(map(page_of, ids)), trashed_too=True).values()
    return {
        id: "\n".join(some[id]).strip()
        for some in passages(db, pages.texts(db, found)).values()
        for id in some.keys() & ids
    }
