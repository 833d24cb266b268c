from typing import Annotated, Literal

from fastapi import APIRouter

from dianji.accounts.accounts import Account
from dianji.accounts.gate import Caller, require_admin
from dianji.core import options
from dianji.core.database import SERVER, Db
from dianji.core.errors import Invalid
from dianji.core.parts import TheDatabase, part
from dianji.providers.downloads import BUSY, MIRROR, Downloads, chat_models
from dianji.providers.failures import ProviderFailure
from dianji.providers.guard import Guard, Reach
from dianji.providers.schemas import Download, LocalModelsView
from dianji.providers.sentences import sentence

router = APIRouter(prefix="/api/local-models", tags=["models"])

TheDownloads = Annotated[Downloads, part(Downloads)]


@router.get("")
def read_local_models(
    account: Caller, downloads: TheDownloads, database: TheDatabase
) -> LocalModelsView:
    with database.read() as db:
        return downloads.view(db, account)


@router.post("/{which}")
async def fetch_local_model(
    which: Literal["chat", "encoder", "reranker"],
    account: Caller,
    downloads: TheDownloads,
    guard: Annotated[Guard, part(Guard)],
    database: TheDatabase,
    body: Download | None = None,
) -> LocalModelsView:
    """Start a download, and answer at once. Ask `GET /api/local-models` how far it has come."""
    wanted = body or Download()
    if wanted.mirror or wanted.folder:
        require_admin(account, "choose a mirror or a folder")
    if wanted.mirror:
        await _check_mirror(guard, account, wanted.mirror)

    def start(db: Db) -> LocalModelsView:
        if wanted.mirror is not None and account.is_admin:
            options.put(db, MIRROR, wanted.mirror)
        before = downloads.view(db, account)
        running = getattr(before, which)
        if not account.is_admin and running and running.state in BUSY:
            return before  # starting again would cancel what the administrator began
        for_recall = {"encoder": downloads.encoder, "reranker": downloads.reranker}
        if which == "chat":
            downloads.start(db, chat_models(account.language), wanted.folder)
        elif model := for_recall[which]:
            downloads.start(db, [model], wanted.folder)
        # Whoever needs a mirror for one model needs it for the encoder too.
        if wanted.mirror and which != "encoder" and downloads.encoder:
            downloads.start(db, [downloads.encoder])
        return downloads.view(db, account)

    return await database.writing(SERVER, start)


async def _check_mirror(guard: Guard, account: Account, mirror: str) -> None:
    try:
        await guard.check(mirror, Reach(trusted=True))
    except ProviderFailure as failure:
        raise Invalid(failure.code, sentence(failure.code, account.language)) from None
