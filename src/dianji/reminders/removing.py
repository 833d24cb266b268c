"""Erasing reminders, alone or with their sources. Writes need the account's lock."""

from collections.abc import Collection

from sqlalchemy import delete, select

from dianji.chat.tables import messages
from dianji.core import events, jobs, tombstones
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.recall.terms import fold
from dianji.reminders import cards, reminders, settling
from dianji.reminders.reminders import Reminder
from dianji.reminders.tables import plans, reminder_tombstones, sources
from dianji.reminders.tables import reminders as rows


def going_with(db: Db, message_seqs: Collection[int]) -> list[int]:
    """Those that rest on these messages. A change by a reply that is not chosen does not count."""
    if not message_seqs:
        return []
    marker = sources.alias()
    is_unchosen = (
        select(marker)
        .join(messages)
        .where(marker.c.plan == plans.c.number, marker.c.marked, ~messages.c.chosen)
        .exists()
    )
    earlier = plans.alias()
    is_change = (
        select(earlier)
        .where(earlier.c.reminder_seq == plans.c.reminder_seq, earlier.c.number < plans.c.number)
        .exists()
    )
    theirs = select(plans.c.reminder_seq).join(sources).distinct()
    resting = theirs.where(sources.c.message_seq.in_(message_seqs), ~(is_unchosen & is_change))
    return list(db.scalars(resting))


def with_messages(db: Db, message_seqs: Collection[int]) -> None:
    """Call before messages are erased or rewritten."""
    if reminders.on_messages(db, message_seqs):
        erase(db, going_with(db, message_seqs))
        theirs = select(sources.c.plan).where(sources.c.message_seq.in_(message_seqs))
        db.execute(delete(plans).where(plans.c.number.in_(theirs)))


def erase(db: Db, seqs: Collection[int]) -> None:
    if not (going := reminders.by_seq(db, seqs)):
        return
    cards.remove(db, seqs)
    tombstones.leave(db, reminder_tombstones, rows, rows.c.seq.in_(seqs))
    db.execute(delete(rows).where(rows.c.seq.in_(seqs)))
    scrub_afterwards(db)
    for each in going:
        jobs.cancel(db, settling.JOB, each.seq)
    for account_id, companion_id in {(each.account_id, each.companion_id) for each in going}:
        events.publish(db, account_id, "history", companion_id)


def holding(db: Db, companion_id: int, words: Collection[str]) -> list[Reminder]:
    """In whatever state. `words` are folded."""
    own = reminders.where(db, rows.c.companion_id == companion_id)
    return [each for each in own if all(map(fold(each.text).__contains__, words))]
