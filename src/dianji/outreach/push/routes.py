import re
from typing import Annotated

from fastapi import APIRouter, Depends, Request

from dianji.accounts import gate
from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.errors import NotFound
from dianji.core.listening import is_loopback
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import Number
from dianji.core.settings import ORIGIN
from dianji.outreach.push import browsers, channels
from dianji.outreach.push.courier import Courier
from dianji.outreach.push.managing import Managing
from dianji.outreach.push.schemas import (
    ChannelChange,
    Channels,
    ChannelView,
    Linked,
    NewChannel,
    Subscription,
)

router = APIRouter(prefix="/api/push", tags=["push"])


async def _managing(
    request: Request, account: Caller, courier: Annotated[Courier, part(Courier)]
) -> Managing:
    origin = request.headers.get("origin", "")
    host = re.sub(r"^https?://|:[0-9]+$", "", origin).strip("[]")
    # On a phone, a link to this computer's own name for itself would lead nowhere.
    leads_here = re.fullmatch(ORIGIN, origin) and not is_loopback(host)
    return Managing(courier, account, gate.secret_of(request), origin if leads_here else None)


Mine = Annotated[Managing, Depends(_managing)]


@router.get("/channels")
def list_channels(mine: Mine, database: TheDatabase) -> Channels:
    key = browsers.public_key(browsers.signing_key(database, mine.courier.vault))
    with database.read() as db:
        own = channels.of_account(db, mine.account.id)
        return Channels(key=key, items=[mine.view(db, each) for each in own])


@router.post("/channels", status_code=201)
async def add_channel(body: NewChannel, mine: Mine) -> ChannelView:
    """Nothing is sent."""
    return await mine.add(body)


@router.patch("/channels/{id}")
def change_channel(
    id: Number, body: ChannelChange, mine: Mine, database: TheDatabase
) -> ChannelView:
    with database.write(mine.account.id) as db:
        channels.change(db, channels.own(db, mine.account.id, id), previews=body.previews)
        return mine.view(db, channels.own(db, mine.account.id, id))


@router.delete("/channels/{id}", status_code=204)
def remove_channel(id: Number, account: Caller, database: TheDatabase) -> None:
    with database.write(account.id) as db:
        channels.remove(db, channels.own(db, account.id, id))


@router.post("/channels/{id}/test")
async def test_channel(id: Number, mine: Mine) -> ChannelView:
    """409 with the cause, if the service does not take it."""
    return await mine.test(id)


@router.post("/subscription", status_code=201)
async def subscribe(body: Subscription, mine: Mine) -> ChannelView:
    """Web Push for the calling device, for as long as it is signed in."""
    return await mine.subscribe(body, only_again=False)


@router.put("/subscription")
async def subscribe_again(body: Subscription, mine: Mine) -> ChannelView:
    """404 if the user has removed the device's channel, which must then stay removed."""
    return await mine.subscribe(body, only_again=True)


@router.get("/links/{id}")
def follow_link(id: Number, account: Caller, database: TheDatabase) -> Linked:
    """Whose chat the number in a push's link stands for."""
    with database.read() as db:
        companion = companions.find(db, id)
    if companion is None or companion.account_id != account.id or companion.trashed_at:
        raise NotFound("companion_not_found", "The chat that this link led to is not here.")
    return Linked(companion=companion.slug)
