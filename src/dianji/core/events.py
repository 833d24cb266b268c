"""An account's numbered news, kept so that a device can resume. Events hold ids, never text."""

from dataclasses import dataclass

from sqlalchemy import bindparam, delete, func, insert, select

from dianji.core.database import Db
from dianji.core.tables import events

KEPT = 1000

_LATEST = select(func.coalesce(func.max(events.c.number), 0)).where(
    events.c.account_id == bindparam("account")
)
_PUBLISH = (
    insert(events)
    .values(account_id=bindparam("account"), number=_LATEST.scalar_subquery() + 1)
    .returning(events.c.number)
)


@dataclass(frozen=True)
class Event:
    number: int
    kind: str
    companion_id: int
    subject: int


def topic(account_id: int) -> str:
    return f"account:{account_id}"


def publish(
    db: Db, account_id: int, kind: str, companion_id: int | None, subject: int | None = None
) -> int:
    """Call under the account's lock, which makes events commit in the order of their numbers."""
    event = {"account": account_id, "kind": kind, "companion_id": companion_id, "subject": subject}
    number = db.execute(_PUBLISH, event).scalar_one()
    if number % 100 == 0:
        db.execute(
            delete(events).where(
                events.c.account_id == account_id, events.c.number <= number - KEPT
            )
        )
    db.signal(topic(account_id))
    return int(number)


def publish_again(db: Db, account_id: int, kind: str, subject: int) -> None:
    """For what comes every second. It takes the place of the last event, if that said the same."""
    last = events.c.number == publish(db, account_id, kind, None, subject) - 1
    same = events.c.kind == kind, events.c.subject == subject
    db.execute(delete(events).where(events.c.account_id == account_id, last, *same))


def latest(db: Db, account_id: int) -> int:
    return int(db.execute(_LATEST, {"account": account_id}).scalar_one())


def after(db: Db, account_id: int, number: int) -> list[Event]:
    rows = db.execute(
        select(events.c.number, events.c.kind, events.c.companion_id, events.c.subject)
        .where(events.c.account_id == account_id, events.c.number > number)
        .order_by(events.c.number)
    )
    return [Event(*row) for row in rows]
