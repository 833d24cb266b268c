from typing import Annotated

from fastapi import APIRouter, Query

from dianji.accounts.gate import Caller
from dianji.chat import history
from dianji.chat.schemas import MessageFilter, MessagePage, MessageView
from dianji.companions import companions
from dianji.core.parts import TheDatabase

router = APIRouter(prefix="/api/companions/{slug}", tags=["messages"])


@router.get("/messages")
def list_messages(
    slug: str, wanted: Annotated[MessageFilter, Query()], account: Caller, database: TheDatabase
) -> MessagePage:
    """Newest first."""
    with database.read() as db:
        items, cursor = history.page(db, companions.by_slug(db, account.id, slug).id, wanted)
    return MessagePage(items=[MessageView.model_validate(each) for each in items], next=cursor)
