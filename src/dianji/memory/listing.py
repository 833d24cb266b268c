"""Pages of remembered things, the latest first."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, func, select, tuple_

from dianji.chat.messages import Position
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.memory import lines, things
from dianji.memory.core_memory import IS_TRUE
from dianji.memory.reading import keys
from dianji.memory.schemas import FactFilter, Paging
from dianji.memory.tables import things as rows
from dianji.memory.things import OWN, Place, Thing
from dianji.memory.views import Overview, Subject
from dianji.memory.words import Kind

MOST_SUBJECTS = 200

Listed = tuple[list[Thing], str | None]

_FACTS = func.count().label("facts")
_SUBJECTS = (
    select(func.min(rows.c.seq), _FACTS)
    .where(OWN, rows.c.place == "memory", rows.c.subject_number.is_not(None), *IS_TRUE)
    .group_by(rows.c.subject_number)
    .order_by(
        rows.c.subject_number != lines.SPEAKERS["user"],
        rows.c.subject_number != lines.SPEAKERS["companion"],
        _FACTS.desc(),
        rows.c.subject_number,
    )
    .limit(MOST_SUBJECTS)
)
_WAITING = select(func.count()).where(OWN, rows.c.place == "inbox")


def of_kinds(
    db: Db, companion_id: int, kinds: Sequence[Kind], paging: Paging, place: Place = "memory"
) -> Listed:
    queries = [things.SELECT.where(rows.c.place == place, rows.c.kind == kind) for kind in kinds]
    return _page(db, queries, {"companion": companion_id}, paging.cursor, paging.limit)


def facts(db: Db, companion: Companion, wanted: FactFilter) -> Listed:
    query = things.SELECT.where(rows.c.place == "memory", *(() if wanted.all_times else IS_TRUE))
    if wanted.subject is None:
        query = query.where(rows.c.kind == "fact")
    elif number := lines.subject_number(db, companion, keys.subject_key(wanted.subject)):
        query = query.where(rows.c.subject_number == number)
    else:
        return [], None
    given = {"companion": companion.id, "now": wanted.as_of or db.now}
    return _page(db, [query], given, wanted.cursor, wanted.limit)


def overview(db: Db, companion_id: int) -> Overview:
    given = {"companion": companion_id, "now": db.now}
    counts = dict(db.execute(_SUBJECTS, given).all())
    subjects = [
        Subject(subject=first.content.subject, facts=counts[seq])
        for seq, first in things.by_seq(db, counts).items()
    ]
    return Overview(subjects=subjects, inbox=db.execute(_WAITING, given).scalar_one())


def _page(
    db: Db,
    queries: Sequence[Select[*tuple[Any, ...]]],
    given: dict[str, Any],
    cursor: str | None,
    limit: int | None,
) -> Listed:
    """Each query can walk an index in order, which their union could not."""
    found: list[Thing] = []
    for each in queries:
        query = each.where(OWN).order_by(rows.c.at.desc(), rows.c.seq.desc())
        if cursor:
            query = query.where(tuple_(rows.c.at, rows.c.seq) < Position.parse(cursor))
        found += things.fetch(db, query.limit(limit and limit + 1), given)
    found.sort(key=lambda thing: (thing.at, thing.seq), reverse=True)
    if limit is None or len(found) <= limit:
        return found, None
    last = found[limit - 1]
    return found[:limit], str(Position(last.at, last.seq))
