"""The stored form of a companion's index. Writes need the account's lock."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import bindparam, delete, func, insert, select, update

from dianji.companions.companions import Companion
from dianji.core import jobs
from dianji.core.database import Db
from dianji.index.tables import entries, pending, removals, states, vectors

EMBED = "embed"
# Long enough for the reply to a new message to be under way first.
EMBED_DELAY = timedelta(seconds=0.5)


class Entry(NamedTuple):
    id: int
    at: int
    by_user: bool
    digest: bytes


class State(NamedTuple):
    change: int = 0
    entries: int = 0
    embedded: int = 0
    encoder: str | None = None


_OWN = states.c.companion_id == bindparam("companion")
_STATE = select(*states.c[State._fields]).where(_OWN)
_ADVANCE = (
    update(states)
    .where(_OWN)
    .values(
        change=states.c.change + 1,
        entries=states.c.entries + bindparam("more_entries"),
        embedded=states.c.embedded + bindparam("more_embedded"),
    )
    .returning(states.c.change)
)


def state(db: Db, companion_id: int) -> State:
    return State(*db.execute(_STATE, {"companion": companion_id}).first() or ())


def add(db: Db, companion: Companion, new: Sequence[Entry]) -> None:
    own = {"companion_id": companion.id}
    stamp = own | {"change": _advance(db, companion.id, more_entries=len(new))}
    db.execute(insert(entries), [stamp | entry._asdict() for entry in new])
    db.execute(insert(pending), [own | {"entry_id": entry.id, "at": entry.at} for entry in new])
    jobs.enqueue(db, EMBED, companion.account_id, companion.id, db.now + EMBED_DELAY)


def remove(db: Db, companion_id: int, ids: Sequence[int]) -> None:
    if not ids:
        return
    embedded = db.execute(select(func.count()).where(vectors.c.entry_id.in_(ids))).scalar_one()
    removed = db.execute(delete(entries).where(entries.c.id.in_(ids))).rowcount
    change = _advance(db, companion_id, more_entries=-removed, more_embedded=-embedded)
    stamp = {"companion_id": companion_id, "change": change}
    db.execute(insert(removals), [stamp | {"entry_id": each} for each in ids])


def without_vectors(db: Db, companion_id: int, limit: int) -> Sequence[int]:
    """Newest first."""
    return db.scalars(
        select(pending.c.entry_id)
        .where(pending.c.companion_id == companion_id)
        .order_by(pending.c.at.desc())
        .limit(limit)
    ).all()


def add_vectors(
    db: Db, companion_id: int, encoder: str, by_id: Mapping[int, NDArray[np.int8]]
) -> None:
    if state(db, companion_id).encoder != encoder:
        _start_over(db, companion_id, encoder)
    # An entry may have been removed while it was being encoded.
    wanted = db.scalars(
        delete(pending).where(pending.c.entry_id.in_(by_id)).returning(pending.c.entry_id)
    ).all()
    if wanted:
        change = _advance(db, companion_id, more_embedded=len(wanted))
        stamp = {"companion_id": companion_id, "change": change}
        rows = [
            {"entry_id": i, "passages": len(by_id[i]), "vectors": by_id[i].tobytes()}
            for i in wanted
        ]
        db.execute(insert(vectors), [stamp | row for row in rows])


def with_other_encoder(db: Db, encoder: str) -> Sequence[int]:
    return db.scalars(select(states.c.companion_id).where(states.c.encoder != encoder)).all()


def _start_over(db: Db, companion_id: int, encoder: str) -> None:
    """Vectors of two encoders cannot be compared, so the old ones go."""
    own = vectors.c.companion_id == companion_id
    again = select(*entries.c["id", "companion_id", "at"]).join(vectors).where(own)
    db.execute(insert(pending).from_select(["entry_id", "companion_id", "at"], again))
    db.execute(delete(vectors).where(own))
    db.execute(
        update(states)
        .where(states.c.companion_id == companion_id)
        .values(encoder=encoder, embedded=0, change=states.c.change + 1)
    )


def _advance(db: Db, companion_id: int, *, more_entries: int = 0, more_embedded: int = 0) -> int:
    more = {"companion": companion_id, "more_entries": more_entries, "more_embedded": more_embedded}
    if (change := db.scalar(_ADVANCE, more)) is not None:
        return int(change)
    first = State(change=1, entries=more_entries)
    db.execute(insert(states).values(companion_id=companion_id, **first._asdict()))
    return first.change
