"""A page's revisions as the user sees them, and the ways back. Writes need the account's lock."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from dianji.core.database import Db
from dianji.core.errors import Conflict, NotFound
from dianji.core.words import SITTING_GAP
from dianji.notes import log, pages, saving
from dianji.notes.merging import merge
from dianji.notes.pages import Page
from dianji.notes.saving import Saved
from dianji.notes.words import Author


class Entry(NamedTuple):
    """One revision, or a sitting's autosaves: those after `base`, up to `revision`."""

    revision: int
    base: int
    author: Author
    started_at: datetime
    at: datetime
    added: int
    removed: int


def entries(db: Db, page: Page, up_to: int | None = None) -> Iterator[Entry]:
    """The newest first. The first revision stands alone, so that the page can go back to it."""
    entry, is_open = None, False
    for record in log.backwards(db, page.seq, page.revision if up_to is None else up_to):
        added = sum(len(text) for *_, text in record.splices)
        removed = sum(end - start for start, end, _ in record.splices)
        joins = not record.apart and record.revision > 1
        if entry and is_open and joins and entry.started_at - record.at <= SITTING_GAP:
            added, removed = added + entry.added, removed + entry.removed
            entry = entry._replace(
                base=record.revision - 1, started_at=record.at, added=added, removed=removed
            )
            continue
        if entry:
            yield entry
        number, at = record.revision, record.at
        entry, is_open = Entry(number, number - 1, record.author, at, at, added, removed), joins
    if entry:
        yield entry


def restore(db: Db, page: Page, revision: int) -> Saved:
    """As a new revision, so that this can be taken back too."""
    page = pages.again(db, page)
    check(page, revision)
    old = pages.text(db, page, revision)
    return saving.commit(db, page, pages.text(db, page), old, "user", apart=True)


def undo(db: Db, page: Page, revision: int) -> Saved:
    """Take back what one revision changed, and keep all that was written since."""
    page = pages.again(db, page)
    check(page, revision)
    before, after = (pages.text(db, page, each) for each in (revision - 1, revision))
    current = pages.text(db, page)
    merged = merge(after, before, current)
    if merged.conflict:
        detail = (
            "The text of this edit has been changed since, and undoing it would lose that. "
            "The history still has the page as it was."
        )
        raise Conflict("cannot_undo", detail)
    if merged.text == current:
        raise Conflict("already_undone", "Nothing of this edit is left to undo.")
    return saving.commit(db, page, current, merged.text, "user", apart=True)


def check(page: Page, revision: int) -> None:
    if not 1 <= revision <= page.revision:
        raise NotFound("revision_not_found", f"The page has no revision {revision}.")
