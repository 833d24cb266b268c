from typing import Annotated

from fastapi import APIRouter

from dianji.accounts.accounts import Account
from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.parts import TheDatabase, part
from dianji.providers.chat_models import with_traits
from dianji.providers.choice import Choices
from dianji.providers.presets import Preset
from dianji.reflection import estimating, state
from dianji.reflection.notices import notice
from dianji.reflection.schemas import Estimate, ReflectionView
from dianji.reflection.showing import Frame

TheChoices = Annotated[Choices, part(Choices)]

router = APIRouter(prefix="/api/companions/{slug}/reflection", tags=["reflection"])


@router.get("")
def read_reflection(
    slug: str, account: Caller, database: TheDatabase, choices: TheChoices, estimate: bool = False
) -> ReflectionView:
    with database.read() as db:
        companion = companions.by_slug(db, account.id, slug)
        costs = _estimate(db, choices, account, companion) if estimate else None
        return _view(db, choices, account, companion, costs)


@router.post("")
def start_reflection(
    slug: str, account: Caller, database: TheDatabase, choices: TheChoices
) -> ReflectionView:
    """Reflect on all that has not been reflected on, oldest first, even if `reflects` is off."""
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        if choices.source(db, account.id, companion.id) != "built_in":
            state.start(db, companion)
        return _view(db, choices, account, companion)


@router.delete("")
def stop_reflection(
    slug: str, account: Caller, database: TheDatabase, choices: TheChoices
) -> ReflectionView:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        state.stop(db, companion)
        return _view(db, choices, account, companion)


def _view(
    db: Db, choices: Choices, account: Account, companion: Companion, costs: Estimate | None = None
) -> ReflectionView:
    now = state.read(db, companion.id)
    is_built_in = choices.source(db, account.id, companion.id) == "built_in"
    problem = notice("built_in", account.language) if is_built_in else now.problem
    running = now.run_until is not None
    return ReflectionView(running=running, done=now.done, problem=problem, estimate=costs)


def _estimate(db: Db, choices: Choices, account: Account, companion: Companion) -> Estimate:
    """With the built-in model, it is for the usual model that the user might add."""
    model = choices.remote(db, account, companion.id)
    ratio = with_traits(db, account.id, model).traits.token_ratio if model else 1
    budget = int((model.budget if model else Preset.budget) / ratio)
    return estimating.estimate(db, companion, Frame.of(account, companion, budget), ratio)
