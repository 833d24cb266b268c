"""Trashing, restoring and erasing messages, apart from what rests on them.

Writes need the account's lock.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, insert, update

from dianji.chat.messages import index_again
from dianji.chat.tables import messages, tombstones
from dianji.companions.companions import Companion
from dianji.core import events
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.index import store


def set_trashed(
    db: Db, companion: Companion, seqs: Collection[int], *, trashed: bool
) -> Sequence[int]:
    """Those that moved."""
    moved = db.scalars(
        update(messages)
        .where(messages.c.seq.in_(seqs), messages.c.trashed_at.is_(None) == trashed)
        .values(trashed_at=db.now if trashed else None, awaits_reply=False)
        .returning(messages.c.seq)
    ).all()
    if trashed:
        store.remove(db, companion.id, "message", moved)
    else:
        index_again(db, companion, moved)
    if moved:
        events.publish(db, companion.account_id, "history", companion.id)
    return moved


def erase(db: Db, companion: Companion, seqs: Collection[int]) -> int:
    """A tombstone keeps each id from coming back."""
    ids = discard(db, companion, seqs)
    if ids:
        db.execute(insert(tombstones), [{"companion_id": companion.id, "id": id} for id in ids])
        events.publish(db, companion.account_id, "history", companion.id)
    return len(ids)


def discard(db: Db, companion: Companion, seqs: Collection[int]) -> Sequence[str]:
    store.remove(db, companion.id, "message", seqs)
    scrub_afterwards(db)
    return db.scalars(
        delete(messages).where(messages.c.seq.in_(seqs)).returning(messages.c.id)
    ).all()
