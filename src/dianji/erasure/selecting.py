"""From what a caller names to the messages and things meant."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import select

from dianji.chat import messages
from dianji.chat.hiding import SHOWN
from dianji.chat.tables import messages as message_rows
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.erasure.schemas import Selection
from dianji.memory import lines, references, things
from dianji.memory.tables import things as thing_rows
from dianji.reminders import reminders
from dianji.reminders.tables import reminders as reminder_rows

_END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Picked:
    """By seq."""

    messages: Sequence[int] = ()
    things: Sequence[int] = ()
    reminders: Sequence[int] = ()

    def __len__(self) -> int:
        return len(self.messages) + len(self.things) + len(self.reminders)


def pick(
    db: Db,
    companion: Companion,
    wanted: Selection,
    *,
    history: bool = False,
    reminder_ids: Sequence[str] = (),
    restoring: bool = False,
) -> Picked:
    """An id that has been erased counts as dealt with, so asking twice is safe."""
    seqs = messages.seqs_by_id(db, companion.id, wanted.messages)
    missing = set(wanted.messages) - set(seqs)
    erased = messages.erased_ids(db, companion.id, missing)
    named = references.all_of([id for id in wanted.messages if id not in erased], seqs, "message")
    if named:  # a card goes only with its reminder
        named = list(
            db.scalars(
                select(message_rows.c.seq).where(message_rows.c.seq.in_(named), messages.IS_SAID)
            )
        )
    if wanted.since and wanted.until:
        named += db.scalars(
            select(message_rows.c.seq).where(
                message_rows.c.companion_id == companion.id,
                messages.IS_SAID,
                message_rows.c.at.between(wanted.since, wanted.until),
                SHOWN,
            )
        )
    found = things.by_id(db, companion.id, wanted.things)
    remembered = references.all_of(wanted.things, found, "remembered thing")
    with_kin = lines.with_kin(db, companion, remembered, history=history)
    if restoring:  # the same value may also have been trashed on another occasion
        occasions = {each.trashed_at for each in remembered}
        with_kin = [each for each in with_kin if each.trashed_at in occasions]
    due = references.all_of(
        reminder_ids, reminders.by_id(db, companion.id, reminder_ids), "reminder"
    )
    return Picked(sorted(set(named)), [each.seq for each in with_kin], [each.seq for each in due])


def still_there(db: Db, share: Picked) -> Picked:
    """An earlier share, or another request, may have erased some."""
    found = (
        db.scalars(select(table.c.seq).where(table.c.seq.in_(seqs))).all() if seqs else ()
        for table, seqs in (
            (message_rows, share.messages),
            (thing_rows, share.things),
            (reminder_rows, share.reminders),
        )
    )
    return Picked(*found)


def in_trash(
    db: Db, companion_id: int, until: datetime = _END_OF_TIME, limit: int | None = None
) -> Picked:
    """What was trashed by then."""
    found = (
        db.scalars(
            select(table.c.seq)
            .where(table.c.companion_id == companion_id, table.c.trashed_at <= until)
            .limit(limit)
        ).all()
        for table in (message_rows, thing_rows)
    )
    return Picked(*found)
