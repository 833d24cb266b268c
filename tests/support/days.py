"""Lets days pass on a server's clock, stopping for each job on the way."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select

from dianji.core import jobs
from dianji.core.tables import jobs as job_rows
from tests.support.phone import eventually

_FIRST = select(func.min(job_rows.c.due_at), func.count(job_rows.c.lease)).where(
    job_rows.c.kind.in_(["check_in", "reply", "remind"])
)


def next_job(server):
    """When it is due, once none is due or running any more."""

    def at_rest():
        with server.database.read() as db:
            due_at, running = db.execute(_FIRST).one()
        due_at = due_at or datetime.max.replace(tzinfo=UTC)
        return not running and due_at > db.now and due_at

    server.database.signals.send(jobs.TOPIC)
    return eventually(at_rest)


def pass_until(server, end):
    end = datetime.fromisoformat(end) if isinstance(end, str) else end
    while (due_at := next_job(server)) <= end:
        server.clock.set(due_at.isoformat())
    server.clock.set(max(end, server.clock.now()).isoformat())


def let_pass(server, **span):
    pass_until(server, server.clock.now() + timedelta(**span))
