"""Tables for what must be able to leave the disk.

SQLite moves rows between pages when their neighbours are deleted or change size, and leaves old
copies behind even with `secure_delete`. So such content lives in a table of its own, under the key
of the row that owns it, and is only ever appended. When the owner is deleted, by whatever path, a
trigger overwrites the content where it lies with as many zeros. PostgreSQL deletes it.
"""

from typing import Any

from sqlalchemy import Column, Table, func, update
from sqlalchemy.types import TypeEngine

from dianji.core.columns import Id, metadata
from dianji.core.database import Db

SCRUB = "scrub"


def erasable(name: str, owner: Column[int], content: type[TypeEngine[Any]]) -> Table:
    """Columns `id` and `content`. The owner's keys must only grow, and never be used again."""
    return Table(
        name,
        metadata,
        Column("id", Id, primary_key=True, autoincrement=False),
        Column("content", content, nullable=False),
        info={"owner": owner},
    )


def wipe(db: Db, table: Table, id: int) -> None:
    """Erase content whose owner stays."""
    nothing = func.zeroblob(func.length(table.c.content)) if db.is_sqlite else ""
    db.execute(update(table).where(table.c.id == id).values(content=nothing))
    scrub_afterwards(db)


def scrub_afterwards(db: Db) -> None:
    """SQLite's log keeps the old pages until it is emptied."""
    db.signal(SCRUB)
