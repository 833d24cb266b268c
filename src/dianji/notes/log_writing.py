"""Adds to a page's log. Call under the account's lock.

An erased row stays in SQLite's file as zeros, so a save must never store the page again. Nor can
it afford a row of its own. A segment is made at its full size and filled where it lies, which
moves no bytes about, just as erasing it does not.
"""

from dataclasses import dataclass
from functools import reduce

from sqlalchemy import bindparam, case, insert, select, update

from dianji.core.database import Db
from dianji.notes import records
from dianji.notes.records import Cursor, Record
from dianji.notes.tables import segment_contents as contents
from dianji.notes.tables import segments

ROOM = 1000  # bytes: four segments fit in one of SQLite's pages
# The text is stored whole again once reading it takes this many splices, or their worth in bytes.
SPLICES = 1200

_LAST = (
    select(segments, case((segments.c.used < ROOM, contents.c.content)).label("content"))
    .join(contents, contents.c.id == segments.c.number)
    .where(segments.c.page_seq == bindparam("page"))
    .order_by(segments.c.revision.desc(), segments.c.number.desc())
    .limit(1)
)


@dataclass
class _Open:
    """The segment that is being filled."""

    number: int
    size: int
    data: bytes
    cursor: Cursor
    is_stored: bool = True


class LogWriter:
    def __init__(self, db: Db, page_seq: int) -> None:
        self._db, self._page_seq = db, page_seq
        last = db.execute(_LAST, {"page": page_seq}).first()
        self._cost: int = last.cost if last else 0
        self._open: _Open | None = None
        if last and last.content and not last.is_whole:
            data = last.content[: last.used]
            before = records.unpacked(data, last.revision, last.at)
            cursor = reduce(Cursor.after, before, Cursor(last.at))
            self._open = _Open(last.number, len(last.content), data, cursor)

    def add(self, record: Record, text: bytes | bytearray) -> None:
        """`text` is what the record leads to. Call `flush` after the last."""
        last = self._open
        data = records.packed(record, last.cursor) if last else b""
        if last and len(last.data) + len(data) <= last.size:
            last.data, last.cursor = last.data + data, last.cursor.after(record)
            last.is_stored = False
            self._count(record, data, text)
        else:
            self.flush()
            data = records.packed(record, Cursor(record.at))
            # Most pages of a vault are never edited, so the first segment has no room to spare.
            size = max(len(data), ROOM * (record.revision > 1))
            if record.revision > 1:
                self._count(record, data, text)
            number = self._insert(record, data, size, is_whole=False)
            self._open = _Open(number, size, data, Cursor(record.at).after(record))
        if self._cost >= SPLICES:
            self.flush()
            self._cost, self._open = 0, None
            self._insert(record, bytes(text), len(text), is_whole=True)

    def flush(self) -> None:
        if (last := self._open) and not last.is_stored:
            filled = update(contents).where(contents.c.id == last.number)
            self._db.execute(filled.values(content=last.data.ljust(last.size, b"\0")))
            counted = update(segments).where(segments.c.number == last.number)
            self._db.execute(counted.values(used=len(last.data), cost=self._cost))
            last.is_stored = True

    def _count(self, record: Record, data: bytes, text: bytes | bytearray) -> None:
        self._cost += len(record.splices) + SPLICES * len(data) // max(4 * len(text), 256 * 1024)

    def _insert(self, first: Record, data: bytes, size: int, *, is_whole: bool) -> int:
        row = {"page_seq": self._page_seq, "revision": first.revision, "at": first.at}
        row |= {"is_whole": is_whole, "used": len(data), "cost": self._cost}
        number: int = self._db.execute(
            insert(segments).returning(segments.c.number), row
        ).scalar_one()
        self._db.execute(insert(contents), {"id": number, "content": data.ljust(size, b"\0")})
        return number
