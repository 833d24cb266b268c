"""Taking a reply's bubbles back, with what their markers did. Writes need the account's lock."""

from collections.abc import Collection
from datetime import datetime

from dianji.chat import answering, removing
from dianji.companions.companions import Companion
from dianji.core import jobs
from dianji.core.database import Db
from dianji.memory import removing as removing_things
from dianji.memory import settling, things
from dianji.reminders import reminders
from dianji.reminders import removing as removing_reminders
from dianji.reminders import settling as settling_reminders
from dianji.replies import replies
from dianji.replies.replies import Reply


def hide(db: Db, companion: Companion, reply: Reply) -> Collection[int]:
    """They stay, as a version that is not chosen."""
    seqs = answering.withdraw(db, companion, reply.id)
    settling.after_messages(db, companion, seqs)
    settling_reminders.after_messages(db, seqs)
    return seqs


def discard(db: Db, companion: Companion, reply: Reply) -> None:
    if seqs := hide(db, companion, reply):
        removing_things.erase(db, companion, things.on_messages(db, seqs))
        removing_reminders.with_messages(db, seqs)
        removing.discard(db, companion, seqs)


def start_over_if_seen(
    db: Db,
    companion: Companion,
    message_seqs: Collection[int],
    thing_seqs: Collection[int],
    reminder_seqs: Collection[int] = (),
    page_seqs: Collection[int] = (),
) -> None:
    """A reply under way must not go on from words that have just been trashed or erased."""
    if (message_seqs or thing_seqs or reminder_seqs or page_seqs) and (
        reply := _writing(db, companion)
    ):
        # Nothing is recorded while the prompt is being built, from what may be there still.
        held = replies.held(db, reply.id)
        resting = [each.seq for each in reminders.on_messages(db, message_seqs)]
        if held is None or held.has_any(
            message_seqs, thing_seqs, [*reminder_seqs, *resting], page_seqs
        ):
            _start_over(db, companion, reply)


def interrupt(db: Db, companion: Companion) -> int | None:
    """Start the reply under way over, whatever it has seen. Answers the id of the next to write."""
    if reply := _writing(db, companion):
        _start_over(db, companion, reply)
    return next((each.id for each in replies.current(db, companion.id) if each.is_open), None)


def put_off(db: Db, companion: Companion, reply_id: int, until: datetime) -> None:
    """If it still waits."""
    for reply in replies.current(db, companion.id):
        if (reply.id, reply.state) == (reply_id, "waiting"):
            replies.record(db, reply, due_at=until)
            jobs.reschedule(db, replies.JOB, reply.id, until)


def _writing(db: Db, companion: Companion) -> Reply | None:
    return next((r for r in replies.current(db, companion.id) if r.state == "writing"), None)


def _start_over(db: Db, companion: Companion, reply: Reply) -> None:
    discard(db, companion, reply)
    replies.move(db, companion, reply, "waiting", due_at=db.now)
    jobs.cancel(db, replies.JOB, reply.id)
    jobs.enqueue(db, replies.JOB, companion.account_id, reply.id, db.now)
