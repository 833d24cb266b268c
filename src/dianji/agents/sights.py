"""What threads were shown, and their erasure with it. Call under the account's lock.

A trigger erases a thread with any row that it has seen, by whatever path that goes. `erase_with`
also tells the devices, and serves for words that go while their row stays.
"""

from collections.abc import Collection

from sqlalchemy import Column, ColumnElement, delete, func, literal, or_, select

from dianji.agents import queue, threads
from dianji.agents.runs import IS_OPEN
from dianji.agents.tables import runs, sights
from dianji.agents.tables import threads as rows
from dianji.chat.tables import messages as message_rows
from dianji.core import jobs
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.memory.tables import things as thing_rows
from dianji.notes.tables import pages as page_rows

Seqs = Collection[int]

_SEEN = sights.c.page_seq, sights.c.message_seq, sights.c.thing_seq
_KEYS = page_rows.c.seq, message_rows.c.seq, thing_rows.c.seq


def record(db: Db, thread_seq: int, pages: Seqs, messages: Seqs, things: Seqs) -> bool:
    """False if the thread or any of these has been erased meanwhile: then show it nothing."""
    if not _are_there(db, rows.c.seq, [thread_seq]):
        return False
    for seen, key, seqs in zip(_SEEN, _KEYS, (pages, messages, things), strict=True):
        if seqs:
            if not _are_there(db, key, seqs):
                return False
            new = select(literal(thread_seq), key).where(key.in_(seqs))
            adding = db.upsert(sights).from_select([sights.c.thread_seq, seen], new)
            db.execute(adding.on_conflict_do_nothing())
    return True


def erase_with(
    db: Db, account_id: int, *, pages: Seqs = (), messages: Seqs = (), things: Seqs = ()
) -> None:
    named = (seen.in_(seqs) for seen, seqs in zip(_SEEN, (pages, messages, things), strict=True))
    saw = rows.c.seq.in_(select(sights.c.thread_seq).where(or_(*named)))
    erase(db, account_id, or_(saw, rows.c.page_seq.in_(pages)))


def erase_with_companion(db: Db, account_id: int, companion_id: int) -> None:
    """At once, though its messages and things go a share at a time."""
    is_its = (
        select(table.c.companion_id).where(table.c.seq == seen).scalar_subquery() == companion_id
        for table, seen in ((message_rows, sights.c.message_seq), (thing_rows, sights.c.thing_seq))
    )
    erase(db, account_id, select(1).where(sights.c.thread_seq == rows.c.seq, or_(*is_its)).exists())


def erase(db: Db, account_id: int, *which: ColumnElement[bool]) -> None:
    """Their agents are stopped by whoever holds them, at the signal to scrub."""
    own = rows.c.account_id == account_id, *which
    if db.scalar(select(rows.c.seq).where(*own).limit(1)) is None:
        return
    going = select(rows.c.seq).where(*own)
    for seq in db.scalars(select(runs.c.seq).where(runs.c.thread_seq.in_(going), IS_OPEN)).all():
        jobs.cancel(db, queue.JOB, seq)
    db.execute(delete(rows).where(*own))
    threads.announce(db, account_id)
    scrub_afterwards(db)


def _are_there(db: Db, key: Column[int], seqs: Seqs) -> bool:
    return db.scalar(select(func.count()).where(key.in_(seqs))) == len(set(seqs))
