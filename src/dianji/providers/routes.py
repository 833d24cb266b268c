from typing import Annotated

from fastapi import APIRouter

from dianji.accounts.gate import Caller
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import Items
from dianji.providers import choice
from dianji.providers.choice import Choices
from dianji.providers.presets import PRESETS
from dianji.providers.schemas import (
    ListedModelView,
    ModelView,
    OwnModel,
    PresetView,
    Provider,
    TestResult,
)
from dianji.providers.trials import Trials

router = APIRouter(prefix="/api/model", tags=["models"])

TheChoices = Annotated[Choices, part(Choices)]
TheTrials = Annotated[Trials, part(Trials)]


@router.get("/presets")
async def list_presets() -> Items[PresetView]:
    return Items(items=[PresetView.model_validate(each) for each in PRESETS.values()])


@router.get("")
def read_model(account: Caller, choices: TheChoices, database: TheDatabase) -> ModelView:
    with database.read() as db:
        return choices.view(db, account.id)


@router.put("")
async def use_own_model(
    body: OwnModel, account: Caller, choices: TheChoices, trials: TheTrials, database: TheDatabase
) -> ModelView:
    await trials.check_address(account, body)
    await database.writing(account.id, choices.use_own, account, body)
    return await database.reading(choices.view, account.id)


@router.put("/built-in")
def use_built_in_model(account: Caller, choices: TheChoices, database: TheDatabase) -> ModelView:
    with database.write(account.id) as db:
        choice.use_built_in(db, account.id)
        return choices.view(db, account.id)


@router.delete("")
def forget_model(account: Caller, choices: TheChoices, database: TheDatabase) -> ModelView:
    """Forget the account's model and key. The server's model answers, or else the built-in one."""
    with database.write(account.id) as db:
        choice.forget(db, account.id)
        return choices.view(db, account.id)


@router.post("/list")
async def list_models(body: Provider, account: Caller, trials: TheTrials) -> Items[ListedModelView]:
    listed = await trials.list_models(account, body)
    return Items(items=[ListedModelView.model_validate(each) for each in listed])


@router.post("/test")
async def test_model(body: OwnModel, account: Caller, trials: TheTrials) -> TestResult:
    return TestResult(milliseconds=round(await trials.test(account, body) * 1000))
