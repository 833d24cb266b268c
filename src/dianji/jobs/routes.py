from typing import Annotated

from fastapi import APIRouter, Query

from dianji.accounts.gate import Caller
from dianji.core.parts import TheDatabase, TheSettings
from dianji.core.schemas import Page
from dianji.index.store import EMBED, EMBED_PAGES
from dianji.jobs import listing, managing
from dianji.jobs.schemas import JobFilter, JobView
from dianji.replies.routes import TheAsking

router = APIRouter(prefix="/api/jobs", tags=["jobs"])


@router.get("")
def list_jobs(
    wanted: Annotated[JobFilter, Query()],
    account: Caller,
    settings: TheSettings,
    database: TheDatabase,
) -> Page[JobView]:
    """Failed, then running, then waiting; within each, the earliest first."""
    never_run = [EMBED, EMBED_PAGES] if settings.encoder == "none" else []
    with database.read() as db:
        found, following = listing.page(db, account, wanted, never_run)
        return Page[JobView](items=[managing.view(each) for each in found], next=following)


@router.post("/{id}/retry", status_code=204)
def retry_job(id: str, account: Caller, asking: TheAsking, database: TheDatabase) -> None:
    """409 for one that has not failed."""
    with database.write(account.id) as db:
        managing.retry(listing.named(db, account, id), asking)


@router.post("/{id}/cancel", status_code=204)
def cancel_job(id: str, account: Caller, asking: TheAsking, database: TheDatabase) -> None:
    """409 for one that must be done."""
    with database.write(account.id) as db:
        managing.cancel(listing.named(db, account, id), asking)
