"""Removes what a batch brought to one companion, a share at a time. Needs the account's lock."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Row, delete, select, update

from dianji.agents import sights
from dianji.chat.tables import messages
from dianji.companions import companions
from dianji.companions.companions import ARRIVING, Companion
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.erasure import erasing, leaving, shares
from dianji.erasure.selecting import Picked
from dianji.index import staging
from dianji.memory import settling
from dianji.memory.tables import sources, things
from dianji.reminders import removing as removing_reminders
from dianji.tools import audit
from dianji.transfer.export.tombstones import REMINDERS, THINGS, Kind
from dianji.transfer.tables import parts

MESSAGES_AT_ONCE = 300

Found = Row[*tuple[Any, ...]]


def remove_some(db: Db, batch: Found, part: Found) -> None:
    """The part's row goes last."""
    companion = companions.get(db, part.companion_id)
    this = (parts.c.batch == part.batch, parts.c.companion_id == companion.id)
    if part.is_new and batch.kind == "export":
        leaving.remove_companion(db, companion, erase=True)  # nobody has seen it yet
    elif last_seq := _remove_share(db, companion, batch, part):
        db.execute(update(parts).where(*this).values(last_seq=last_seq - 1))
        return
    elif part.is_new and (companion.trashed_at == ARRIVING or _is_blank(db, companion)):
        leaving.remove_companion(db, companion, erase=True)
    db.execute(delete(parts).where(*this))


def _remove_share(db: Db, companion: Companion, batch: Found, part: Found) -> int | None:
    """What memory learnt goes first. Answers the lowest seq that is dealt with, or None if done."""
    first, last = part.after_seq + 1, part.last_seq
    its_batch = select(messages.c.batch).where(messages.c.seq == sources.c.message_seq)
    its_owner = select(things.c.companion_id).where(things.c.seq == sources.c.thing_seq)
    learnt = db.scalars(
        select(sources.c.thing_seq)
        .where(sources.c.message_seq.between(first, last), its_batch.scalar_subquery() == batch.id)
        .where(its_owner.scalar_subquery() == companion.id)  # not those that an export has staged
        .limit(shares.AT_ONCE)
    ).all()
    if learnt:
        going = settling.with_dependants(db, learnt)
        with _without_tombstones(db, THINGS, companion, going):
            erasing.erase_share(db, companion, Picked(things=list(going)))
        return int(last + 1)
    rows = db.execute(
        select(*messages.c["seq", "companion_id", "batch"])
        .where(messages.c.seq.between(first, last))
        .order_by(messages.c.seq.desc())
        .limit(MESSAGES_AT_ONCE)
    ).all()
    seqs = [seq for seq, *whose in rows if whose == [companion.id, batch.id]]
    staging.remove(db, companion.id, batch.number, seqs)
    with _without_tombstones(db, REMINDERS, companion, removing_reminders.going_with(db, seqs)):
        removing_reminders.with_messages(db, seqs)
    sights.erase_with(db, companion.account_id, messages=seqs)
    db.execute(delete(messages).where(messages.c.seq.in_(seqs)))
    audit.erase_texts(db, companion.account_id)
    scrub_afterwards(db)
    return rows[-1].seq if rows else None


@contextmanager
def _without_tombstones(
    db: Db, kind: Kind, companion: Companion, seqs: Collection[int]
) -> Iterator[None]:
    """So that an export can bring back what goes here."""
    ids = db.scalars(select(kind.living.c.id).where(kind.living.c.seq.in_(seqs))).all()
    yield
    left = delete(kind.erased).filter_by(companion_id=companion.id)
    db.execute(left.where(kind.erased.c.id.in_(ids)))


def _is_blank(db: Db, companion: Companion) -> bool:
    """Whether the user has left it as the import made it."""
    written = companion.persona or companion.about_me or companion.lore_entries
    return not written and not any(
        db.scalar(select(table.c.seq).where(table.c.companion_id == companion.id).limit(1))
        for table in (messages, things)
    )
