from fastapi import APIRouter

from dianji.accounts.gate import Caller
from dianji.core.parts import TheDatabase
from dianji.look import choosing, look
from dianji.look.schemas import ChatLookChange, Look, LookChange

router = APIRouter(prefix="/api", tags=["look"])


@router.get("/look")
def read_look(account: Caller, database: TheDatabase) -> Look:
    with database.read() as db:
        return look.read(db, account.id)


@router.patch("/look")
async def change_look(body: LookChange, account: Caller, database: TheDatabase) -> Look:
    replacements = await choosing.prepare(database, account.id, body)
    return await database.writing(account.id, look.change, account.id, body, replacements)


@router.patch("/companions/{slug}/look")
async def change_chat_look(
    slug: str, body: ChatLookChange, account: Caller, database: TheDatabase
) -> Look:
    replacements = await choosing.prepare(database, account.id, body)
    return await database.writing(
        account.id, look.change_chat, account.id, slug, body, replacements
    )
