"""Hands what a whole import has staged to the companion that it joins, a share at a time.

The import does this itself. If its process dies, the job takes over.
"""

from datetime import timedelta

from sqlalchemy import delete, insert, select, update

from dianji.accounts.accounts import ERASED
from dianji.companions import companions
from dianji.companions.companions import CHECK_IN_JOB, Companion
from dianji.companions.tables import companions as companion_rows
from dianji.core import events, jobs
from dianji.core.database import Database, Db
from dianji.core.jobs import Job
from dianji.erasure import leaving, trash
from dianji.memory import core_memory, indexing, keeping, settling, things
from dianji.memory.tables import changes
from dianji.memory.tables import things as thing_rows
from dianji.reminders import reminders
from dianji.reminders import settling as settling_reminders
from dianji.reminders.tables import reminders as reminder_rows
from dianji.replies.tables import replies
from dianji.transfer.export import tombstones
from dianji.transfer.export.back.things import AT_ONCE
from dianji.transfer.export.paging import PAGE
from dianji.transfer.export.tables import merges
from dianji.transfer.pacing import Pace

JOB = "merge_export"
_TAKEN_OVER_AFTER = timedelta(seconds=5)


def begin(db: Db, unseen: Companion, target: Companion) -> None:
    db.execute(insert(merges).values(companion_id=unseen.id, joins=target.id))
    _watch(db, unseen.account_id)


def finish(database: Database, account_id: int) -> None:
    pace = Pace(database)
    while True:
        with pace.writing(account_id) as db:
            if not _merge_a_share(db, account_id):
                return jobs.cancel(db, JOB, account_id)
            _watch(db, account_id)


async def resume(job: Job) -> None:
    while await job.step(_merge_a_share, job.account_id):
        pass
    await job.step(job.finish)


def wake(db: Db, companion: Companion) -> None:
    """Queue the work that waited while it could not be seen."""
    account_id = companion.account_id
    trash.empty_later(db, account_id)
    jobs.reschedule(db, trash.JOB, account_id, db.now)  # its trash may be older than any here
    for each in reminders.where(db, reminder_rows.c.companion_id == companion.id, reminders.OPEN):
        settling_reminders.queue(db, each)
    jobs.enqueue(db, CHECK_IN_JOB, account_id, companion.id, db.now)
    for kind in ("companion", "history", "memory", "look"):
        events.publish(db, account_id, kind, companion.id)


def _watch(db: Db, account_id: int) -> None:
    jobs.put(db, JOB, account_id, account_id, db.now + _TAKEN_OVER_AFTER)


def _merge_a_share(db: Db, account_id: int) -> bool:
    """False when nothing is left."""
    own = select(merges).join(companion_rows).where(companion_rows.c.account_id == account_id)
    if not (merge := db.execute(own.limit(1)).first()):
        return False
    unseen, target = companions.get(db, merge.companion_id), companions.find(db, merge.joins)
    if target and target.trashed_at != ERASED:
        if any(move(db, unseen, target) for move in (_tombstones, _things, _reminders, _replies)):
            return True
        core_memory.rewrite(db, target.id)
        wake(db, target)
    db.execute(delete(merges).where(merges.c.companion_id == unseen.id))
    leaving.remove_companion(db, unseen, erase=True)
    return True


def _tombstones(db: Db, unseen: Companion, target: Companion) -> bool:
    for kind in tombstones.OF_COMPANION.values():
        table, own = kind.erased, kind.erased.c.companion_id == unseen.id
        if ids := db.scalars(select(table.c.id).where(own).limit(PAGE)).all():
            kind.add(db, target.id, ids)
            db.execute(delete(table).where(own, table.c.id.in_(ids)))
            return True
    return False


def _things(db: Db, unseen: Companion, target: Companion) -> bool:
    """By bucket, so that the facts of one time line come together."""
    own = thing_rows.c.companion_id == unseen.id
    first = select(thing_rows.c.bucket).where(own).order_by(thing_rows.c.bucket).limit(AT_ONCE)
    if not (some := things.in_buckets(db, unseen.id, db.scalars(first).all())):
        return False
    seqs = [each.seq for each in some]
    moved = {"companion_id": target.id, "subject_bucket": None}
    db.execute(update(thing_rows).where(thing_rows.c.seq.in_(seqs)).values(moved))
    db.execute(update(changes).where(changes.c.thing_seq.in_(seqs)).values(companion_id=target.id))
    for each in some:
        keeping.use_version(db, target, each.seq, each.kind, each.version, each.content)
    settling.settle(db, target, seqs)
    indexing.add(db, target, *things.by_seq(db, seqs).values())
    return True


def _reminders(db: Db, unseen: Companion, target: Companion) -> bool:
    some = select(reminder_rows.c.seq).where(reminder_rows.c.companion_id == unseen.id).limit(PAGE)
    moving = update(reminder_rows).where(reminder_rows.c.seq.in_(some))
    return bool(db.execute(moving.values(companion_id=target.id)).rowcount)


def _replies(db: Db, unseen: Companion, target: Companion) -> bool:
    some = select(replies.c.id).where(replies.c.companion_id == unseen.id).limit(2 * PAGE)
    moving = update(replies).where(replies.c.id.in_(some))
    return bool(db.execute(moving.values(companion_id=target.id, merged=True)).rowcount)
