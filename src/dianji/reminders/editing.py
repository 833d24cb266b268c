"""What the user does to a reminder by hand. Writes need the account's lock."""

from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from sqlalchemy import delete, insert, select, update

from dianji.chat.tables import messages
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.errors import Conflict, Invalid
from dianji.reminders import keeping, reminders, removing, schedules, settling
from dianji.reminders.keeping import Origin
from dianji.reminders.reminders import Reminder
from dianji.reminders.schedules import WEEKDAYS, Schedule, Timing
from dianji.reminders.schemas import NewReminder, ReminderChange, Snooze
from dianji.reminders.tables import plans, sources


def add(db: Db, companion: Companion, new: NewReminder) -> Reminder:
    timing = _timing(new, Schedule(start=db.now), db.now, ZoneInfo(companion.time_zone))
    return keeping.create(db, companion, new.text, timing, Origin())


def change(db: Db, reminder: Reminder, wanted: ReminderChange) -> Reminder:
    """This also brings back one that was cancelled in the chat."""
    _check_usable(reminder)
    timing = reminder.timing
    if wanted.model_dump(exclude_none=True).keys() - {"text"}:
        as_shown = timing.schedule.model_copy(update={"start": reminder.view().start})
        timing = _timing(wanted, as_shown, db.now, reminder.zone)
        keeping.check_ahead(db, timing.at)
    if wanted.text and wanted.text != reminder.text:
        keeping.reword(db, reminder, wanted.text)
    return _adopt(db, reminder, timing)


def snooze(db: Db, reminder: Reminder, wanted: Snooze) -> Reminder:
    """Its own times until then are passed over."""
    _check_usable(reminder)
    since = db.now if reminder.delivered_at else max(db.now, reminder.at)
    until = wanted.until or since + timedelta(minutes=wanted.minutes)
    keeping.check_ahead(db, until)
    return _adopt(db, reminder, reminder.timing.model_copy(update={"snoozed_until": until}))


def cancel(db: Db, reminder: Reminder) -> None:
    """Its words are erased. One that is done goes altogether, with its cards."""
    if reminder.state == "done":
        removing.erase(db, [reminder.seq])
    else:
        keeping.reword(db, reminder, "")
        _adopt(db, replace(reminder, text=""), reminder.timing)


def cancel_job(db: Db, seq: int) -> None:
    """For the list of jobs, where a reminder goes by its seq."""
    if reminder := reminders.find(db, seq):
        cancel(db, reminder)


def _check_usable(reminder: Reminder) -> None:
    if reminder.state == "paused":
        detail = "The message that it came from is in the trash, or kept out of prompts."
        raise Conflict("reminder_paused", detail)
    if not reminder.text:
        raise Conflict("reminder_cancelled", "This reminder has been cancelled. Set a new one.")


def _adopt(db: Db, reminder: Reminder, timing: Timing) -> Reminder:
    """Make its plans one, which no choice among a reply's versions undoes any more."""
    if reminder.text and timing.due_at and reminder.state != "waiting":
        keeping.check_room(db, reminder.account_id)
    own = plans.c.reminder_seq == reminder.seq
    behind = select(sources.c.message_seq).join(plans).join(messages).where(own, ~sources.c.marked)
    seqs = set(db.scalars(behind.where(messages.c.chosen)))
    db.execute(delete(plans).where(own, plans.c.number != reminder.plan))
    db.execute(delete(sources).where(sources.c.plan == reminder.plan))
    if seqs:
        kept = [{"plan": reminder.plan, "message_seq": seq, "marked": False} for seq in seqs]
        db.execute(insert(sources), kept)
    db.execute(update(plans).where(own).values(cancels=False))
    settling.touch(db, reminder)
    return settling.retime(db, reminder, timing)


def _timing(wanted: ReminderChange, before: Schedule, now: datetime, zone: tzinfo) -> Timing:
    repeat, days = wanted.repeat or before.repeat, wanted.days
    if days and repeat != "weekly":
        raise Invalid("invalid", "days: only a weekly reminder has them")
    if repeat == "once" and (wanted.every or 1) > 1:
        raise Invalid("invalid", "every: only a repeating reminder has it")
    if repeat == "once" and wanted.at:
        return schedules.at_moment(wanted.at, zone)
    if repeat == "weekdays":
        repeat, days = "weekly", list(WEEKDAYS)
    kept = before if repeat == before.repeat else Schedule(start=before.start)
    start = wanted.local or (schedules.wall(wanted.at, zone) if wanted.at else before.start)
    if repeat == "once" and before.repeat != "once" and not wanted.local:
        start = schedules.by_clock(before, now, zone).local
    schedule = Schedule(
        start=start,
        repeat=repeat,
        every=wanted.every or kept.every,
        days=kept.days if days is None else tuple(days),
    )
    return schedules.by_clock(schedule, now - keeping.SLACK if wanted.at else now, zone)
