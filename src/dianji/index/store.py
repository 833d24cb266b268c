"""The stored form of a companion's indexes, one for each kind. Writes need the account's lock."""

from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import and_, bindparam, delete, func, insert, select, update

from dianji.companions.companions import Companion
from dianji.core import jobs
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.index.tables import digests, embedded, entries, indexes, pending, removals, vectors

Kind = Literal["message", "thing"]
# Things first: they are few, and should not wait behind an import for their vectors.
KINDS: tuple[Kind, ...] = ("thing", "message")

EMBED = "embed"
# Long enough for the reply to a new message to be under way first.
EMBED_DELAY = timedelta(seconds=0.5)
_IDS_AT_ONCE = 10_000  # a statement takes only so many parameters


class Entry(NamedTuple):
    id: int
    at: int
    by_user: bool
    digest: bytes


class State(NamedTuple):
    id: int = 0
    change: int = 0
    entries: int = 0
    embedded: int = 0
    encoder: str | None = None
    shown: int = 0


_OWN = and_(indexes.c.companion_id == bindparam("companion"), indexes.c.kind == bindparam("of"))
_STATE = select(*indexes.c[State._fields]).where(_OWN)
_ADVANCE = (
    update(indexes)
    .where(_OWN)
    .values(
        change=indexes.c.change + 1,
        entries=indexes.c.entries + bindparam("more_entries"),
        embedded=indexes.c.embedded + bindparam("more_embedded"),
    )
    .returning(indexes.c.id, indexes.c.change)
)


def state(db: Db, companion_id: int, kind: Kind) -> State:
    return State(*db.execute(_STATE, {"companion": companion_id, "of": kind}).first() or ())


def add(db: Db, companion: Companion, kind: Kind, new: Sequence[Entry]) -> None:
    """None of the ids may be in the index: to change an entry, remove it first."""
    if not new:
        return
    stamp = advance(db, companion.id, kind, more_entries=len(new))
    by_id = {entry.id: entry for entry in new}
    rows = [stamp | {"id": each.id, "at": each.at, "by_user": each.by_user} for each in new]
    added = db.execute(insert(entries).returning(entries.c.number, entries.c.id), rows)
    numbered = sorted((number, by_id[id]) for number, id in added)
    db.execute(insert(digests), [{"id": n, "content": each.digest} for n, each in numbered])
    own = {"index_id": stamp["index_id"]}
    db.execute(insert(pending), [own | {"entry": n, "at": each.at} for n, each in numbered])
    jobs.enqueue(db, EMBED, companion.account_id, companion.id, db.now + EMBED_DELAY)


def remove(db: Db, companion_id: int, kind: Kind, ids: Collection[int]) -> None:
    """Ids that are not in the index are ignored."""
    if not ids:
        return
    own, wanted = entries.c.index_id == state(db, companion_id, kind).id, list(ids)
    removed: list[int] = []
    had_vectors = 0
    for start in range(0, len(wanted), _IDS_AT_ONCE):
        named = and_(own, entries.c.id.in_(wanted[start : start + _IDS_AT_ONCE]))
        counted = select(func.count()).select_from(entries.join(embedded)).where(named)
        had_vectors += db.execute(counted).scalar_one()
        removed += db.scalars(delete(entries).where(named).returning(entries.c.id))
    if removed:
        stamp = advance(
            db, companion_id, kind, more_entries=-len(removed), more_embedded=-had_vectors
        )
        db.execute(insert(removals), [stamp | {"id": each} for each in removed])
        scrub_afterwards(db)


def without_vectors(db: Db, companion_id: int, kind: Kind, limit: int) -> dict[int, int]:
    """The entries' ids by their numbers, newest first."""
    newest = (
        select(entries.c.number, entries.c.id)
        .join_from(pending, entries)
        .where(pending.c.index_id == state(db, companion_id, kind).id)
        .order_by(pending.c.at.desc())
        .limit(limit)
    )
    return {row.number: row.id for row in db.execute(newest)}


def add_vectors(
    db: Db, companion_id: int, kind: Kind, by_number: Mapping[int, NDArray[np.int8]]
) -> None:
    # An entry may have been removed while it was being encoded, and its id given a new text.
    wanted = stop_waiting(db, by_number)
    if not wanted:
        return
    stamp = advance(db, companion_id, kind, more_embedded=len(wanted))
    rows = [stamp | {"entry": each, "passages": len(by_number[each])} for each in wanted]
    added = db.execute(insert(embedded).returning(embedded.c.number, embedded.c.entry), rows)
    contents = [{"id": n, "content": by_number[entry].tobytes()} for n, entry in sorted(added)]
    db.execute(insert(vectors), contents)


def stop_waiting(db: Db, numbers: Collection[int]) -> Sequence[int]:
    """Answers those of the entries that were still waiting for vectors."""
    if not numbers:
        return []
    done = delete(pending).where(pending.c.entry.in_(numbers))
    return db.scalars(done.returning(pending.c.entry)).all()


def with_other_encoder(db: Db, encoder: str) -> set[int]:
    return set(db.scalars(select(indexes.c.companion_id).where(indexes.c.encoder != encoder)))


def use_encoder(db: Db, companion_id: int, encoder: str) -> None:
    """Vectors of two encoders cannot be compared, so those of any other one go."""
    changed = db.scalars(
        update(indexes)
        .where(indexes.c.companion_id == companion_id, indexes.c.encoder.is_distinct_from(encoder))
        .values(encoder=encoder, embedded=0, change=indexes.c.change + 1)
        .returning(indexes.c.id)
    ).all()
    for index_id in changed:
        own = embedded.c.index_id == index_id
        again = select(*entries.c["number", "index_id", "at"]).join(embedded).where(own)
        db.execute(insert(pending).from_select(["entry", "index_id", "at"], again))
        if db.execute(delete(embedded).where(own)).rowcount:
            scrub_afterwards(db)


def advance(
    db: Db, companion_id: int, kind: Kind, *, more_entries: int = 0, more_embedded: int = 0
) -> dict[str, int]:
    """Count one change, and answer the columns that tie a row to it."""
    more = {"more_entries": more_entries, "more_embedded": more_embedded}
    row = db.execute(_ADVANCE, {"companion": companion_id, "of": kind} | more).first()
    if row is None:
        first = insert(indexes).values(
            companion_id=companion_id, kind=kind, change=1, entries=more_entries, embedded=0
        )
        row = db.execute(first.returning(indexes.c.id, indexes.c.change)).one()
    return {"index_id": row.id, "change": row.change}
