"""Every guard on a tool. They judge the caller and the ids in a call, and never a page's text.

The executor passes them when a call starts, and again in the transaction that ends it.
"""

import asyncio
from collections.abc import Collection, Sequence

from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.errors import Forbidden, Invalid
from dianji.core.schemas import Body
from dianji.notes import pages, tree
from dianji.notes.pages import Page
from dianji.tools import switches
from dianji.tools.caller import Caller
from dianji.tools.schemas import Proposal
from dianji.tools.scopes import OF_MEMORY, Reach, Scope
from dianji.tools.tool import Plan, Targets, Tool


def check_caller(db: Db, caller: Caller, tool: Tool) -> None:
    if not caller.is_live(db):
        detail = "The run has ended, or its token was revoked. Nothing was changed."
        raise Forbidden("run_ended", detail)
    if tool.name in switches.off(db, caller.account.id):
        raise Forbidden("tool_disabled", f"The tool {tool.name} is switched off in Settings.")
    if caller.is_shared_reader and tool.writes:
        raise Forbidden("read_only", "A shared page can only be read.")
    if tool.scope not in caller.scopes:
        raise Forbidden("missing_scope", f"The tool {tool.name} needs the scope {tool.scope}.")


def check_targets(db: Db, caller: Caller, tool: Tool, arguments: Body) -> Targets:
    given = dict(arguments)
    page, parent = (
        page_in_reach(db, caller, tool.scope, given[name]) if given.get(name) else None
        for name in ("page", "parent")
    )
    if tool.writes and tool.takes("parent"):
        _check_place(db, caller, tool.scope, page, parent)
    if tool.takes("companion"):
        return Targets(companion=_companion(db, caller, tool.scope, given["companion"]))
    return Targets(page, parent)


def must_ask(caller: Caller, plan: Plan) -> bool:
    return not plan.is_idle and (caller.asks_first or bool(plan.flags and caller.ask))


async def check_allowed(caller: Caller, proposal: Proposal) -> None:
    try:
        async with asyncio.timeout(caller.ask_seconds):
            is_allowed = caller.ask is not None and await caller.ask(proposal)
    except TimeoutError:
        detail = "The user did not answer in time. Nothing was changed."
        raise Forbidden("not_answered", detail) from None
    if not is_allowed:
        raise Forbidden("not_allowed", "The user did not allow this change. Nothing was changed.")


def page_in_reach(db: Db, caller: Caller, scope: Scope, id: str) -> Page:
    page = pages.get(db, caller.account.id, id)
    if not _covers(db, caller.scopes[scope], page):
        raise _out_of_reach(scope, "this page")
    return page


def readable(db: Db, caller: Caller) -> Collection[int] | None:
    """The seqs of the pages that it may read; None for all."""
    reach = caller.scopes["page.read"]
    if reach.only is None:
        return None
    chosen = pages.by_seq(db, reach.only).values()
    chosen_own = [page for page in chosen if page.account_id == caller.account.id]
    if not reach.within:
        return {page.seq for page in chosen_own}
    return {seq for page in chosen_own for seq in tree.below(db, page)}


def companions_in_reach(db: Db, caller: Caller, scope: Scope) -> Sequence[Companion]:
    only = caller.scopes[scope].only
    own = companions.of_account(db, caller.account.id)
    return [each for each in own if only is None or each.id in only]


def _covers(db: Db, reach: Reach, page: Page) -> bool:
    if reach.only is None or page.seq in reach.only:
        return True
    return reach.within and any(p.seq in reach.only for p in tree.paths(db, [page])[page.seq])


def _check_place(
    db: Db, caller: Caller, scope: Scope, moved: Page | None, parent: Page | None
) -> None:
    if parent is None and caller.scopes[scope].only is not None:
        raise _out_of_reach(scope, "the top of the notebook")
    if not (moved and parent):
        return
    for name, reach in caller.scopes.items():
        takes_it_in = name not in OF_MEMORY and reach.within and _covers(db, reach, parent)
        if takes_it_in and not _covers(db, reach, moved):  # or a move would widen that scope
            raise _out_of_reach(name, "this page")


def _companion(db: Db, caller: Caller, scope: Scope, slug: str | None) -> Companion:
    reached = companions_in_reach(db, caller, scope)
    if slug:
        named = companions.by_slug(db, caller.account.id, slug)
        if all(each.id != named.id for each in reached):
            raise _out_of_reach(scope, "this companion")
        return named
    if not reached:
        raise _out_of_reach(scope, "any companion")
    for each in reached:
        if len(reached) == 1 or each.slug == "default":
            return each
    slugs = ", ".join(each.slug for each in reached[:50])
    raise Invalid("invalid", f"companion: must be one of {slugs}")


def _out_of_reach(scope: Scope, what: str) -> Forbidden:
    return Forbidden("missing_scope", f"The scope {scope} was not given for {what}.")
