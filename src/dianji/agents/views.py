"""Threads and runs as routes and events show them."""

from collections.abc import Mapping, Sequence

from dianji.agents import permissions, runs, threads
from dianji.agents.runs import Run
from dianji.agents.schemas import RunLine, RunNews, RunView, ThreadState, ThreadView
from dianji.agents.tables import run_events
from dianji.agents.tables import runs as run_rows
from dianji.agents.threads import Thread
from dianji.core.database import Db
from dianji.core.events import Event
from dianji.core.feed import Describe
from dianji.core.schemas import View
from dianji.notes import pages


def of_threads(db: Db, excerpts: Mapping[Thread, str]) -> list[ThreadView]:
    seqs = [thread.seq for thread in excerpts]
    about = pages.by_seq(db, {thread.page_seq for thread in excerpts}, trashed_too=True)
    slugs, states = threads.companions_of(db, seqs), _states(db, seqs)
    return [
        ThreadView.model_validate(
            vars(thread)
            | {
                "page_title": about[thread.page_seq].title if thread.page_seq in about else "",
                "title": thread.title or "",
                "companions": list(slugs[thread.seq].values()),
                "state": states.get(thread.seq, "idle"),
                "excerpt": excerpt,
            }
        )
        for thread, excerpt in excerpts.items()
    ]


def of_thread(db: Db, thread: Thread) -> ThreadView:
    return of_threads(db, {thread: ""})[0]


def of_runs(db: Db, some: Sequence[Run], after: int = 0) -> list[RunView]:
    seqs = [run.seq for run in some]
    happened = runs.events_of(db, seqs, run_events.c.number > after)
    asked = runs.requests_of(db, seqs)
    return [
        RunView(
            **RunLine.model_validate(run).model_dump(),
            text=asked[run.seq].text,
            selection=asked[run.seq].selection,
            # Not those that came after its state was read.
            events=[each for each in happened[run.seq] if each.number <= run.last_event],
        )
        for run in some
        if run.seq in asked
    ]


def _states(db: Db, seqs: Sequence[int]) -> dict[int, ThreadState]:
    """By its earliest open run."""
    found = runs.where(db, run_rows.c.thread_seq.in_(seqs), runs.IS_OPEN)
    asking = permissions.asking(db, [run.seq for run in found])

    def state(run: Run) -> ThreadState:
        return "asking" if run.seq in asking else "queued" if run.state == "queued" else "running"

    return {run.thread_seq: state(run) for run in found}


def _run(db: Db, event: Event) -> RunNews | None:
    if (run := runs.find(db, event.subject)) is None:
        return None
    is_light = run_events.c.kind.not_in(("edit", "permission"))
    latest = runs.events_of(db, [run.seq], run_events.c.number == run.last_event, is_light)
    line = RunLine.model_validate(run)
    return RunNews(page=run.page, run=line, event=next(iter(latest[run.seq]), None))


DESCRIBERS: dict[str, Describe] = {"run": _run, "threads": lambda db, event: View()}
