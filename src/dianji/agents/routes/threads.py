from typing import Annotated

from fastapi import APIRouter, Query, Response

from dianji.accounts.gate import Caller
from dianji.agents import listing, queue, runs, sights, threads, views
from dianji.agents.launching.launcher import DEFAULT
from dianji.agents.routes.agents import TheLauncher
from dianji.agents.schemas import NewRun, NewThread, RunView, ThreadChange, ThreadFilter, ThreadView
from dianji.agents.tables import runs as run_rows
from dianji.agents.tables import threads as rows
from dianji.core.parts import TheDatabase
from dianji.core.schemas import Number, Page

router = APIRouter(prefix="/api/threads")


@router.get("")
def list_threads(
    wanted: Annotated[ThreadFilter, Query()], account: Caller, database: TheDatabase
) -> Page[ThreadView]:
    """The last used first. In a search, a page may be short or empty and still have a `next`."""
    with database.read() as db:
        found, following = listing.page(db, account.id, wanted)
        return Page(items=views.of_threads(db, found), next=following)


@router.post("", status_code=201)
def create_thread(
    body: NewThread, account: Caller, launcher: TheLauncher, database: TheDatabase
) -> ThreadView:
    """503 or 403, with the reason, if the agent cannot be used."""
    profile = launcher.profile(body.agent or DEFAULT)
    with database.read() as db:
        launcher.require(db, account, profile)
    with database.write(account.id) as db:
        return views.of_thread(db, threads.create(db, account.id, profile.name, body))


@router.get("/{id}")
def read_thread(id: str, account: Caller, database: TheDatabase) -> ThreadView:
    with database.read() as db:
        return views.of_thread(db, threads.get(db, account.id, id))


@router.patch("/{id}")
def change_thread(
    id: str, body: ThreadChange, account: Caller, database: TheDatabase
) -> ThreadView:
    """What it may do changes with its agent's next call; its model, with its next run."""
    with database.write(account.id) as db:
        return views.of_thread(db, threads.change(db, threads.get(db, account.id, id), body))


@router.delete("/{id}", status_code=204)
def erase_thread(id: str, account: Caller, database: TheDatabase) -> None:
    """For good, also during a run or with its page in the trash. The edits that it made stay."""
    with database.write(account.id) as db:
        thread = threads.get(db, account.id, id, hidden_too=True)
        sights.erase(db, account.id, rows.c.seq == thread.seq)


@router.get("/{id}/runs")
def list_runs(
    id: str,
    account: Caller,
    database: TheDatabase,
    cursor: Number | None = None,
    limit: Annotated[int, Query(ge=1, le=50)] = 20,
) -> Page[RunView]:
    """The newest first, each with its events."""
    with database.read() as db:
        which = [run_rows.c.thread_seq == threads.get(db, account.id, id).seq]
        if cursor is not None:
            which.append(run_rows.c.seq < cursor)
        found = runs.where(db, *which, limit=limit + 1)
        following = str(found[limit - 1].seq) if len(found) > limit else None
        return Page(items=views.of_runs(db, found[:limit]), next=following)


@router.post("/{id}/runs", status_code=201)
def create_run(
    id: str,
    body: NewRun,
    account: Caller,
    launcher: TheLauncher,
    database: TheDatabase,
    response: Response,
) -> RunView:
    """It starts when those before it have ended. 200 for an id that is known."""
    with database.read() as db:
        launcher.require(db, account, launcher.profile(threads.get(db, account.id, id).agent))
    with database.write(account.id) as db:
        run, is_new = queue.add(db, account, threads.get(db, account.id, id), body)
        response.status_code = 201 if is_new else 200
        return views.of_runs(db, [run])[0]


@router.post("/{id}/abort")
def abort_thread(id: str, account: Caller, database: TheDatabase) -> ThreadView:
    """Its run under way, and all that wait."""
    with database.write(account.id) as db:
        thread = threads.get(db, account.id, id)
        queue.abort(db, account, runs.where(db, run_rows.c.thread_seq == thread.seq, runs.IS_OPEN))
        return views.of_thread(db, thread)
