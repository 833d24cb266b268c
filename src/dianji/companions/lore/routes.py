from typing import Annotated

from fastapi import APIRouter, Query

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.companions.lore import editing, store
from dianji.companions.lore.schemas import (
    BookChange,
    BookView,
    LoreChange,
    LorePage,
    LoreView,
    Trial,
    Tried,
)
from dianji.core.parts import TheDatabase
from dianji.core.schemas import Number

router = APIRouter(prefix="/api/companions/{slug}/lore", tags=["lore"])


@router.get("")
def list_lore(
    slug: str,
    account: Caller,
    database: TheDatabase,
    q: Annotated[str, Query(max_length=1000)] = "",
    cursor: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> LorePage:
    """Each word of `q` must occur in an entry's label, keys or content."""
    with database.read() as db:
        return editing.page(db, companions.by_slug(db, account.id, slug), q, cursor, limit)


@router.patch("")
def change_book(slug: str, body: BookChange, account: Caller, database: TheDatabase) -> BookView:
    with database.write(account.id) as db:
        return editing.change_book(db, companions.by_slug(db, account.id, slug), body)


@router.delete("", status_code=204)
def erase_all_lore(slug: str, account: Caller, database: TheDatabase) -> None:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        store.write(db, companion, fields={}, removed=store.seqs(db, companion.id))


@router.post("", status_code=201)
def add_lore(slug: str, body: LoreChange, account: Caller, database: TheDatabase) -> LoreView:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        stored = editing.add(db, companion, body)
    return editing.view(companion, stored)


@router.post("/try")
def try_lore(slug: str, body: Trial, account: Caller, database: TheDatabase) -> Tried:
    """Which entries this text would call up, if it were the whole chat."""
    with database.read() as db:
        return editing.try_out(db, companions.by_slug(db, account.id, slug), body)


@router.get("/{id}")
def read_lore(slug: str, id: Number, account: Caller, database: TheDatabase) -> LoreView:
    with database.read() as db:
        companion = companions.by_slug(db, account.id, slug)
        return editing.view(companion, store.named(db, companion.id, id)[1])


@router.patch("/{id}")
def change_lore(
    slug: str, id: Number, body: LoreChange, account: Caller, database: TheDatabase
) -> LoreView:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        stored = editing.change(db, companion, id, body)
    return editing.view(companion, stored)


@router.delete("/{id}", status_code=204)
def erase_lore(slug: str, id: Number, account: Caller, database: TheDatabase) -> None:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        store.write(db, companion, removed=[store.named(db, companion.id, id)[0]])
