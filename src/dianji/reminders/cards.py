"""Where the chat shows a reminder. A card is a notice, and holds no words of its own."""

import secrets
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import bindparam, delete, insert, select

from dianji.chat import messages
from dianji.chat.tables import messages as message_rows
from dianji.chat.tables import texts
from dianji.core import events
from dianji.core.database import Db
from dianji.reminders import reminders
from dianji.reminders.reminders import Reminder
from dianji.reminders.schemas import ShownReminder
from dianji.reminders.tables import reminders as rows
from dianji.reminders.tables import showings

_SHOWN = (
    reminders.SELECT.add_columns(showings.c.message_seq, showings.c.late_for)
    .join(showings, showings.c.reminder_seq == rows.c.seq)
    .where(showings.c.message_seq.in_(bindparam("seqs")))
)


def add(db: Db, reminder: Reminder) -> None:
    card = insert(message_rows).values(
        companion_id=reminder.companion_id,
        id=secrets.token_hex(10),
        role="companion",
        kind="notice",
        at=messages.latest_time(db, reminder.companion_id),
    )
    seq = db.execute(card.returning(message_rows.c.seq)).scalar_one()
    db.execute(insert(texts).values(id=seq, content=""))
    attach(db, reminder, seq)
    events.publish(db, reminder.account_id, "notice", reminder.companion_id, seq)


def attach(db: Db, reminder: Reminder, message_seq: int, late_for: datetime | None = None) -> None:
    shown = {"message_seq": message_seq, "reminder_seq": reminder.seq, "late_for": late_for}
    db.execute(insert(showings), shown)


def remove(db: Db, reminder_seqs: Collection[int]) -> None:
    theirs = select(showings.c.message_seq).where(showings.c.reminder_seq.in_(reminder_seqs))
    is_card = message_rows.c.kind == "notice"
    db.execute(delete(message_rows).where(message_rows.c.seq.in_(theirs), is_card))


def of_messages(db: Db, seqs: Collection[int]) -> dict[int, ShownReminder]:
    found = db.execute(_SHOWN, {"seqs": list(seqs)}) if seqs else ()
    return {
        row.message_seq: ShownReminder(**dict(reminders.of_row(row).view()), late_for=row.late_for)
        for row in found
    }
