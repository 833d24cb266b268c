"""The trash: out of every list and prompt, and restorable for 30 days."""

from datetime import timedelta

from sqlalchemy import Table, select, tuple_

from dianji.chat import messages, removing
from dianji.chat.messages import Position
from dianji.chat.schemas import MessageView
from dianji.chat.tables import messages as message_rows
from dianji.companions.companions import Companion
from dianji.core import jobs
from dianji.core.database import Database, Db
from dianji.core.schemas import Page
from dianji.core.words import Language
from dianji.erasure import shares
from dianji.erasure.schemas import Counts, Trashed
from dianji.erasure.selecting import Picked
from dianji.memory import core_memory, presenting, settling, things
from dianji.memory import removing as removing_things
from dianji.memory.schemas import Paging
from dianji.memory.tables import things as thing_rows
from dianji.reminders import settling as settling_reminders
from dianji.replies import withdrawing

KEPT = timedelta(days=30)
JOB = "empty_trash"


def move(database: Database, companion: Companion, picked: Picked, *, trashed: bool) -> Counts:
    """Into the trash, or out of it. The counts include what rests on them."""
    # One time for all, by which a restore knows the things that went together.
    at = database.clock.now() if trashed else None

    def move_share(db: Db, share: Picked) -> Counts:
        seqs = removing.set_trashed(db, companion, share.messages, trashed=trashed)
        resting = settling.with_dependants(db, [*share.things, *things.on_messages(db, seqs)])
        moved = set[int]()
        if resting:
            was_hidden = removing_things.hidden(db, resting)
            removing_things.set_trashed(db, companion, share.things, at)
            settling.settle(db, companion, resting)
            core_memory.rewrite(db, companion.id)
            moved = was_hidden ^ removing_things.hidden(db, resting)
        paused = settling_reminders.after_messages(db, seqs)
        if trashed:
            withdrawing.start_over_if_seen(db, companion, seqs, moved)
            empty_later(db, companion.account_id)
        return Counts(messages=len(seqs), things=len(moved), reminders=paused)

    return shares.each(database, companion, picked, move_share, hides=trashed)


def empty_later(db: Db, account_id: int) -> None:
    jobs.enqueue(db, JOB, account_id, account_id, db.now + KEPT)


def page(db: Db, language: Language, companion_id: int, paging: Paging) -> Page[Trashed]:
    """What was trashed last comes first."""
    places = [
        *_places(db, message_rows, 1, companion_id, paging),
        *_places(db, thing_rows, 0, companion_id, paging),
    ]
    places.sort(reverse=True)
    wanted = places[: paging.limit]
    said = messages.by_seq(db, [p.seq // 2 for p in wanted if p.seq % 2], hidden_too=True)
    known = things.by_seq(db, [p.seq // 2 for p in wanted if not p.seq % 2])
    views = presenting.by_version(db, language, list(known.values()))
    items = []
    for at, number in wanted:
        seq, is_message = divmod(number, 2)
        if is_message and seq in said:
            items.append(
                Trashed(erased_at=at + KEPT, message=MessageView.model_validate(said[seq]))
            )
        elif not is_message and seq in known and known[seq].version in views:
            items.append(Trashed(erased_at=at + KEPT, thing=views[known[seq].version]))
    return Page(items=items, next=str(wanted[-1]) if len(places) > len(wanted) else None)


def _places(db: Db, table: Table, odd: int, companion_id: int, paging: Paging) -> list[Position]:
    """Messages get odd numbers and things even ones, so that one cursor walks both."""
    at, seq = table.c.trashed_at, table.c.seq
    query = select(at, seq).where(table.c.companion_id == companion_id, at.is_not(None))
    if paging.cursor:
        last = Position.parse(paging.cursor)
        query = query.where(tuple_(at, seq) < (last.at, (last.seq - odd + 1) // 2))
    rows = db.execute(query.order_by(at.desc(), seq.desc()).limit(paging.limit + 1))
    return [Position(row.trashed_at, 2 * row.seq + odd) for row in rows]
