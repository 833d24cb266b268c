from fastapi import APIRouter

from dianji.accounts.gate import Caller
from dianji.core.parts import TheDatabase
from dianji.core.schemas import Items
from dianji.notes import pages, renaming, saving, tree, views
from dianji.notes.schemas import NewPage, PageChange, PageLine, PageLinks, PageView

router = APIRouter(prefix="/api/pages")


@router.get("")
def list_pages(account: Caller, database: TheDatabase) -> Items[PageLine]:
    """The whole tree, by title."""
    with database.read() as db:
        return Items(items=[views.line(each) for each in pages.listed(db, account.id)])


@router.post("", status_code=201)
def create_page(body: NewPage, account: Caller, database: TheDatabase) -> PageView:
    with database.write(account.id) as db:
        parent = pages.get(db, account.id, body.parent) if body.parent else None
        page = saving.create(db, account.id, body.title, body.markdown, parent)
        return views.whole(db, page, body.markdown)


@router.get("/{id}")
def read_page(id: str, account: Caller, database: TheDatabase) -> PageView:
    with database.read() as db:
        return views.whole(db, pages.get(db, account.id, id))


@router.patch("/{id}")
def change_page(id: str, body: PageChange, account: Caller, database: TheDatabase) -> PageLine:
    """Rename it, or move it with all within it."""
    with database.write(account.id) as db:
        page = pages.get(db, account.id, id)
        if "parent" in body.model_fields_set:
            parent = pages.get(db, account.id, body.parent) if body.parent else None
            page = tree.move(db, page, parent)
        if body.title is not None:
            page = renaming.rename(db, page, body.title)
        return views.line(page)


@router.get("/{id}/links")
def read_page_links(id: str, account: Caller, database: TheDatabase) -> PageLinks:
    with database.read() as db:
        return views.links(db, pages.get(db, account.id, id))
