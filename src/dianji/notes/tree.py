"""Pages within pages. Writes need the account's lock."""

from collections.abc import Collection

from sqlalchemy import Integer, literal_column, select

from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.notes import pages
from dianji.notes.pages import Page
from dianji.notes.tables import pages as rows
from dianji.notes.words import DEPTH


def paths(db: Db, some: Collection[Page]) -> dict[int, list[Page]]:
    """By seq: the pages from the top down to each, with itself."""
    known = {page.seq: page for page in some}
    above = known
    while wanted := {p.parent_seq for p in above.values() if p.parent_seq} - known.keys():
        above = pages.by_seq(db, wanted, trashed_too=True)
        known = known | above
    found = {}
    for page in some:
        path = [page]
        # Read while pages are being moved, the parents may not add up.
        while (parent := known.get(path[-1].parent_seq or 0)) and len(path) < DEPTH:
            path.append(parent)
        found[page.seq] = path[::-1]
    return found


def below(db: Db, page: Page) -> dict[int, int]:
    """The page and all within it, trashed or not, the deepest first: how far down each seq is."""
    top = select(rows.c.seq, literal_column("0", Integer).label("depth"))
    found = top.where(rows.c.seq == page.seq).cte(recursive=True)
    found = found.union_all(
        select(rows.c.seq, found.c.depth + 1).where(rows.c.parent_seq == found.c.seq)
    )
    return dict(db.execute(select(found).order_by(found.c.depth.desc())).all())


def check_room(db: Db, parent: Page | None, levels: int = 1) -> None:
    if parent and len(paths(db, [parent])[parent.seq]) + levels > DEPTH:
        raise Invalid("too_deep", f"Pages may be nested at most {DEPTH} deep.")


def move(db: Db, page: Page, parent: Page | None) -> Page:
    """With all within it. None is the top."""
    if parent:
        parent, within = pages.again(db, parent), below(db, page)
        if parent.seq in within:
            raise Invalid("page_cycle", "A page cannot be moved into itself, or a page within it.")
        check_room(db, parent, max(within.values(), default=0) + 1)
    pages.put(db, page, parent_seq=parent and parent.seq)
    pages.announce(db, page)
    pages.announce_tree(db, page.account_id)
    return pages.again(db, page)
