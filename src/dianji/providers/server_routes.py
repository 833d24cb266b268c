from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Depends

from dianji.accounts import calls
from dianji.accounts.gate import Caller, require_admin
from dianji.core import options
from dianji.core.database import SERVER, Db
from dianji.core.errors import Invalid
from dianji.core.parts import TheDatabase, TheSettings, part
from dianji.core.settings import Settings
from dianji.core.vault import Vault
from dianji.providers import proxy
from dianji.providers.failures import ProviderFailure
from dianji.providers.guard import check_proxy
from dianji.providers.schemas import ServerChange, ServerView
from dianji.providers.sentences import sentence


async def _admin_only(account: Caller) -> None:
    require_admin(account, "see or change the server's settings")


router = APIRouter(prefix="/api/server", tags=["server"], dependencies=[Depends(_admin_only)])

TheVault = Annotated[Vault, part(Vault)]


@router.get("")
def read_server(settings: TheSettings, vault: TheVault, database: TheDatabase) -> ServerView:
    with database.read() as db:
        return _view(db, settings, vault)


@router.patch("")
def change_server(
    body: ServerChange,
    account: Caller,
    settings: TheSettings,
    vault: TheVault,
    database: TheDatabase,
) -> ServerView:
    try:
        if body.proxy:
            check_proxy(body.proxy)
    except ProviderFailure as failure:
        raise Invalid(failure.code, sentence(failure.code, account.language)) from None
    with database.write(SERVER) as db:
        for name, limit in body.model_dump(exclude_none=True, exclude={"proxy"}).items():
            options.put(db, name, str(limit))
        if body.proxy is not None:
            proxy.put(db, vault, body.proxy)
        return _view(db, settings, vault)


def _view(db: Db, settings: Settings, vault: Vault) -> ServerView:
    url = proxy.read(db, vault)
    shown = str(check_proxy(url).url) if url else ""
    return ServerView(proxy=shown, **asdict(calls.limits(db, settings)))
