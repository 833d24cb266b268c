from fastapi import APIRouter

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.parts import TheDatabase
from dianji.core.schemas import Items
from dianji.erasure import pages as erasing
from dianji.erasure.schemas import ErasingPages, PageCount, TrashedPage
from dianji.notes import opening, pages, removing, tree, views
from dianji.notes.schemas import PageLine, PageReaders

router = APIRouter(prefix="/api/pages", tags=["notes"])


@router.get("/trash")
def list_trashed_pages(account: Caller, database: TheDatabase) -> Items[TrashedPage]:
    with database.read() as db:
        return Items(items=erasing.trashed(db, account.id))


@router.delete("/trash")
def empty_page_trash(account: Caller, database: TheDatabase, dry_run: bool = False) -> PageCount:
    if not dry_run:
        return PageCount(pages=erasing.empty_trash(database, account.id))
    with database.read() as db:
        return PageCount(pages=len(removing.in_trash(db, account.id)))


@router.post("/erase")
def erase_pages(body: ErasingPages, account: Caller, database: TheDatabase) -> PageCount:
    """Just these, as "Forget this" lists them. The pages within them move up."""
    with database.read() as db:
        seqs = {pages.get(db, account.id, id, trashed_too=True).seq for id in body.pages}
    erasing.erase(database, account.id, list(seqs))
    return PageCount(pages=len(seqs))


@router.delete("/{id}")
def delete_page(
    id: str, account: Caller, database: TheDatabase, erase: bool = False, dry_run: bool = False
) -> PageCount:
    """With all within it. To the trash, unless `erase` is set."""
    if dry_run:
        with database.read() as db:
            page = pages.get(db, account.id, id, trashed_too=True)
            return PageCount(pages=len(tree.below(db, page)))
    with database.write(account.id) as db:
        seqs = erasing.move_to_trash(db, pages.get(db, account.id, id, trashed_too=True))
    if erase:
        erasing.erase(database, account.id, seqs)
    return PageCount(pages=len(seqs))


@router.post("/{id}/restore")
def restore_page(id: str, account: Caller, database: TheDatabase) -> PageLine:
    with database.write(account.id) as db:
        return views.line(removing.restore(db, pages.get(db, account.id, id, trashed_too=True)))


@router.put("/{id}/companions")
def open_page(id: str, body: PageReaders, account: Caller, database: TheDatabase) -> PageCount:
    """Which companions may recall the page."""
    with database.write(account.id) as db:
        page = pages.get(db, account.id, id)
        readers = [companions.by_slug(db, account.id, slug).id for slug in body.companions]
        seqs = list(tree.below(db, page)) if body.children else [page.seq]
        erasing.withdraw(db, account.id, seqs, but_from=readers)
        opening.put(db, seqs, readers)
        pages.announce(db, page)
    return PageCount(pages=len(seqs))
