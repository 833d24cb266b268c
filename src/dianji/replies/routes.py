from typing import Annotated

from fastapi import APIRouter, Response

from dianji.accounts.gate import Caller
from dianji.chat.schemas import MessageView
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import Items, Number
from dianji.replies import replies, why
from dianji.replies.asking import Asking
from dianji.replies.schemas import ReplyView, Send, Why

router = APIRouter(prefix="/api/companions/{slug}", tags=["messages"])

TheAsking = Annotated[Asking, part(Asking)]


@router.post("/messages", status_code=201, responses={200: {"model": MessageView}})
def send_message(
    slug: str,
    body: Send,
    response: Response,
    account: Caller,
    asking: TheAsking,
    database: TheDatabase,
) -> MessageView:
    """201 for a new message, 200 for an id that is stored already, and 410 for an erased one."""
    with database.write(account.id) as db:
        message, is_new = asking.send(db, account, companions.by_slug(db, account.id, slug), body)
    response.status_code = 201 if is_new else 200
    return MessageView.model_validate(message)


@router.post("/typing", status_code=204)
def keep_typing(slug: str, account: Caller, asking: TheAsking, database: TheDatabase) -> None:
    """Hold a waiting reply back for a few seconds more."""
    with database.write(account.id) as db:
        asking.typing(db, companions.by_slug(db, account.id, slug))


@router.get("/reply")
def read_reply(slug: str, account: Caller, database: TheDatabase) -> Items[ReplyView]:
    """The latest reply, after the one that it waits behind, if there is one."""
    with database.read() as db:
        return _current(db, companions.by_slug(db, account.id, slug))


@router.post("/reply")
def reply_now(
    slug: str, account: Caller, asking: TheAsking, database: TheDatabase
) -> Items[ReplyView]:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        asking.reply_now(db, account, companion)
        return _current(db, companion)


@router.post("/reply/stop")
def stop_reply(
    slug: str, account: Caller, asking: TheAsking, database: TheDatabase
) -> Items[ReplyView]:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        asking.stop(db, companion)
        return _current(db, companion)


@router.post("/reply/retry")
def retry_reply(
    slug: str, account: Caller, asking: TheAsking, database: TheDatabase
) -> Items[ReplyView]:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        asking.retry(db, account, companion)
        return _current(db, companion)


@router.get("/replies/{id}/why")
def explain_reply(slug: str, id: Number, account: Caller, database: TheDatabase) -> Why:
    """What its prompt held, and the tokens that it used."""
    with database.read() as db:
        return why.explain(db, account.language, companions.by_slug(db, account.id, slug).id, id)


def _current(db: Db, companion: Companion) -> Items[ReplyView]:
    return Items(
        items=[ReplyView.model_validate(each) for each in replies.current(db, companion.id)]
    )
