"""Which messages await a reply, and which belong to one. Writes need the account's lock."""

from itertools import takewhile

from sqlalchemy import ColumnElement, and_, delete, func, select, update

from dianji.chat.messages import IN_VIEW, NEWEST_FIRST, OWN, Message, latest_time, selecting
from dianji.chat.tables import AWAITS, messages
from dianji.companions.companions import Companion
from dianji.core import events
from dianji.core.database import Db
from dianji.index import store

LONGEST_BURST = 30

_AWAITING = selecting().where(OWN, AWAITS, IN_VIEW).order_by(*NEWEST_FIRST).limit(LONGEST_BURST)


def awaiting(db: Db, companion_id: int) -> list[Message]:
    """The latest that await a reply, oldest first."""
    rows = db.execute(_AWAITING, {"companion": companion_id}).all()
    return [Message(*row) for row in reversed(rows)]


def await_unanswered(db: Db, companion_id: int) -> bool:
    """Make what was sent since the last answered message await a reply. False if all did."""
    latest = db.execute(
        select(*messages.c["seq", "role", "reply_id", "awaits_reply", "batch"])
        .where(OWN, IN_VIEW, messages.c.at <= latest_time(db, companion_id))
        .order_by(*NEWEST_FIRST)
        .limit(LONGEST_BURST),
        {"companion": companion_id},
    ).all()
    sent = (row for row in latest if row.role == "user" and row.batch is None)
    unanswered = takewhile(lambda row: row.reply_id is None, sent)
    seqs = [row.seq for row in unanswered if not row.awaits_reply]
    db.execute(update(messages).where(messages.c.seq.in_(seqs)).values(awaits_reply=True))
    return bool(seqs)


def mark_answered(db: Db, companion_id: int, reply_id: int, up_to: int) -> None:
    answered = update(messages).where(OWN, AWAITS, messages.c.seq <= up_to)
    db.execute(
        answered.values(awaits_reply=False, reply_id=reply_id),
        {"companion": companion_id},
    )


def _bubbles(reply_id: int) -> ColumnElement[bool]:
    return and_(messages.c.reply_id == reply_id, messages.c.role == "companion", messages.c.chosen)


def bubble_count(db: Db, reply_id: int) -> int:
    return db.execute(select(func.count()).where(_bubbles(reply_id))).scalar_one()


def withdraw(db: Db, companion: Companion, reply_id: int, *, keep_hidden: bool) -> None:
    """Take a reply's bubbles out of the chat and the index; what it answered awaits one again."""
    removal = update(messages).values(chosen=False) if keep_hidden else delete(messages)
    seqs = db.scalars(removal.where(_bubbles(reply_id)).returning(messages.c.seq)).all()
    store.remove(db, companion.id, seqs)
    answered = (messages.c.reply_id == reply_id, messages.c.role == "user")
    db.execute(update(messages).where(*answered).values(awaits_reply=True, reply_id=None))
    if seqs:
        events.publish(db, companion.account_id, "withdrawn", companion.id, reply_id)
