"""From what a caller names to the messages and things meant, in shares of one transaction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from dianji.chat import messages
from dianji.chat.tables import messages as message_rows
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.erasure.schemas import Selection
from dianji.memory import lines, references, things
from dianji.memory.tables import things as thing_rows

AT_ONCE = 200  # a live chat waits for at most one share


@dataclass(frozen=True)
class Picked:
    """By seq."""

    messages: Sequence[int] = ()
    things: Sequence[int] = ()

    def shares(self) -> Iterator["Picked"]:
        for start in range(0, len(self.messages), AT_ONCE):
            yield Picked(messages=self.messages[start : start + AT_ONCE])
        for start in range(0, len(self.things), AT_ONCE):
            yield Picked(things=self.things[start : start + AT_ONCE])


def pick(db: Db, companion: Companion, wanted: Selection, *, history: bool = False) -> Picked:
    """An id that has been erased counts as dealt with, so asking twice is safe."""
    seqs = messages.seqs_by_id(db, companion.id, wanted.messages)
    missing = set(wanted.messages) - set(seqs)
    erased = messages.erased_ids(db, companion.id, missing)
    named = references.all_of([id for id in wanted.messages if id not in erased], seqs, "message")
    if wanted.since and wanted.until:
        named += db.scalars(
            select(message_rows.c.seq).where(
                message_rows.c.companion_id == companion.id,
                message_rows.c.at.between(wanted.since, wanted.until),
            )
        )
    found = things.by_id(db, companion.id, wanted.things)
    remembered = references.all_of(wanted.things, found, "remembered thing")
    with_kin = lines.with_kin(db, companion, remembered, history=history)
    return Picked(sorted(set(named)), [each.seq for each in with_kin])


def in_trash(db: Db, companion_id: int, until: datetime, limit: int | None = None) -> Picked:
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
