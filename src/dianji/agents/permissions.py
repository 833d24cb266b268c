"""Answering and closing a run's permission requests. Writes need the account's lock."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, and_, select, update

from dianji.agents import runs, threads
from dianji.agents.happenings import Outcome, PermissionOption, RunPermission, RunPermissionClosed
from dianji.agents.runs import Run
from dianji.agents.schemas import ThreadChange
from dianji.agents.tables import run_events
from dianji.core.database import Db
from dianji.core.errors import Conflict, Invalid, NotFound

_IS_OPEN = run_events.c.open_until.is_not(None)


def answer(db: Db, run: Run, number: int, option_id: str) -> None:
    found = runs.events_of(db, [run.seq], run_events.c.number == number)[run.seq]
    if not (found and isinstance(asked := found[0].what, RunPermission)):
        raise NotFound("permission_not_found", "The run has no such permission request.")
    option = next((each for each in asked.options if each.id == option_id), None)
    if option is None:
        raise Invalid("invalid", f"option: one of {', '.join(each.id for each in asked.options)}")
    if db.now > asked.expires_at or not close(db, run, number, "chosen", option):
        detail = "This request has been answered, has expired, or its run has ended."
        raise Conflict("permission_closed", detail)
    is_for_good = asked.source == "dianji" and option.kind == "allow_always"
    if is_for_good and (thread := threads.find(db, run.thread_seq)):
        threads.change(db, thread, ThreadChange(writes="allow"))


def close(
    db: Db, run: Run, number: int, outcome: Outcome, option: PermissionOption | None = None
) -> bool:
    """False if it was closed before."""
    closing = update(run_events).where(_named(run, number), _IS_OPEN)
    if not db.execute(closing.values(open_until=None, chosen=option and option.id)).rowcount:
        return False
    runs.add(db, run, RunPermissionClosed(permission=number, outcome=outcome, option=option))
    db.signal(runs.topic(run))
    return True


def cancel_all(db: Db, run: Run) -> None:
    own = select(run_events.c.number).where(run_events.c.run_seq == run.seq, _IS_OPEN)
    for number in sorted(db.scalars(own)):
        close(db, run, number, "cancelled")


def is_open(db: Db, run: Run, number: int) -> bool:
    return bool(db.scalar(select(_IS_OPEN).where(_named(run, number))))


def conclude(db: Db, run: Run, number: int, outcome: Outcome) -> str | None:
    """Close it, unless it is closed. The id of the option that was chosen, if one was."""
    close(db, run, number, outcome)
    chosen: str | None = db.scalar(select(run_events.c.chosen).where(_named(run, number)))
    return chosen


def asking(db: Db, seqs: Collection[int]) -> set[int]:
    """Those of these runs that wait for an answer."""
    own = select(run_events.c.run_seq).where(run_events.c.run_seq.in_(seqs), _IS_OPEN)
    return set(db.scalars(own))


def _named(run: Run, number: int) -> ColumnElement[bool]:
    return and_(run_events.c.run_seq == run.seq, run_events.c.number == number)
