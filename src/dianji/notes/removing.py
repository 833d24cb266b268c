"""Pages into the trash, out of it, and away for good. Call under the account's lock."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, select, update

from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.notes import indexing, pages, tree
from dianji.notes.pages import ARRIVING, IN_TRASH, IN_USE, Page
from dianji.notes.tables import pages as rows
from dianji.notes.tables import tombstones


def trash(db: Db, page: Page) -> list[int]:
    """With all within it. Answers their seqs, the deepest first."""
    seqs = list(tree.below(db, page))
    going = update(rows).where(rows.c.seq == bindparam("page"), IN_USE)
    going = going.values(trashed_at=db.now, trashed_with=page.seq)
    db.execute(going, [{"page": seq} for seq in seqs])
    pages.announce_tree(db, page.account_id)
    return seqs


def restore(db: Db, page: Page) -> Page:
    """With what went along with it. If its parent is in the trash, it comes back at the top."""
    back = update(rows).where(
        rows.c.seq == bindparam("page"), rows.c.trashed_with == (page.trashed_with or 0)
    )
    back = back.values(trashed_at=None, trashed_with=None)
    db.execute(back, [{"page": seq} for seq in tree.below(db, page)])
    if page.parent_seq and not pages.by_seq(db, [page.parent_seq]):
        pages.put(db, page, parent_seq=None)
    pages.announce_tree(db, page.account_id)
    return pages.again(db, page)


def in_trash(db: Db, account_id: int) -> list[Page]:
    return pages.where(db, rows.c.account_id == account_id, IN_TRASH)


def erase(db: Db, account_id: int, seqs: Sequence[int]) -> None:
    """Pages that are still within one of these take its place."""
    indexing.remove(db, account_id, seqs)
    for seq in seqs:
        own = rows.c.seq == seq
        if row := db.execute(select(rows).where(own)).first():
            within = update(rows).where(rows.c.parent_seq == seq)
            db.execute(within.values(parent_seq=row.parent_seq))
            db.execute(delete(rows).where(own))
            if row.trashed_with != ARRIVING:
                db.execute(insert(tombstones), {"account_id": account_id, "id": row.id})
    scrub_afterwards(db)
    pages.announce_tree(db, account_id)


def erased(db: Db, account_id: int) -> set[str]:
    """The ids that no import brings back."""
    return set(db.scalars(select(tombstones.c.id).where(tombstones.c.account_id == account_id)))
