"""New pages are written out of sight, a share at a time, and then all shown at once.

Until then they count as trashed, so the trash's job removes what a crash has left.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from dianji.core import jobs
from dianji.core.database import Db
from dianji.core.errors import Conflict
from dianji.erasure import pages as erasing
from dianji.erasure import trash
from dianji.notes import indexing, pages, removing, saving
from dianji.notes.pages import ARRIVING, Page
from dianji.notes.tables import pages as rows
from dianji.transfer.importer import Order
from dianji.transfer.pacing import Pace

_LONGEST = timedelta(days=1)


class _Shown(NamedTuple):
    new_id: str
    new_trashed_at: datetime | None


class Arrivals:
    def __init__(self, order: Order) -> None:
        self._order, self._account_id = order, order.account.id
        self._pace = Pace(order.database)
        self.shown_as: dict[int, _Shown] = {}

    @contextmanager
    def writing(self) -> Iterator[Db]:
        with self._pace.writing(self._account_id) as db:
            yield db

    def add(
        self,
        db: Db,
        id: str | None,
        title: str,
        parent_seq: int | None,
        trashed_at: datetime | None,
        **columns: object,
    ) -> Page:
        """It has yet to get its first revision."""
        if not self.shown_as:
            trash.empty_later(db, self._account_id)
            jobs.reschedule(db, trash.JOB, self._account_id, db.now)
        if (
            parent_seq
            and parent_seq not in self.shown_as
            and not pages.by_seq(db, [parent_seq], trashed_too=True)
        ):
            raise _changed_meanwhile()
        hidden = {"trashed_at": db.now - trash.KEPT + _LONGEST, "trashed_with": ARRIVING}
        page = saving.blank(db, self._account_id, title, parent_seq, **hidden, **columns)
        self.shown_as[page.seq] = _Shown(id or page.id, trashed_at)
        return page

    def index(self) -> None:
        """So that they can all be found the moment that they are shown."""
        left, database = list(self.shown_as), self._order.database
        while some := left[: indexing.PAGES_AT_ONCE]:
            self._order.progress("indexing", 1 - len(left) / len(self.shown_as))
            with database.read() as db:
                prepared = indexing.prepare(db, some)
            with self.writing() as db:
                done = indexing.keep(db, prepared) if prepared else set(some)
            left[: len(some)] = [seq for seq in some if seq not in done]

    def show(self, db: Db) -> None:
        if not self.shown_as:
            return
        own = select(*rows.c["seq", "id", "parent_seq", "trashed_at"])
        here = {row.seq: row for row in db.execute(own.filter_by(account_id=self._account_id))}
        taken = removing.erased(db, self._account_id)
        taken |= {row.id for seq, row in here.items() if seq not in self.shown_as}
        if self.shown_as.keys() - here.keys() or any(
            id in taken for id, _ in self.shown_as.values()
        ):
            raise _changed_meanwhile()
        trashed = {seq: row.trashed_at for seq, row in here.items()}
        trashed |= {seq: each.new_trashed_at for seq, each in self.shown_as.items()}
        changed: dict[int, dict[str, object]] = {}
        for seq, (id, at) in self.shown_as.items():
            parent = here[seq].parent_seq
            went_with = at and parent in changed and trashed[parent] == at
            changed[seq] = {
                "page": seq,
                "id": id,
                "parent_seq": None if trashed.get(parent) and not at else parent,
                "trashed_at": at,
                "trashed_with": changed[parent]["trashed_with"] if went_with else at and seq,
            }
        db.execute(update(rows).where(rows.c.seq == bindparam("page")), list(changed.values()))
        jobs.reschedule(db, trash.JOB, self._account_id, db.now)
        pages.announce_tree(db, self._account_id)


@contextmanager
def arriving(order: Order) -> Iterator[Arrivals]:
    """If the block fails, what it has added is erased."""
    arrivals = Arrivals(order)
    try:
        yield arrivals
    except BaseException:
        seqs = sorted(arrivals.shown_as, reverse=True)
        erasing.erase(order.database, order.account.id, seqs, rows.c.trashed_with == ARRIVING)
        raise


def _changed_meanwhile() -> Conflict:
    detail = "Your pages changed during the import, so nothing was imported. Try again."
    return Conflict("changed_meanwhile", detail)
