"""Trashing and erasing pages."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, func, select

from dianji.agents import sights
from dianji.companions import companions
from dianji.core import events
from dianji.core.database import Database, Db
from dianji.erasure import trash
from dianji.erasure.schemas import TrashedPage
from dianji.notes import opening, removing, views
from dianji.notes.pages import IN_TRASH, Page
from dianji.notes.tables import pages as rows
from dianji.replies import withdrawing
from dianji.tools import audit

# A live chat waits for at most one share.
AT_ONCE = 100
BYTES_AT_ONCE = 2 * 1024**2


def erase_share(db: Db, account_id: int, seqs: Sequence[int]) -> None:
    """Every erasure of a page comes through here, under the account's lock.

    Whatever has seen these pages, and must go with them, is erased here too, before they are.
    """
    withdraw(db, account_id, seqs)
    sights.erase_with(db, account_id, pages=seqs)
    audit.erase_texts(db, account_id)
    removing.erase(db, account_id, seqs)


def withdraw(db: Db, account_id: int, seqs: Sequence[int], but_from: Collection[int] = ()) -> None:
    """What the pages' companions are writing must not go on from them."""
    for id in opening.readers(db, account_id, seqs):
        if id not in but_from:
            withdrawing.start_over_if_seen(db, companions.get(db, id), (), (), page_seqs=seqs)
            events.publish(db, account_id, "memory", id)  # by which a check-in is drafted again


def move_to_trash(db: Db, page: Page) -> list[int]:
    """With all within it. Call under the account's lock."""
    seqs = removing.trash(db, page)
    withdraw(db, page.account_id, seqs)
    trash.empty_later(db, page.account_id)
    return seqs


def erase(
    database: Database, account_id: int, seqs: Sequence[int], *only: ColumnElement[bool]
) -> None:
    for start in range(0, len(seqs), AT_ONCE):
        these = rows.c.seq.in_(seqs[start : start + AT_ONCE])
        while True:
            with database.write(account_id) as db:
                if not erase_some(db, account_id, these, *only):
                    break


def empty_trash(database: Database, account_id: int) -> int:
    """Each share is picked under the lock, so that what is restored meanwhile stays."""
    count = 0
    while True:
        with database.write(account_id) as db:
            if not (gone := erase_some(db, account_id, IN_TRASH)):
                return count
        count += gone


def erase_some(db: Db, account_id: int, *which: ColumnElement[bool]) -> int:
    """One share of them. Answers how many that was."""
    found = select(rows.c.seq, rows.c.size).where(rows.c.account_id == account_id, *which)
    seqs, total = [], 0
    for seq, size in db.execute(found.limit(AT_ONCE)).all():
        if total < BYTES_AT_ONCE:
            seqs.append(seq)
            total += size
    if seqs:
        erase_share(db, account_id, seqs)
    return len(seqs)


def erase_expired(db: Db, account_id: int, expired: datetime) -> int:
    return erase_some(db, account_id, rows.c.trashed_at <= expired)


def oldest(db: Db, account_id: int) -> datetime | None:
    """When the page that has been longest in the trash went there."""
    own = select(func.min(rows.c.trashed_at)).where(rows.c.account_id == account_id)
    at: datetime | None = db.scalar(own)
    return at


def trashed(db: Db, account_id: int) -> list[TrashedPage]:
    """What was trashed last comes first. A page stands for those that went along with it."""
    found = {page.seq: page for page in removing.in_trash(db, account_id)}
    tops: Counter[int] = Counter()
    for page in found.values():
        top = page
        while (above := found.get(top.parent_seq or 0)) and above.trashed_with == page.trashed_with:
            top = above
        tops[top.seq] += 1
    items = [
        TrashedPage(page=views.line(found[seq]), within=count - 1, erased_at=at + trash.KEPT)
        for seq, count in tops.items()
        if (at := found[seq].trashed_at)
    ]
    return sorted(items, key=lambda each: each.erased_at, reverse=True)
