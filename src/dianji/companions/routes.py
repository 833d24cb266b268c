from fastapi import APIRouter

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.companions.schemas import CompanionChange, CompanionView, NewCompanion
from dianji.core.parts import TheDatabase
from dianji.core.schemas import Items

router = APIRouter(prefix="/api/companions", tags=["companions"])


@router.get("")
def list_companions(account: Caller, database: TheDatabase) -> Items[CompanionView]:
    with database.read() as db:
        own = companions.of_account(db, account.id)
    return Items(items=[CompanionView.model_validate(each) for each in own])


@router.post("", status_code=201)
def create_companion(body: NewCompanion, account: Caller, database: TheDatabase) -> CompanionView:
    with database.write(account.id) as db:
        return CompanionView.model_validate(companions.create(db, account.id, body))


@router.get("/{slug}")
def read_companion(slug: str, account: Caller, database: TheDatabase) -> CompanionView:
    with database.read() as db:
        return CompanionView.model_validate(companions.by_slug(db, account.id, slug))


@router.patch("/{slug}")
def change_companion(
    slug: str, body: CompanionChange, account: Caller, database: TheDatabase
) -> CompanionView:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        return CompanionView.model_validate(companions.change(db, companion, body))
