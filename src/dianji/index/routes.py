from typing import Annotated

from fastapi import APIRouter, BackgroundTasks

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import View
from dianji.index import store
from dianji.index.live import LiveIndexes

router = APIRouter(prefix="/api/companions/{slug}", tags=["recall"])


class IndexState(View):
    messages: int
    embedded: int


@router.get("/index")
def read_index(
    slug: str,
    account: Caller,
    indexes: Annotated[LiveIndexes, part(LiveIndexes)],
    database: TheDatabase,
    afterwards: BackgroundTasks,
) -> IndexState:
    with database.read() as db:
        companion = companions.by_slug(db, account.id, slug)
        state = store.state(db, companion.id, "message")
    # The app asks this when a chat opens, so a long history is in memory before the first send.
    afterwards.add_task(database.reading, indexes.warm, companion)
    return IndexState(messages=state.entries, embedded=state.embedded)
