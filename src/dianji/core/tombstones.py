"""Tables of the ids of what has been erased."""

from sqlalchemy import Column, ColumnElement, String, Table, select

from dianji.core.columns import belongs_to, metadata
from dianji.core.database import Db


def tombstones_of(name: str, owner: str = "companion_id", parent: str = "companions.id") -> Table:
    id = Column("id", String, primary_key=True)
    return Table(name, metadata, belongs_to(owner, parent, primary_key=True), id)


def leave(db: Db, tombstones: Table, living: Table, going: ColumnElement[bool]) -> None:
    """Call it before the rows go."""
    names = tombstones.c.keys()
    ids = select(*living.c[*names]).where(going)
    db.execute(db.upsert(tombstones).from_select(names, ids).on_conflict_do_nothing())
