from typing import Annotated

from fastapi import APIRouter

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.clock import to_microseconds
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import Items
from dianji.memory.recalling import Recaller
from dianji.memory.schemas import RecalledView, RecallRequest
from dianji.recall.query import Query
from dianji.recall.why import explain

router = APIRouter(prefix="/api/companions/{slug}", tags=["recall"])


@router.post("/recall")
def recall(
    slug: str,
    body: RecallRequest,
    account: Caller,
    recaller: Annotated[Recaller, part(Recaller)],
    database: TheDatabase,
) -> Items[RecalledView]:
    """The best over all history, however weak or recent, best first."""
    with database.read() as db:
        companion = companions.by_slug(db, account.id, slug)
        query = Query(body.text, at=to_microseconds(body.at or db.now))
        found = recaller.recall(db, account, companion, query, limit=body.limit, wait=True)
    return Items(
        items=[
            RecalledView(
                id=each.message.id,
                kind="message",
                role=each.message.role,
                text=each.message.text,
                at=each.message.at,
                score=each.hit.score,
                strong=each.hit.strong,
                why=explain(each.hit, body.text, each.message.text, account.language),
            )
            for each in found
        ]
    )
