"""A companion's lore in the database. Writes need the account's lock."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, delete, func, insert, select

from dianji.companions.cards import Json, as_text
from dianji.companions.companions import Companion
from dianji.companions.tables import (
    lore_editions,
    lore_entries,
    lore_words,
    lorebook_words,
    lorebooks,
)
from dianji.core import events
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.core.errors import Invalid, NotFound

MOST_ENTRIES = 20_000

# "user" is also what an imported entry becomes once it is edited.
Origin = Literal["card", "book", "user"]


@dataclass(frozen=True)
class Stored:
    id: int
    fields: Json  # in a card's shape, with whatever else its file held
    origin: Origin = "user"
    fingerprint: str = ""  # of the entry as it was imported


def entries(db: Db, companion_id: int, *which: ColumnElement[bool]) -> dict[int, Stored]:
    """By seq, in the order in which they came."""
    rows = db.execute(
        select(lore_entries.c.seq, lore_entries.c.id, lore_words.c.content)
        .join_from(lore_entries, lore_editions)
        .join(lore_words, lore_words.c.id == lore_editions.c.number)
        .where(lore_entries.c.companion_id == companion_id, *which)
        .order_by(lore_entries.c.seq)
    ).all()
    return {seq: Stored(id, **json.loads(content)) for seq, id, content in rows}


def by_seq(db: Db, companion_id: int, some: Collection[int]) -> dict[int, Stored]:
    return entries(db, companion_id, lore_entries.c.seq.in_(some)) if some else {}


def seqs(db: Db, companion_id: int) -> Sequence[int]:
    return db.scalars(select(lore_entries.c.seq).filter_by(companion_id=companion_id)).all()


def named(db: Db, companion_id: int, id: int) -> tuple[int, Stored]:
    for found in entries(db, companion_id, lore_entries.c.id == id).items():
        return found
    raise NotFound("lore_not_found", f"There is no lore entry with the id {id}.")


def next_id(db: Db, companion_id: int) -> int:
    last = select(func.max(lore_entries.c.id)).where(lore_entries.c.companion_id == companion_id)
    highest: int | None = db.scalar(last)
    return 0 if highest is None else highest + 1


def book(db: Db, companion_id: int) -> Json | None:
    """Its fields but for the entries. None if the companion has never had lore."""
    content = db.scalar(
        select(lorebook_words.c.content)
        .join(lorebooks, lorebooks.c.number == lorebook_words.c.id)
        .where(lorebooks.c.companion_id == companion_id)
    )
    return json.loads(content) if content else None


def check_room(count: int) -> None:
    if count > MOST_ENTRIES:
        raise Invalid("too_much_lore", f"A companion can hold {MOST_ENTRIES:,} lore entries.")


def write(
    db: Db,
    companion: Companion,
    *,
    fields: Json | None = None,
    removed: Collection[int] = (),
    replaced: dict[int, Stored] | None = None,
    added: Sequence[Stored] = (),
) -> None:
    """`fields` are the book's. Entries go by seq, and what is removed or replaced is erased."""
    written = dict(replaced or {})
    db.execute(delete(lore_entries).where(lore_entries.c.seq.in_(removed)))
    db.execute(delete(lore_editions).where(lore_editions.c.entry_seq.in_(written)))
    if added:
        rows = [{"companion_id": companion.id, "id": each.id} for each in added]
        made = db.execute(insert(lore_entries).returning(*lore_entries.c["id", "seq"]), rows)
        by_id = {each.id: each for each in added}
        written |= {row.seq: by_id[row.id] for row in made}
    if written:
        editions = db.execute(
            insert(lore_editions).returning(*lore_editions.c["number", "entry_seq"]),
            [{"entry_seq": seq} for seq in written],
        )
        # In the order of their keys, since an erasable table is only ever appended to.
        words = [
            {"id": number, "content": _document(written[seq])} for number, seq in sorted(editions)
        ]
        db.execute(insert(lore_words), words)
    _write_book(db, companion, (book(db, companion.id) or {}) if fields is None else fields)


def _document(entry: Stored) -> str:
    words: dict[str, Any] = {name: value for name, value in vars(entry).items() if name != "id"}
    return as_text(words)


def _write_book(db: Db, companion: Companion, fields: Json) -> None:
    own = select(func.count()).where(lore_entries.c.companion_id == companion.id)
    count = db.execute(own).scalar_one()
    check_room(count)
    db.execute(delete(lorebooks).where(lorebooks.c.companion_id == companion.id))
    added = insert(lorebooks).values(companion_id=companion.id, entries=count)
    number = db.scalar(added.returning(lorebooks.c.number))
    db.execute(insert(lorebook_words).values(id=number, content=as_text(fields)))
    scrub_afterwards(db)
    events.publish(db, companion.account_id, "companion", companion.id)
