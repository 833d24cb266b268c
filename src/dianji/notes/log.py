"""Reads a page's text from the log of its changes."""

from collections.abc import Collection, Iterator
from itertools import chain, groupby
from typing import Any

from sqlalchemy import Row, bindparam, func, select

from dianji.core.database import Db
from dianji.core.errors import NotFound
from dianji.notes import records
from dianji.notes.records import Record
from dianji.notes.tables import segment_contents as contents
from dianji.notes.tables import segments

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


def has_held(db: Db, page_seq: int, wanted: bytes) -> bool:
    """Whether any revision is this very text."""
    text = bytearray()
    for _, found in whole(db, [page_seq]):
        for record in found:
            replay(text, record)
            if text == wanted:
                return True
    return False
