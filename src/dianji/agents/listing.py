"""An account's threads, the last used first: all of them, or those that hold some words."""

from collections.abc import Sequence

from sqlalchemy import literal, tuple_

from dianji.agents import runs, threads
from dianji.agents.happenings import RunText
from dianji.agents.schemas import ThreadFilter
from dianji.agents.tables import run_events
from dianji.agents.tables import runs as run_rows
from dianji.agents.tables import threads as rows
from dianji.agents.threads import Thread
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.notes import combing, pages
from dianji.recall.terms import fold

MOST_SEARCHED = 500  # in one request; its cursor leads on from there


def page(db: Db, account_id: int, wanted: ThreadFilter) -> tuple[dict[Thread, str], str | None]:
    """Each with its excerpt, and the next page's cursor."""
    which = [rows.c.account_id == account_id]
    if wanted.page:
        which.append(rows.c.page_seq == pages.get(db, account_id, wanted.page).seq)
    if wanted.cursor:
        place = (literal(int(each)) for each in wanted.cursor.split("."))
        which.append(tuple_(rows.c.updated_at, rows.c.seq) < tuple_(*place))
    words = fold(wanted.q).split()
    most = MOST_SEARCHED if words else wanted.limit
    some = threads.where(db, *which, limit=most + 1)
    found: dict[Thread, str] = {}
    for count, thread in enumerate(some):
        if count == most or len(found) == wanted.limit:
            last = some[count - 1]
            return found, f"{to_microseconds(last.updated_at)}.{last.seq}"
        if (excerpt := _excerpt(db, thread, words) if words else "") is not None:
            found[thread] = excerpt
    return found, None


def _excerpt(db: Db, thread: Thread, words: Sequence[str]) -> str | None:
    seqs = [run.seq for run in runs.where(db, run_rows.c.thread_seq == thread.seq)]
    answers = runs.events_of(db, seqs, run_events.c.kind == "text")
    said = []
    for seq, request in runs.requests_of(db, seqs).items():
        answer = "".join(each.what.text for each in answers[seq] if isinstance(each.what, RunText))
        said += [request.text, request.selection, answer]
    text = "\n".join([*said, thread.title or ""])
    return combing.first_place(text, words) if combing.holds(text, words) else None
