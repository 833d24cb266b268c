from fastapi import APIRouter

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.parts import TheDatabase
from dianji.core.schemas import View
from dianji.index import store

router = APIRouter(prefix="/api/companions/{slug}", tags=["recall"])


class IndexState(View):
    messages: int
    embedded: int


@router.get("/index")
def read_index(slug: str, account: Caller, database: TheDatabase) -> IndexState:
    with database.read() as db:
        state = store.state(db, companions.by_slug(db, account.id, slug).id)
    return IndexState(messages=state.entries, embedded=state.embedded)
