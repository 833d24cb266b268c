from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query

from dianji.accounts.gate import Caller
from dianji.core.parts import TheDatabase
from dianji.core.schemas import Number, Page
from dianji.notes import history, hunks, pages, saving, spans, views
from dianji.notes.hunks import Diff
from dianji.notes.schemas import (
    PageChanges,
    PageSave,
    PageSaved,
    PageView,
    RevisionLine,
    RevisionView,
)

router = APIRouter(prefix="/api/pages/{id}")


@router.put("/text")
def save_page(id: str, body: PageSave, account: Caller, database: TheDatabase) -> PageSaved:
    """What has been saved since `revision` is merged in, and answered as `changes`."""
    text = body.markdown
    if text is None:
        with database.read() as db:
            base = pages.text(db, pages.get(db, account.id, id), body.revision)
        text = spans.applied(base, body.changes or [], body.length)
    with database.write(account.id) as db:
        saved = saving.save(db, pages.get(db, account.id, id), body.revision, text, "user")
    changes = spans.between(text, saved.text)
    return PageSaved(revision=saved.page.revision, changes=changes, conflict=saved.conflict)


@router.get("/changes")
def read_page_changes(
    id: str, since: Number, account: Caller, database: TheDatabase
) -> PageChanges:
    """For an open editor, after a `page` event."""
    with database.read() as db:
        page = pages.get(db, account.id, id)
        old, new = pages.text(db, page, since), pages.text(db, page)
    return PageChanges(revision=page.revision, changes=spans.between(old, new))


@router.get("/revisions")
def list_revisions(
    id: str,
    account: Caller,
    database: TheDatabase,
    cursor: Number | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Page[RevisionLine]:
    """The newest first."""
    with database.read() as db:
        found = list(islice(history.entries(db, pages.get(db, account.id, id), cursor), limit))
    items = [RevisionLine.model_validate(each) for each in found]
    return Page(items=items, next=str(found[-1].base) if found and found[-1].base else None)


@router.get("/revisions/{revision}")
def read_revision(id: str, revision: int, account: Caller, database: TheDatabase) -> RevisionView:
    with database.read() as db:
        page = pages.get(db, account.id, id)
        history.check(page, revision)
        return RevisionView(revision=revision, markdown=pages.text(db, page, revision))


@router.get("/revisions/{revision}/diff")
def read_revision_diff(
    id: str, revision: int, account: Caller, database: TheDatabase, base: Number | None = None
) -> Diff:
    """From `base`, which by default is the revision before."""
    with database.read() as db:
        page = pages.get(db, account.id, id)
        history.check(page, revision)
        old = pages.text(db, page, revision - 1 if base is None else base)
        new = pages.text(db, page, revision)
    return hunks.between(old, new)


@router.post("/revisions/{revision}/restore")
def restore_revision(id: str, revision: int, account: Caller, database: TheDatabase) -> PageView:
    with database.write(account.id) as db:
        saved = history.restore(db, pages.get(db, account.id, id), revision)
        return views.whole(db, saved.page, saved.text)


@router.post("/revisions/{revision}/undo")
def undo_revision(id: str, revision: int, account: Caller, database: TheDatabase) -> PageView:
    """Keeps what was written since, or answers 409 with the reason."""
    with database.write(account.id) as db:
        saved = history.undo(db, pages.get(db, account.id, id), revision)
        return views.whole(db, saved.page, saved.text)
