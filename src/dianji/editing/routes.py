from collections.abc import Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request

from dianji.accounts import gate
from dianji.core.errors import Problem
from dianji.core.hanging_up import unless_hung_up
from dianji.core.parts import part
from dianji.editing import sentences, wording
from dianji.editing.quick import QuickEditor
from dianji.editing.schemas import EditWording, HeldEdit, QuickEdit, QuickEdited, WordedInstruction
from dianji.tools.caller import Caller
from dianji.tools.scopes import Reach

router = APIRouter(prefix="/api", tags=["quick edit"])


async def _caller(account: gate.Caller, callers: gate.TheCallers, request: Request) -> Caller:
    return Caller(
        account=account,
        via="quick_edit",
        scopes={"block.write": Reach()},
        is_live=lambda db: callers.holder(db, request) is not None,
    )


TheCaller = Annotated[Caller, Depends(_caller)]
TheEditor = Annotated[QuickEditor, part(QuickEditor)]


@router.post("/pages/{id}/quick-edit")
async def quick_edit(
    id: str, body: QuickEdit, caller: TheCaller, editor: TheEditor, request: Request
) -> QuickEdited:
    """The page after the edit. Hanging up stops the model, and changes nothing."""
    return await _answered(request, caller, editor.edit(caller, id, body))


@router.post("/pages/{id}/quick-edit/apply")
async def apply_quick_edit(
    id: str, body: HeldEdit, caller: TheCaller, editor: TheEditor, request: Request
) -> QuickEdited:
    """Applies an edit that was held, without calling the model. What was typed since is kept."""
    return await _answered(request, caller, editor.apply(caller, id, body))


@router.post("/quick-edit/wording")
def judge_wording(body: WordedInstruction) -> EditWording:
    """Whether an instruction reads like an edit. Nothing is stored, and no model is called."""
    is_edit = wording.reads_like_an_edit(body.instruction, has_selection=body.has_selection)
    return EditWording(is_edit=is_edit)


async def _answered(
    request: Request, caller: Caller, work: Coroutine[Any, Any, QuickEdited]
) -> QuickEdited:
    try:
        return await unless_hung_up(request.receive, work)
    except Problem as problem:
        raise sentences.worded(problem, caller.account.language) from None
