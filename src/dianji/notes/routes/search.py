from typing import Annotated

from fastapi import APIRouter, Query

from dianji.accounts.gate import Caller
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import Items
from dianji.notes.schemas import PageHit
from dianji.notes.searching import Finder

router = APIRouter(prefix="/api/pages")


@router.get("/search")
def search_pages(
    q: Annotated[str, Query(max_length=1000)],
    account: Caller,
    finder: Annotated[Finder, part(Finder)],
    database: TheDatabase,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> Items[PageHit]:
    """By words and meaning, best first, each with its best passage."""
    with database.read() as db:
        return Items(items=finder.search(db, account, q, limit) if q.strip() else [])
