"""A thread's token at /mcp/: what its agent may do, and what the thread keeps of each call."""

from dataclasses import dataclass, replace
from functools import partial

from dianji.agents import limits, sights, threads
from dianji.agents.happenings import OptionKind, PermissionOption, RunEdit
from dianji.agents.running.pool import Held, Pool
from dianji.agents.running.turn import Turn
from dianji.agents.threads import Thread
from dianji.core.database import Database, Db
from dianji.notes.pages import Page
from dianji.tools.caller import Caller
from dianji.tools.schemas import Proposal
from dianji.tools.scopes import OF_MEMORY, SCOPES, Reach, Scopes

_ANSWERS: tuple[OptionKind, ...] = "allow_once", "allow_always", "reject_once"
_SPARE_SECONDS = 10  # so that the run's own deadline comes first, and its card says "expired"


@dataclass(frozen=True)
class ThreadCallers:
    database: Database
    pool: Pool

    async def find(self, token: str) -> Caller | None:
        """Between runs its latest turn has ended, so it can list the tools, and call none."""
        if not (held := self.pool.holder(token)):
            return None
        turn = held.turn  # a call belongs to the run in which it began
        caller = Caller(
            account=held.account,
            via="agent",
            scopes={},
            is_live=lambda db: False,
            on_listed=partial(_note_listed, held),
        )
        if turn is None:  # it was started to list its models, and has no thread
            return caller
        turn.touch()
        if not (found := await self.database.reading(_rights, turn.run.thread_seq)):
            return None
        thread, scopes = found
        return replace(
            caller,
            scopes=scopes,
            actor=thread.id,
            asks_first=thread.writes == "ask",
            ask=partial(_ask, turn),
            ask_seconds=limits.PERMISSION + _SPARE_SECONDS,
            is_live=turn.may_commit,
            on_shown=lambda db, shown: sights.record(db, thread.seq, shown),
            on_written=partial(_show_edit, turn),
        )


def _rights(db: Db, thread_seq: int) -> tuple[Thread, Scopes] | None:
    if not (thread := threads.find(db, thread_seq)):
        return None
    pages = Reach(frozenset({thread.page_seq})) if thread.reach == "page" else Reach()
    scopes = {scope: pages for scope in SCOPES if scope not in OF_MEMORY}
    if companions := threads.companions_of(db, [thread.seq])[thread.seq]:
        scopes |= dict.fromkeys(OF_MEMORY, Reach(frozenset(companions)))
    return thread, scopes


def _note_listed(held: Held) -> None:
    held.session.has_listed_tools = True


async def _ask(turn: Turn, proposal: Proposal) -> bool:
    options = [PermissionOption(id=k, kind=k, name=turn.say(k).detail) for k in _ANSWERS]
    shown = {name: getattr(proposal, name) for name in ("title", "page", "diff", "flags")}
    outcome = await turn.ask(
        proposal.seen, source="dianji", change=proposal.kind, options=options, **shown
    )
    if outcome == "expired":
        raise TimeoutError
    return outcome in ("allow_once", "allow_always")


def _show_edit(turn: Turn, db: Db, proposal: Proposal, made: Page | None) -> None:
    edit = RunEdit(
        tool=proposal.tool,
        change=proposal.kind,
        page=made.id if made else proposal.page,
        title=proposal.title,
        revision=made.revision if made and proposal.kind == "edit" else None,
        diff=proposal.diff,
        flags=proposal.flags,
    )
    sights.record_quoted(db, turn.run.thread_seq, proposal.seen)
    turn.recorder.write(db, edit)
    turn.count_edit()
