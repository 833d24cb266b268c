from typing import Annotated

from fastapi import APIRouter

from dianji.accounts.gate import Caller
from dianji.agents.launching.launcher import Launcher
from dianji.agents.running.pool import Pool
from dianji.agents.schemas import AgentModels, AgentView
from dianji.core.parts import TheDatabase, part
from dianji.core.schemas import Items

TheLauncher = Annotated[Launcher, part(Launcher)]

router = APIRouter(prefix="/api/agents")


@router.get("")
def list_agents(account: Caller, launcher: TheLauncher, database: TheDatabase) -> Items[AgentView]:
    """Each with its health. The bundled one comes first."""
    with database.read() as db:
        items = [
            AgentView(
                name=each.name,
                title=each.title,
                is_external=each.is_external,
                **vars(launcher.health(db, account, each)),
            )
            for each in launcher.profiles
        ]
    return Items(items=items)


@router.get("/{name}/models")
async def list_agent_models(
    name: str, account: Caller, pool: Annotated[Pool, part(Pool)]
) -> AgentModels:
    """As the agent reports them. The first call starts it, which may take some seconds."""
    return await pool.models(account, name)
