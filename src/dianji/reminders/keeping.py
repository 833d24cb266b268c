"""Setting a reminder, and changing it from the chat. Writes need the account's lock."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, insert, update

from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.core.errors import Invalid
from dianji.reminders import cards, reminders, settling
from dianji.reminders.reminders import Reminder
from dianji.reminders.schedules import Timing
from dianji.reminders.tables import editions, plans, sources, texts
from dianji.reminders.tables import reminders as rows

MOST_OPEN = 200  # for each account
SLACK = timedelta(minutes=1)  # for a script that posts "now"


@dataclass(frozen=True)
class Origin:
    """The messages that a plan comes from, and the bubble if its marker made it."""

    messages: Collection[int] = ()
    bubble: int | None = None


def create(db: Db, companion: Companion, text: str, timing: Timing, origin: Origin) -> Reminder:
    check_ahead(db, timing.at)
    check_room(db, companion.account_id)
    reminder = put(db, companion, secrets.token_hex(8), text, timing, origin)
    cards.add(db, reminder)
    return reminder


def put(
    db: Db, companion: Companion, id: str, text: str, timing: Timing, origin: Origin
) -> Reminder:
    """With no checks and no card."""
    times = dict.fromkeys(("created_at", "changed_at", "at"), db.now)
    added = insert(rows).values(companion_id=companion.id, id=id, state="waiting", plan=0, **times)
    seq = db.execute(added.returning(rows.c.seq)).scalar_one()
    plan = _add_plan(db, seq, timing, origin, cancels=False)
    db.execute(update(rows).where(rows.c.seq == seq).values(plan=plan))
    write(db, seq, text)
    return settling.settle(db, *reminders.by_seq(db, [seq]))


def replan(db: Db, reminder: Reminder, timing: Timing | None, origin: Origin) -> Reminder:
    """Move it, or with no timing cancel it, and say so with a card."""
    if timing:
        check_ahead(db, timing.due_at or timing.at)
        if reminder.state != "waiting":
            check_room(db, reminder.account_id)
    _add_plan(db, reminder.seq, timing or reminder.timing, origin, cancels=timing is None)
    settling.touch(db, reminder)
    reminder = settling.settle(db, reminder)
    cards.add(db, reminder)
    return reminder


def reword(db: Db, reminder: Reminder, text: str) -> None:
    """The old words are erased."""
    db.execute(delete(editions).where(editions.c.reminder_seq == reminder.seq))
    scrub_afterwards(db)
    if text:
        write(db, reminder.seq, text)


def check_ahead(db: Db, at: datetime) -> None:
    if at < db.now - SLACK:
        detail = f"That time has passed: it is now {db.now.isoformat(timespec='seconds')}."
        raise Invalid("in_the_past", detail)


def check_room(db: Db, account_id: int) -> None:
    if reminders.count_open(db, account_id) >= MOST_OPEN:
        detail = f"An account can have {MOST_OPEN} reminders waiting. Cancel one first."
        raise Invalid("too_many_reminders", detail)


def _add_plan(db: Db, seq: int, timing: Timing, origin: Origin, *, cancels: bool) -> int:
    values = {"reminder_seq": seq, "timing": timing.model_dump(mode="json"), "cancels": cancels}
    plan: int = db.execute(insert(plans).returning(plans.c.number), values).scalar_one()
    if seqs := {*origin.messages, *filter(None, [origin.bubble])}:
        marked = [{"plan": plan, "message_seq": s, "marked": s == origin.bubble} for s in seqs]
        db.execute(insert(sources), marked)
    return plan


def write(db: Db, seq: int, text: str) -> None:
    edition = insert(editions).values(reminder_seq=seq).returning(editions.c.number)
    db.execute(insert(texts).values(id=db.scalar(edition), content=text))
