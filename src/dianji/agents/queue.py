"""A thread's runs take turns. Each open run has a job. Writes need the account's lock."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import exists, func, insert, select

from dianji.accounts.accounts import Account
from dianji.agents import limits, permissions, runs, threads
from dianji.agents.happenings import Ending, RunEnded
from dianji.agents.runs import IS_OPEN, Run
from dianji.agents.schemas import NewRun, ThreadChange
from dianji.agents.tables import requests
from dianji.agents.tables import runs as rows
from dianji.agents.threads import Thread
from dianji.agents.words import notice
from dianji.core import jobs
from dianji.core.database import Db
from dianji.core.errors import Conflict, OverLimit
from dianji.core.schemas import Notice
from dianji.core.tables import jobs as job_rows

JOB = "agent_run"
# A run that waits its turn is woken by the one before it. This is for when it has been erased.
LOOK_AGAIN = timedelta(minutes=1)


def add(db: Db, account: Account, thread: Thread, wanted: NewRun) -> tuple[Run, bool]:
    """The run, and whether it is new."""
    own = rows.c.account_id == account.id
    if wanted.id and (known := runs.where(db, own, rows.c.id == wanted.id)):
        if known[0].thread_seq != thread.seq:
            raise Conflict("id_taken", "A run of another thread has this id.")
        return known[0], False
    if db.execute(select(func.count()).where(own, IS_OPEN)).scalar_one() >= limits.QUEUED_RUNS:
        full = notice("queue_full", account.language, most=limits.QUEUED_RUNS)
        raise OverLimit(full.code, full.detail, seconds=10)
    id = wanted.id or threads.new_id()
    row = {"account_id": account.id, "thread_seq": thread.seq, "id": id, "created_at": db.now}
    db.execute(insert(rows), row | {"state": "queued", "last_event": 0})
    run = runs.get(db, account.id, id)
    db.execute(insert(requests), {"id": run.seq, "content": wanted.model_dump_json()})
    threads.put(db, thread, updated_at=db.now)
    title = None if thread.title else " ".join(wanted.text.split())[: limits.TITLE_CHARACTERS]
    threads.change(db, thread, ThreadChange(title=title))
    jobs.enqueue(db, JOB, account.id, run.seq, db.now)
    runs.announce(db, run)
    return run, True


def first(db: Db, thread_seq: int) -> int | None:
    """The seq of the run whose turn it is."""
    seq: int | None = db.scalar(
        select(func.min(rows.c.seq)).where(rows.c.thread_seq == thread_seq, IS_OPEN)
    )
    return seq


def end(db: Db, run: Run, state: Ending, reason: Notice | None) -> None:
    permissions.cancel_all(db, run)
    if runs.add(db, run, RunEnded(state=state, reason=reason)):
        runs.set_state(db, run, state)
    jobs.cancel(db, JOB, run.seq)
    if following := first(db, run.thread_seq):
        jobs.reschedule(db, JOB, following, db.now)


def abort(db: Db, account: Account, some: Sequence[Run]) -> None:
    """From this commit on, they change nothing. Whoever runs one then stops its agent."""
    for run in (each for each in some if each.state in runs.OPEN):
        if run.state == "queued" or not _is_held(db, run):
            end(db, run, "stopped", notice("aborted", account.language))
        else:
            permissions.cancel_all(db, run)
            runs.set_state(db, run, "stopping")


def _is_held(db: Db, run: Run) -> bool:
    job = job_rows.c
    held = job.kind == JOB, job.subject == run.seq, job.lease.is_not(None), job.due_at > db.now
    return bool(db.scalar(select(exists().where(*held))))
