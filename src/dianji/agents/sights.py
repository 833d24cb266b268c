"""What threads were shown, and their erasure with it. Call under the account's lock.

A trigger erases a thread with any row that it has seen, by whatever path that goes. `erase_with`
also tells the devices, and serves for words that go while their row stays.
"""

from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, or_, select

from dianji.agents import queue, threads
from dianji.agents.runs import IS_OPEN
from dianji.agents.tables import runs, sights
from dianji.agents.tables import threads as rows
from dianji.chat.tables import messages as message_rows
from dianji.core import jobs
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.core.errors import Conflict
from dianji.memory.tables import things as thing_rows
from dianji.notes import pages as notes
from dianji.tools import audit
from dianji.tools.caller import Shown

Seqs = Collection[int]

_SEEN = sights.c.page_seq, sights.c.message_seq, sights.c.thing_seq


def record(db: Db, thread_seq: int, shown: Shown) -> None:
    """In the transaction that checks that all of it is still there."""
    for seen, seqs in zip(_SEEN, (shown.pages, shown.messages, shown.things), strict=True):
        if new := [{"thread_seq": thread_seq, seen.name: seq} for seq in seqs]:
            db.execute(db.upsert(sights).on_conflict_do_nothing(), new)


def record_quoted(db: Db, thread_seq: int, pages: Seqs) -> None:
    """A card's diff holds words of its pages, even of one that the agent never read."""
    if len(notes.by_seq(db, pages, trashed_too=True)) != len(set(pages)):
        raise Conflict("changed_meanwhile", "The page was erased a moment ago.")
    record(db, thread_seq, Shown(pages=pages))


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
    if not (ids := db.scalars(select(rows.c.id).where(*own)).all()):
        return
    for id in ids:
        audit.erase_texts(db, account_id, actor=id)
    going = select(rows.c.seq).where(*own)
    for seq in db.scalars(select(runs.c.seq).where(runs.c.thread_seq.in_(going), IS_OPEN)).all():
        jobs.cancel(db, queue.JOB, seq)
    db.execute(delete(rows).where(*own))
    threads.announce(db, account_id)
    scrub_afterwards(db)
