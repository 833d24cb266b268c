"""Batches of messages that are stored but are no part of the chat: not yet whole, or being undone.

Writes need the account's lock.
"""

import json
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import (
    ARRAY,
    Boolean,
    Select,
    String,
    TableValuedAlias,
    bindparam,
    delete,
    func,
    insert,
    literal,
    or_,
    select,
    true,
)

from dianji.chat.tables import hidden_batches, messages, tombstones
from dianji.core.columns import Moment
from dianji.core.database import Db

_COMPANION = bindparam("companion", type_=messages.c.companion_id.type)
_FEW = 5000
_CLOCK_MAY_SLIP = timedelta(hours=1)

SHOWN = or_(messages.c.batch.is_(None), messages.c.batch.not_in(select(hidden_batches.c.batch)))
# No message of the chat is older. It spares a short chat a walk through a million hidden ones.
FLOOR = (
    select(
        func.coalesce(
            func.min(hidden_batches.c.floor), literal(datetime(1, 1, 1, tzinfo=UTC), Moment)
        )
    )
    .where(hidden_batches.c.companion_id == _COMPANION)
    .scalar_subquery()
)
ABOVE_FLOOR = messages.c.at >= FLOOR

# For those who want only a chat's recent end: while a batch is hidden, they look no further back
# than this many rows. What lies behind so much of an import is about to be the distant past.
ROWS_IN_REACH = 3000
_rows = messages.alias("reach")
_HAS_HIDDEN = select(hidden_batches.c.companion_id).filter_by(companion_id=_COMPANION).limit(1)
_REACH = (
    select(_rows.c.at)
    .where(_rows.c.companion_id == _HAS_HIDDEN.scalar_subquery())
    .where(_rows.c.at >= FLOOR, _rows.c.at <= bindparam("until"))
    .order_by(_rows.c.at.desc())
    .offset(ROWS_IN_REACH)
    .limit(1)
    .scalar_subquery()
)
RECENT_FLOOR = func.coalesce(_REACH, FLOOR, type_=Moment)


def _known(ids: TableValuedAlias) -> Select[*tuple[Any, ...]]:
    """Whether each is shown, or null. As a join, PostgreSQL would read all of a growing chat."""
    id = ids.c.value
    stored = select(SHOWN).where(messages.c.companion_id == _COMPANION, messages.c.id == id)
    erased = select(true()).where(tombstones.c.companion_id == _COMPANION, tombstones.c.id == id)
    found = func.coalesce(stored.scalar_subquery(), erased.scalar_subquery(), type_=Boolean)
    return select(id, found).select_from(ids)


# One parameter for all the ids: a list of them costs SQLAlchemy more than the search itself.
_KNOWN_TO_SQLITE = _known(func.json_each(bindparam("ids")).table_valued("value"))
_KNOWN_TO_POSTGRESQL = _known(
    func.unnest(bindparam("ids", type_=ARRAY(String))).table_valued("value").render_derived()
)


def known_ids(db: Db, companion_id: int, ids: Collection[str], *, hidden_too: bool) -> set[str]:
    """Stored, or erased."""
    query, listed = (
        (_KNOWN_TO_SQLITE, json.dumps(list(ids)))
        if db.is_sqlite
        else (_KNOWN_TO_POSTGRESQL, list(ids))
    )
    rows = db.execute(query, {"companion": companion_id, "ids": listed}).all()
    return {id for id, shown in rows if shown or (hidden_too and shown is not None)}


def every_id(db: Db, companion_id: int) -> set[str] | None:
    """Stored or erased, if they are few. Most imports go to a chat that has next to none, and
    need then not ask for each of their messages."""
    tables = (messages, tombstones)
    some = (select(t.c.id).filter_by(companion_id=companion_id).limit(_FEW + 1) for t in tables)
    ids = {id for query in some for id in db.scalars(query)}
    return ids if len(ids) <= _FEW else None


def floor_without(db: Db, companion_id: int, batch: str) -> datetime:
    """This may read all of the batch, so it is apart from `hide` and its lock."""
    others = (messages.c.companion_id == companion_id, messages.c.batch.is_distinct_from(batch))
    oldest = db.scalar(select(messages.c.at).where(*others).order_by(messages.c.at).limit(1))
    return min(oldest or db.now, db.now - _CLOCK_MAY_SLIP)


def hide(db: Db, companion_id: int, batch: str, floor: datetime) -> None:
    db.execute(insert(hidden_batches).values(companion_id=companion_id, batch=batch, floor=floor))


def show(db: Db, batch: str) -> None:
    db.execute(delete(hidden_batches).where(hidden_batches.c.batch == batch))
