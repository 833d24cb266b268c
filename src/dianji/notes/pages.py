"""Finding pages, and reading them."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, select, update

from dianji.core import events
from dianji.core.database import Db
from dianji.core.errors import NotFound
from dianji.notes import log
from dianji.notes.tables import name_texts, names, pages

_AT_ONCE = 10_000  # a statement takes only so many parameters


@dataclass(frozen=True)
class Page:
    seq: int
    account_id: int
    id: str
    parent_seq: int | None
    revision: int
    size: int
    created_at: datetime
    updated_at: datetime
    trashed_at: datetime | None
    trashed_with: int | None
    encoding: str | None
    suffix: str | None
    imported: int | None
    is_folder: bool
    parent: str | None
    title: str


ARRIVING = -1
IN_USE = pages.c.trashed_at.is_(None)
IN_TRASH = and_(pages.c.trashed_at.is_not(None), pages.c.trashed_with != ARRIVING)

_parents = pages.alias("parents")
_PAGES: Select[*tuple[Any, ...]] = (
    select(*(pages.c[each.name] for each in fields(Page)[:-2]), _parents.c.id, name_texts.c.content)
    .select_from(pages)
    .join(names, and_(names.c.page_seq == pages.c.seq, names.c.kind == "title"))
    .join(name_texts, name_texts.c.id == names.c.number)
    .outerjoin(_parents, _parents.c.seq == pages.c.parent_seq)
)


def where(db: Db, *conditions: ColumnElement[bool]) -> list[Page]:
    """The oldest first."""
    found = [Page(*row) for row in db.execute(_PAGES.where(*conditions))]
    return sorted(found, key=lambda page: page.seq)


def get(db: Db, account_id: int, id: str, *, trashed_too: bool = False) -> Page:
    is_id = id.isascii() and id.isprintable()  # PostgreSQL refuses to look for a NUL
    found = where(db, pages.c.account_id == account_id, pages.c.id == id) if is_id else []
    if not found or (found[0].trashed_at and not trashed_too):
        raise NotFound("page_not_found", "There is no such page, or it is in the trash.")
    return found[0]


def again(db: Db, page: Page) -> Page:
    """As it is now, for one that was read in another transaction."""
    return get(db, page.account_id, page.id)


def by_seq(db: Db, seqs: Collection[int], *, trashed_too: bool = False) -> dict[int, Page]:
    found, rest = [], iter(seqs)
    while some := list(islice(rest, _AT_ONCE)):
        found += where(db, pages.c.seq.in_(some))
    return {page.seq: page for page in found if trashed_too or not page.trashed_at}


def listed(db: Db, account_id: int) -> list[Page]:
    """All that are not in the trash, by title."""
    found = where(db, pages.c.account_id == account_id, IN_USE)
    return sorted(found, key=lambda page: page.title.casefold())


def of_account(db: Db, account_id: int) -> list[Page]:
    """Those in the trash too."""
    return where(db, pages.c.account_id == account_id, IN_USE | IN_TRASH)


def text(db: Db, page: Page, revision: int | None = None) -> str:
    """By default at `page.revision`, whatever has been saved since."""
    if revision is not None and not 0 <= revision <= page.revision:
        raise NotFound("revision_not_found", f"The page has no revision {revision}.")
    return log.text_at(db, page.seq, page.revision if revision is None else revision)


def texts(db: Db, some: Collection[Page]) -> dict[Page, str]:
    """Leaves out what has been erased a moment ago."""
    found = {}
    for page in some:
        try:
            found[page] = text(db, page)
        except NotFound:
            continue
    return found


def put(db: Db, page: Page, **values: object) -> None:
    db.execute(update(pages).where(pages.c.seq == page.seq).values(values))


def announce(db: Db, page: Page) -> None:
    """Its text, title, place or readers have changed."""
    events.publish_again(db, page.account_id, "page", page.seq)


def announce_tree(db: Db, account_id: int) -> None:
    """Pages have come or gone."""
    events.publish_again(db, account_id, "pages", account_id)
