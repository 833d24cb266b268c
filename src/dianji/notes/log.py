"""A page's text, stored as the log of its changes.

An erased row stays in SQLite's file as zeros, so a save must never store the page again. Nor can
it afford a row of its own. A segment is made at its full size and filled where it lies, which
moves no bytes about, just as erasing it does not.
"""

from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import chain, groupby
from typing import Any

from sqlalchemy import Row, bindparam, func, insert, select, update

from dianji.core.database import Db
from dianji.core.errors import NotFound
from dianji.notes import records
from dianji.notes.records import Record
from dianji.notes.tables import segment_contents as contents
from dianji.notes.tables import segments

_ROOM = 1000  # four fit in one of SQLite's pages
# The text is stored whole again once reading it takes this many splices, or their worth in bytes.
_SPLICES = 1200
_AT_ONCE = 20

_OWN = segments.c.page_seq == bindparam("page")
_UP_TO = segments.c.revision <= bindparam("up_to")
_ROWS = select(segments, contents.c.content).join(contents, contents.c.id == segments.c.number)
_NEWEST_FIRST = segments.c.revision.desc(), segments.c.number.desc()
_LAST_WHOLE = (
    select(segments.c.revision)
    .where(_OWN, _UP_TO, segments.c.is_whole)
    .order_by(segments.c.revision.desc())
    .limit(1)
    .correlate(None)
    .scalar_subquery()
)
_READ = _ROWS.where(_OWN, _UP_TO, segments.c.revision >= func.coalesce(_LAST_WHOLE, 0)).order_by(
    segments.c.revision, segments.c.number
)
_BACKWARDS = (
    _ROWS.where(_OWN, _UP_TO, ~segments.c.is_whole).order_by(*_NEWEST_FIRST).limit(_AT_ONCE)
)
_SIZE = func.length(contents.c.content).label("size")
_LAST = (
    select(segments, _SIZE)
    .join(contents, contents.c.id == segments.c.number)
    .where(_OWN)
    .order_by(*_NEWEST_FIRST)
    .limit(1)
)


def text_at(db: Db, page_seq: int, revision: int) -> str:
    """Revision 0 is the nothing before the first."""
    text, reached = bytearray(), 0
    for row in db.execute(_READ, {"page": page_seq, "up_to": revision}).all():
        if row.is_whole:
            text, reached = bytearray(row.content), row.revision
            continue
        for record in _records(row):
            if reached + 1 == record.revision <= revision:
                replay(text, record)
                reached += 1
    if reached != revision:
        raise NotFound("revision_not_found", f"The page has no revision {revision}.")
    return text.decode()


def replay(text: bytearray, record: Record) -> None:
    if len(record.splices) == 1:
        [(start, end, new)] = record.splices
        text[start:end] = new
        return
    parts: list[bytes | bytearray] = []
    done = 0
    for start, end, new in record.splices:
        parts += [text[done:start], new]
        done = end
    text[:done] = b"".join(parts)


def backwards(db: Db, page_seq: int, up_to: int) -> Iterator[Record]:
    """The revisions from `up_to` down to the first."""
    while rows := db.execute(_BACKWARDS, {"page": page_seq, "up_to": up_to}).all():
        for row in rows:
            yield from reversed([each for each in _records(row) if each.revision <= up_to])
        up_to = rows[-1].revision - 1


def whole(db: Db, page_seqs: Collection[int]) -> Iterator[tuple[int, Iterator[Record]]]:
    """Each page's revisions, from the first."""
    own = _ROWS.where(segments.c.page_seq.in_(page_seqs), ~segments.c.is_whole)
    rows = db.execute(own.order_by(segments.c.page_seq, segments.c.revision)).all()
    for seq, some in groupby(rows, lambda row: row.page_seq):
        yield seq, chain.from_iterable(map(_records, list(some)))


def _records(row: Row[*tuple[Any, ...]]) -> Iterator[Record]:
    return records.unpacked(row.content[: row.used], row.revision, row.at)


def append(db: Db, page_seq: int, record: Record, text: bytes | bytearray) -> None:
    """`text` is what the record leads to. Call under the account's lock."""
    last = db.execute(_LAST, {"page": page_seq}).first()
    data = records.packed(record, last.at if last else record.at)
    worth = len(record.splices) + _SPLICES * len(data) // max(4 * len(text), 256 * 1024)
    cost = last.cost + worth if last else 0
    if last and last.used + len(data) <= last.size:
        this = contents.c.id == last.number
        old = db.execute(select(contents.c.content).where(this)).scalar_one()[: last.used]
        db.execute(
            update(contents).where(this).values(content=(old + data).ljust(last.size, b"\0"))
        )
        own = segments.c.number == last.number
        db.execute(update(segments).where(own).values(used=last.used + len(data), cost=cost))
    else:
        # Most pages of a vault are never edited, so the first segment has no room to spare.
        data = records.packed(record, record.at)
        _add(db, page_seq, record.revision, record.at, data, _ROOM if last else 0, cost)
    if cost >= _SPLICES:
        _add(db, page_seq, record.revision, record.at, bytes(text), 0, None)


def _add(
    db: Db, page_seq: int, revision: int, at: datetime, data: bytes, room: int, cost: int | None
) -> None:
    """Without a cost, it is a whole text."""
    row = {"page_seq": page_seq, "revision": revision, "at": at, "used": len(data)}
    row |= {"is_whole": cost is None, "cost": cost or 0}
    number = db.execute(insert(segments).returning(segments.c.number), row).scalar_one()
    db.execute(insert(contents), {"id": number, "content": data.ljust(room, b"\0")})
