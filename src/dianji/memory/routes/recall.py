from typing import Annotated

from fastapi import APIRouter
from fastapi import Query as InQuery

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.clock import to_microseconds
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import Items
from dianji.memory import presenting, results
from dianji.memory.recalling import Recaller
from dianji.memory.schemas import RecallRequest, Search
from dianji.memory.views import RecalledView, ThingView
from dianji.recall.query import Query

router = APIRouter()

TheRecaller = Annotated[Recaller, part(Recaller)]


@router.post("/recall")
def recall(
    slug: str, body: RecallRequest, account: Caller, recaller: TheRecaller, database: TheDatabase
) -> Items[RecalledView]:
    """The best over all history, however weak or recent, best first."""
    with database.read() as db:
        companion = companions.by_slug(db, account.id, slug)
        query = Query(body.text, at=to_microseconds(body.at or db.now))
        asked = recaller.ask(db, account, companion, query)
        said, known = asked.messages(body.limit, wait=True), asked.things(body.limit)
        found = results.fused(db, account, body.text, said, known, asked.pages(body.limit))
        return Items(items=found[: body.limit])


@router.get("/memory/search")
def search_memory(
    slug: str,
    wanted: Annotated[Search, InQuery()],
    account: Caller,
    recaller: TheRecaller,
    database: TheDatabase,
) -> Items[ThingView]:
    """Things of every kind, also candidates and what is no longer true."""
    with database.read() as db:
        companion = companions.by_slug(db, account.id, slug)
        found = results.searched(db, recaller, account, companion, wanted)
        return Items(items=presenting.views(db, account.language, found))
