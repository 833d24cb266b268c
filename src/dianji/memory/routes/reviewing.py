from fastapi import APIRouter

from dianji.accounts.accounts import Account
from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.database import Database
from dianji.core.parts import TheDatabase
from dianji.core.schemas import Number, Page
from dianji.memory import editing, presenting, stories, things
from dianji.memory.schemas import Review, ThePaging, ThingChange, ThingId
from dianji.memory.views import Candidate, ChangeView, ThingView
from dianji.memory.words import PATHS, Kind

router = APIRouter()


@router.get("/inbox")
def list_candidates(
    slug: str, paging: ThePaging, account: Caller, database: TheDatabase
) -> Page[Candidate]:
    with database.read() as db:
        return stories.inbox(db, account.language, companions.by_slug(db, account.id, slug), paging)


@router.post("/inbox", status_code=204)
def review_candidates(slug: str, body: Review, account: Caller, database: TheDatabase) -> None:
    with database.write(account.id) as db:
        editing.review(db, companions.by_slug(db, account.id, slug), body)


@router.get("/changes")
def list_changes(
    slug: str, paging: ThePaging, account: Caller, database: TheDatabase
) -> Page[ChangeView]:
    with database.read() as db:
        companion = companions.by_slug(db, account.id, slug)
        return stories.log(db, account.language, companion.id, paging)


@router.post("/changes/{id}/undo")
def undo_change(slug: str, id: Number, account: Caller, database: TheDatabase) -> ChangeView:
    return _roll(database, account, slug, id, back=True)


@router.post("/changes/{id}/redo")
def redo_change(slug: str, id: Number, account: Caller, database: TheDatabase) -> ChangeView:
    return _roll(database, account, slug, id, back=False)


def _roll(database: Database, account: Account, slug: str, id: int, *, back: bool) -> ChangeView:
    with database.write(account.id) as db:
        editing.roll(db, companions.by_slug(db, account.id, slug), id, back=back)
        return stories.change(db, account.language, id)


def _add_edit_route(kind: Kind) -> None:
    @router.patch(f"/{PATHS[kind]}/{{id}}", name=f"edit_{kind}")
    def edit(
        slug: str, id: ThingId, body: ThingChange, account: Caller, database: TheDatabase
    ) -> ThingView:
        """The old wording stays in its story. Editing a candidate accepts it."""
        with database.write(account.id) as db:
            companion = companions.by_slug(db, account.id, slug)
            thing = editing.edit(db, companion, things.named(db, companion.id, kind, id), body)
            return presenting.view(db, account.language, thing)


for each in PATHS:
    _add_edit_route(each)
