import asyncio
from typing import Any

from fastapi import APIRouter, Response

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.parts import TheDatabase
from dianji.look import avatars
from dianji.pictures import preparing
from dianji.transfer.cards import editing, exporting, greeting
from dianji.transfer.cards.exporting import Format, Shape
from dianji.transfer.cards.schemas import CardChange, CardView, GreetingChoice

_TYPES = {"json": "application/json", "png": "image/png", "charx": "application/zip"}
_FILES: dict[int | str, dict[str, Any]] = {200: {"content": {each: {} for each in _TYPES.values()}}}

router = APIRouter(prefix="/api/companions/{slug}", tags=["cards"])


@router.get("/card")
def read_card(slug: str, account: Caller, database: TheDatabase) -> CardView:
    with database.read() as db:
        return editing.view(db, companions.by_slug(db, account.id, slug))


@router.patch("/card")
def change_card(slug: str, body: CardChange, account: Caller, database: TheDatabase) -> CardView:
    with database.write(account.id) as db:
        companion = editing.change(db, companions.by_slug(db, account.id, slug), body)
    with database.read() as db:
        return editing.view(db, companion)


@router.put("/greeting", status_code=204)
def choose_greeting(
    slug: str, body: GreetingChoice, account: Caller, database: TheDatabase
) -> None:
    """Opens the chat with it, in place of any other. 409 once the chat has begun."""
    with database.write(account.id) as db:
        greeting.choose(db, companions.by_slug(db, account.id, slug), body.number)


@router.get("/card/file", response_class=Response, responses=_FILES)
async def export_card(
    slug: str, account: Caller, database: TheDatabase, format: Format = "json"
) -> Response:
    """With its lore, and with nothing about the user."""
    companion = await database.reading(companions.by_slug, account.id, slug)
    own = await database.reading(exporting.card_of, companion)
    avatar = await database.reading(avatars.content, companion) if format != "json" else None
    picture = (await preparing.png(avatar)).content if avatar or format == "png" else None
    content = await asyncio.to_thread(exporting.card_file, own, format, picture)
    return _download(content, slug, format)


@router.get("/lorebook", response_class=Response)
def export_lore(slug: str, account: Caller, database: TheDatabase, shape: Shape = "v3") -> Response:
    with database.read() as db:
        content = exporting.book_file(db, companions.by_slug(db, account.id, slug), shape)
    return _download(content, f"{slug}-lore", "json")


def _download(content: bytes, name: str, format: Format) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{format}"'}
    return Response(content, 200, headers | {"Cache-Control": "no-store"}, _TYPES[format])
