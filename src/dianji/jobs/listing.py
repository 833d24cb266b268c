"""An account's work in one order: failed, running, waiting, and within each the earliest first."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, get_args

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Row,
    Select,
    String,
    Subquery,
    case,
    cast,
    exists,
    false,
    func,
    literal,
    null,
    or_,
    select,
    true,
    tuple_,
    union_all,
)

from dianji.accounts.accounts import Account
from dianji.companions.tables import companions
from dianji.core.clock import from_microseconds
from dianji.core.database import Db
from dianji.core.errors import NotFound
from dianji.core.tables import jobs
from dianji.jobs.kinds import KINDS
from dianji.jobs.schemas import JobFilter, State
from dianji.jobs.work import Work

STATES: tuple[State, ...] = get_args(State)
FAILED, RUNNING, WAITING = range(3)


def page(
    db: Db, account: Account, wanted: JobFilter, hidden: Collection[str]
) -> tuple[list[Work], str | None]:
    work = _all(account.id, db.now)
    order = work.c["rank", "at", "kind", "subject"]
    query = _shown(work).where(work.c.kind.not_in(hidden)).order_by(*order)
    if wanted.state:
        query = query.where(work.c.rank == STATES.index(wanted.state))
    if wanted.cursor:
        rank, at, kind, subject = wanted.cursor.split(".")
        after = tuple_(*map(literal, (int(rank), int(at), kind, int(subject))))
        query = query.where(tuple_(*order) > after)
    rows = db.execute(query.limit(wanted.limit + 1)).all()
    last = rows[wanted.limit - 1] if len(rows) > wanted.limit else None
    following = f"{last.rank}.{last.at}.{last.kind}.{last.subject}" if last else None
    return [_work(db, account, row) for row in rows[: wanted.limit]], following


def named(db: Db, account: Account, id: str) -> Work:
    kind, _, subject = id.rpartition("-")
    work, row = _all(account.id, db.now), None
    if kind.isidentifier() and subject.isdecimal() and len(subject) < 19:
        this = work.c.kind == kind, work.c.subject == int(subject)
        row = db.execute(_shown(work).where(*this)).first()
    if row is None:
        raise NotFound("job_not_found", "There is no such job. It may have ended meanwhile.")
    return _work(db, account, row)


def _all(account_id: int, now: datetime) -> Subquery:
    # A lease that has run out was a stopped server's. Only a failure puts back its attempts.
    rank = case(
        (jobs.c.lease.is_not(None), case((jobs.c.due_at > now, RUNNING), else_=WAITING)),
        (jobs.c.attempts > 0, FAILED),
        else_=WAITING,
    )
    whose = {name: kind.companion for name, kind in KINDS.items() if kind.companion is not None}
    queued = select(
        rank.label("rank"),
        _number(jobs.c.due_at).label("at"),
        *jobs.c["kind", "subject"],
        case(whose, value=jobs.c.kind).label("companion_id"),
        true().label("is_queued"),
        *jobs.c["attempts", "step"],
    ).where(jobs.c.account_id == account_id)
    given_up = (
        _given_up(name, kind.given_up.where(companions.c.account_id == account_id).subquery())
        for name, kind in KINDS.items()
        if kind.given_up is not None
    )
    return union_all(queued, *given_up).subquery()


def _given_up(kind: str, failures: Subquery) -> Select[*tuple[Any, ...]]:
    columns: list[ColumnElement[Any]] = [
        literal(FAILED),
        _number(failures.c.at),
        literal(kind),
        *failures.c["subject", "companion_id"],
        false(),
        literal(1),
        cast(null(), String),
    ]
    is_queued = exists().where(jobs.c.kind == kind, jobs.c.subject == failures.c.subject)
    return select(*columns).where(~is_queued)


def _number(moment: ColumnElement[Any]) -> ColumnElement[int]:
    return func.coalesce(cast(moment, BigInteger), 0)


def _shown(work: Subquery) -> Select[*tuple[Any, ...]]:
    """Not what is left over from a companion that has gone, which ends by itself."""
    whose = work.c.companion_id
    is_here = exists().where(companions.c.id == whose, companions.c.trashed_at.is_(None))
    of_one = [name for name, kind in KINDS.items() if kind.companion is not None]
    return select(work).where(or_(work.c.kind.not_in(of_one), is_here))


def _work(db: Db, account: Account, row: Row[*tuple[Any, ...]]) -> Work:
    rank, at, kind, subject, companion_id, is_queued, attempts, step = row
    moment = from_microseconds(at) if at else None
    standing = STATES[rank], bool(is_queued), moment, attempts, step
    return Work(db, account, kind, subject, companion_id, *standing)
