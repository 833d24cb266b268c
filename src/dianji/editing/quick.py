"""Quick edit: one model call, at most one repair, and the executor's `page_edit`."""

import asyncio
from dataclasses import dataclass, replace

from dianji.core.database import Database, Db
from dianji.core.errors import Conflict, Invalid, ModelFailed, Problem, Unavailable
from dianji.core.settings import Settings
from dianji.editing import answers, prompt
from dianji.editing.hearing import Hearing
from dianji.editing.prompt import Brief
from dianji.editing.schemas import EditOutcome, HeldEdit, Preview, QuickEdit, QuickEdited
from dianji.editing.sentences import refusal
from dianji.notes import hunks, pages, views
from dianji.providers.chat_models import ChatModels, Chosen
from dianji.providers.choice import Remote
from dianji.tools.caller import Caller
from dianji.tools.executor import Executor
from dianji.tools.schemas import Proposal, Written

TOOL = "page_edit"

_UNCHANGED = EditOutcome(
    state="unchanged", revision=None, diff=hunks.between("", ""), flags=[], held=None, partial=False
)


class _Held(Problem):
    """Ends a call where the user would be asked. They answer by a request of its own."""

    def __init__(self, proposal: Proposal) -> None:
        super().__init__("previewed", "The edit was only shown.")
        self.proposal = proposal


async def _hold(proposal: Proposal) -> bool:
    raise _Held(proposal)


@dataclass(frozen=True)
class QuickEditor:
    settings: Settings
    database: Database
    models: ChatModels
    executor: Executor

    async def edit(self, caller: Caller, page: str, wanted: QuickEdit) -> QuickEdited:
        await self.executor.check(caller, TOOL, page)  # before a call is paid for
        chosen, revision, brief = await self.database.reading(self._prepare, caller, page, wanted)
        hearing = Hearing(self.settings, self.database, self.models, caller.account, chosen)
        caller = _previewing(caller, wanted.preview)

        async def attempt(answer: str) -> EditOutcome:
            edits = await asyncio.to_thread(answers.read, answer, brief.text)
            if edits is None:
                raise ModelFailed("unreadable_edit", "That was not a whole answer in this form.")
            edit = HeldEdit(revision=revision, edits=edits, within=brief.within)
            return await self._call(caller, page, edit) if edits else _UNCHANGED

        answer = await hearing.answer(brief.prompt)
        try:
            outcome = await attempt(answer)
        except (Invalid, ModelFailed) as fault:
            await self.executor.check(caller, TOOL, page)  # an erased page is not sent again
            outcome = await attempt(await hearing.answer(brief.repairing(answer, fault.detail)))
        outcome = outcome.model_copy(update={"partial": brief.is_partial})
        return await self.database.reading(_after, caller, page, outcome)

    async def apply(self, caller: Caller, page: str, held: HeldEdit) -> QuickEdited:
        outcome = await self._call(caller, page, held)
        return await self.database.reading(_after, caller, page, outcome)

    def _prepare(
        self, db: Db, caller: Caller, id: str, wanted: QuickEdit
    ) -> tuple[Chosen, int, Brief]:
        page = pages.get(db, caller.account.id, id)
        revision = page.revision if wanted.revision is None else wanted.revision
        if not 1 <= revision <= page.revision:
            raise Conflict("stale_revision", f"The page has no revision {revision}.")
        chosen = self.models.choose(db, caller.account)
        if not (chosen and isinstance(chosen.model, Remote)):
            raise refusal(Unavailable, "needs_model")
        budget = int(chosen.model.budget / chosen.traits.token_ratio)
        text = pages.text(db, page, revision)
        brief = prompt.brief(page.title, text, wanted.instruction, wanted.selection, budget)
        return chosen, revision, brief

    async def _call(self, caller: Caller, page: str, edit: HeldEdit) -> EditOutcome:
        try:
            result = await self.executor.call(caller, TOOL, {"page": page, **edit.model_dump()})
        except _Held as held:
            shown = {"diff": held.proposal.diff, "flags": held.proposal.flags}
            return _UNCHANGED.model_copy(update={"state": "held", "held": edit, **shown})
        written = Written.model_validate(result)
        made = {"state": "applied", "revision": written.revision, "flags": written.flags}
        return _UNCHANGED.model_copy(update=made if written.changed else {})


def _previewing(caller: Caller, preview: Preview) -> Caller:
    if preview == "never":
        return caller
    return replace(caller, ask=_hold, asks_first=preview == "always")


def _after(db: Db, caller: Caller, id: str, outcome: EditOutcome) -> QuickEdited:
    page = pages.get(db, caller.account.id, id)
    if made := outcome.revision:
        diff = hunks.between(pages.text(db, page, made - 1), pages.text(db, page, made))
        outcome = outcome.model_copy(update={"diff": diff})
    return QuickEdited(**dict(views.whole(db, page)), edit=outcome)
