from typing import Annotated

from fastapi import APIRouter, Response

from dianji.accounts.gate import Caller
from dianji.chat import messages
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import Items, Number
from dianji.replies import chats, news, replies, versions, why
from dianji.replies.asking import Asking
from dianji.replies.schemas import Choice, ReplyView, Send, Why
from dianji.transcript import bubbles
from dianji.transcript.schemas import BubbleView, ChatView

C = "/companions/{slug}"

router = APIRouter(prefix="/api", tags=["messages"])

TheAsking = Annotated[Asking, part(Asking)]


@router.post(f"{C}/messages", status_code=201, responses={200: {"model": BubbleView}})
def send_message(
    slug: str,
    body: Send,
    response: Response,
    account: Caller,
    asking: TheAsking,
    database: TheDatabase,
) -> BubbleView:
    """201 for a new message, 200 for an id that is stored already, and 410 for an erased one."""
    with database.write(account.id) as db:
        message, is_new = asking.send(db, account, companions.by_slug(db, account.id, slug), body)
        shown = bubbles.view(db, message)
    response.status_code = 201 if is_new else 200
    return shown


@router.post(f"{C}/typing", status_code=204)
def keep_typing(slug: str, account: Caller, asking: TheAsking, database: TheDatabase) -> None:
    """Hold a waiting reply back for a few seconds more."""
    with database.write(account.id) as db:
        asking.typing(db, companions.by_slug(db, account.id, slug))


@router.get(f"{C}/reply")
def read_reply(slug: str, account: Caller, database: TheDatabase) -> Items[ReplyView]:
    """The latest reply, after the one that it waits behind, if there is one."""
    with database.read() as db:
        return _current(db, companions.by_slug(db, account.id, slug))


@router.post(f"{C}/reply")
def reply_now(
    slug: str, account: Caller, asking: TheAsking, database: TheDatabase
) -> Items[ReplyView]:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        asking.reply_now(db, account, companion)
        return _current(db, companion)


@router.post(f"{C}/reply/stop")
def stop_reply(
    slug: str, account: Caller, asking: TheAsking, database: TheDatabase
) -> Items[ReplyView]:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        asking.stop(db, companion)
        return _current(db, companion)


@router.post(f"{C}/reply/retry")
def retry_reply(
    slug: str, account: Caller, asking: TheAsking, database: TheDatabase
) -> Items[ReplyView]:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        asking.retry(db, account, companion)
        return _current(db, companion)


@router.post(f"{C}/reply/regenerate")
def regenerate_reply(
    slug: str, account: Caller, asking: TheAsking, database: TheDatabase
) -> Items[ReplyView]:
    """Write another version of the latest reply."""
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        asking.regenerate(db, account, companion)
        return _current(db, companion)


@router.post(f"{C}/replies/{{id}}/choose")
def choose_version(
    slug: str, id: Number, body: Choice, account: Caller, database: TheDatabase
) -> Items[BubbleView]:
    with database.write(account.id) as db:
        seqs = versions.choose(db, companions.by_slug(db, account.id, slug), id, body.version)
        return Items(items=bubbles.views(db, messages.in_order(messages.by_seq(db, seqs).values())))


@router.get("/chats")
def list_chats(account: Caller, database: TheDatabase) -> Items[ChatView]:
    with database.read() as db:
        return Items(items=chats.of_account(db, account.id))


@router.get(f"{C}/replies/{{id}}/why")
def explain_reply(slug: str, id: Number, account: Caller, database: TheDatabase) -> Why:
    """What its prompt held, and the tokens that it used."""
    with database.read() as db:
        return why.explain(db, account.language, companions.by_slug(db, account.id, slug).id, id)


def _current(db: Db, companion: Companion) -> Items[ReplyView]:
    return Items(items=[news.reply_view(db, each) for each in replies.current(db, companion.id)])
