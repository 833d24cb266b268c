from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from dianji.accounts.accounts import Account
from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.database import Db
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import Items
from dianji.providers import usage
from dianji.providers.choice import Choices
from dianji.providers.presets import PRESETS
from dianji.providers.schemas import (
    DayUsage,
    ListedModelView,
    ModelView,
    OwnModel,
    PresetView,
    Provider,
    TestResult,
)
from dianji.providers.trials import Trials

router = APIRouter(prefix="/api", tags=["models"])
# Served twice: for the account, and for each companion.
_model = APIRouter()


@dataclass(frozen=True)
class _Whose:
    account: Account
    slug: str | None

    def companion_id(self, db: Db) -> int | None:
        return None if self.slug is None else companions.by_slug(db, self.account.id, self.slug).id


async def _whose(account: Caller, request: Request) -> _Whose:
    return _Whose(account, request.path_params.get("slug"))


def _own_companion(slug: str, account: Caller, database: TheDatabase) -> None:
    """Puts the slug in the schema, and refuses an unknown one before the body is judged."""
    with database.read() as db:
        companions.by_slug(db, account.id, slug)


Whose = Annotated[_Whose, Depends(_whose)]
TheChoices = Annotated[Choices, part(Choices)]
TheTrials = Annotated[Trials, part(Trials)]


@router.get("/model/presets")
async def list_presets() -> Items[PresetView]:
    return Items(items=[PresetView.model_validate(each) for each in PRESETS.values()])


@router.get("/usage")
def read_usage(
    account: Caller, database: TheDatabase, days: Annotated[int, Query(ge=1, le=366)] = 30
) -> Items[DayUsage]:
    """Every day of the span in the account's zone, the oldest first and today last."""
    with database.read() as db:
        return Items(items=usage.by_day(db, account, days))


@_model.get("")
def read_model(whose: Whose, choices: TheChoices, database: TheDatabase) -> ModelView:
    with database.read() as db:
        return choices.view(db, whose.account, whose.companion_id(db))


@_model.put("")
async def use_own_model(
    body: OwnModel, whose: Whose, choices: TheChoices, trials: TheTrials, database: TheDatabase
) -> ModelView:
    def save(db: Db) -> ModelView:
        companion_id = whose.companion_id(db)
        choices.use_own(db, whose.account, companion_id, body)
        return choices.view(db, whose.account, companion_id)

    await trials.check_address(whose.account, body)
    return await database.writing(whose.account.id, save)


@_model.put("/built-in")
def use_built_in_model(whose: Whose, choices: TheChoices, database: TheDatabase) -> ModelView:
    with database.write(whose.account.id) as db:
        companion_id = whose.companion_id(db)
        choices.use_built_in(db, whose.account, companion_id)
        return choices.view(db, whose.account, companion_id)


@_model.delete("")
def forget_model(whose: Whose, choices: TheChoices, database: TheDatabase) -> ModelView:
    """Forget the model and its key. The next in line answers: account, server, built-in."""
    with database.write(whose.account.id) as db:
        companion_id = whose.companion_id(db)
        choices.forget(db, whose.account, companion_id)
        return choices.view(db, whose.account, companion_id)


@_model.post("/list")
async def list_models(
    body: Provider, whose: Whose, trials: TheTrials, database: TheDatabase
) -> Items[ListedModelView]:
    companion_id = await database.reading(whose.companion_id)
    listed = await trials.list_models(whose.account, companion_id, body)
    return Items(items=[ListedModelView.model_validate(each) for each in listed])


@_model.post("/test")
async def test_model(
    body: OwnModel, whose: Whose, trials: TheTrials, database: TheDatabase
) -> TestResult:
    companion_id = await database.reading(whose.companion_id)
    seconds = await trials.test(whose.account, companion_id, body)
    return TestResult(milliseconds=round(seconds * 1000))


router.include_router(_model, prefix="/model")
router.include_router(
    _model, prefix="/companions/{slug}/model", dependencies=[Depends(_own_companion)]
)
