"""An account's threads, the last used first: all of them, or those that hold some words."""

from collections.abc import Iterator, Sequence
from itertools import product

from sqlalchemy import literal, tuple_

from dianji.agents import runs, threads
from dianji.agents.happenings import Happening, RunEdit, RunPermission, RunStep, RunText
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


def holding(db: Db, account_id: int, words: Sequence[str]) -> Iterator[tuple[Thread, str]]:
    """For "Forget this": also hidden ones, and by their thoughts, steps and diffs too."""
    for thread in threads.where(db, rows.c.account_id == account_id, hidden_too=True):
        if (excerpt := _excerpt(db, thread, words, anywhere=True)) is not None:
            yield thread, excerpt


def _excerpt(db: Db, thread: Thread, words: Sequence[str], *, anywhere: bool = False) -> str | None:
    seqs = [run.seq for run in runs.where(db, run_rows.c.thread_seq == thread.seq)]
    happened = runs.events_of(db, seqs, *([] if anywhere else [run_events.c.kind == "text"]))
    said = []
    for seq, request in runs.requests_of(db, seqs).items():
        said += [request.text, request.selection, *_written([each.what for each in happened[seq]])]
    text = "\n".join([*said, thread.title or ""])
    return combing.first_place(text, words) if combing.holds(text, words) else None


def _written(happened: Sequence[Happening]) -> Iterator[str]:
    """A word may have come in two events."""
    for kind in ("text", "thought"):
        yield "".join(w.text for w in happened if isinstance(w, RunText) and w.kind == kind)
    for what in happened:
        if isinstance(what, RunStep | RunEdit | RunPermission):
            yield what.title
        if isinstance(what, RunPermission):
            yield what.detail
        if isinstance(what, RunEdit | RunPermission) and what.diff:
            for hunk, other in product(what.diff.hunks, ("added", "removed")):
                yield "".join(part.text for part in hunk.parts if part.kind != other)
