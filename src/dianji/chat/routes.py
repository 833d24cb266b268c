from typing import Annotated

from fastapi import APIRouter, Query

from dianji.accounts.gate import Caller
from dianji.chat import history, messages
from dianji.chat.schemas import MessageFilter, MessageId, MessagePage, MessageView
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


@router.get("/messages/{id}")
def read_message(slug: str, id: MessageId, account: Caller, database: TheDatabase) -> MessageView:
    """404 for one in the trash, and 410 for one that was erased."""
    with database.read() as db:
        message = messages.named(db, companions.by_slug(db, account.id, slug).id, id)
    return MessageView.model_validate(message)
