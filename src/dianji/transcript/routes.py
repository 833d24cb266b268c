from typing import Annotated

from fastapi import APIRouter, Query

from dianji.accounts.gate import Caller
from dianji.chat import history, messages
from dianji.chat.messages import Position
from dianji.chat.schemas import MessageFilter, MessageId
from dianji.companions import companions
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import Page
from dianji.index.live import LiveIndexes
from dianji.transcript import bubbles, calendar, searching, unread
from dianji.transcript.schemas import BubbleView, Calendar, Read

router = APIRouter(prefix="/api/companions/{slug}", tags=["messages"])


@router.get("/messages")
def list_messages(
    slug: str,
    wanted: Annotated[MessageFilter, Query()],
    account: Caller,
    indexes: Annotated[LiveIndexes, part(LiveIndexes)],
    database: TheDatabase,
) -> Page[BubbleView]:
    """Newest first."""
    with database.read() as db:
        companion = companions.by_slug(db, account.id, slug)
        among = searching.candidates(db, indexes, companion, wanted)
        found, following = history.page(db, companion.id, wanted, among)
        return Page[BubbleView](items=bubbles.views(db, found, wanted.words), next=following)


@router.get("/messages/{id}")
def read_message(slug: str, id: MessageId, account: Caller, database: TheDatabase) -> BubbleView:
    """404 for one in the trash, and 410 for one that was erased."""
    with database.read() as db:
        return bubbles.view(db, messages.named(db, companions.by_slug(db, account.id, slug).id, id))


@router.get("/calendar")
def read_calendar(
    slug: str,
    account: Caller,
    database: TheDatabase,
    month: Annotated[str | None, Query(pattern=r"^(19|2[0-9])[0-9]{2}-(0[1-9]|1[0-2])$")] = None,
) -> Calendar:
    """This month by default."""
    with database.read() as db:
        companion = companions.by_slug(db, account.id, slug)
        year, number = map(int, (month or f"{db.now.astimezone(account.zone):%Y-%m}").split("-"))
        return calendar.month(db, companion.id, year, number, account.zone)


@router.post("/read", status_code=204)
def mark_read(slug: str, body: Read, account: Caller, database: TheDatabase) -> None:
    with database.write(account.id) as db:
        unread.read_up_to(db, companions.by_slug(db, account.id, slug), Position.parse(body.order))
