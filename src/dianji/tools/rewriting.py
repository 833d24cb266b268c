"""The tools that change a page's text."""

from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, Field

from dianji.core.database import Db
from dianji.core.errors import Conflict, Invalid
from dianji.core.schemas import Body, Number
from dianji.notes import blocks, edits, pages, saving
from dianji.notes.merging import merge
from dianji.notes.pages import Page
from dianji.tools import flags
from dianji.tools.caller import Shown
from dianji.tools.reading import ThePage
from dianji.tools.schemas import Written
from dianji.tools.tool import Answer, Call, Plan

MOST_EDITS = 200


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


Blocks = Annotated[str, AfterValidator(_not_blank)]


class OnRevision(Body):
    page: ThePage
    revision: Number = Field(description="The revision that you read.")


class Pair(Body):
    search: str = Field(description="Copied from the page exactly. It must occur only once.")
    replace: str


class Within(Body):
    start: Number
    end: Number


class Editing(OnRevision):
    edits: list[Pair] = Field(min_length=1, max_length=MOST_EDITS)
    within: Within | None = Field(None, description="Search only here, counted in characters.")


class OnBlock(OnRevision):
    block: int = Field(description="Its number in that revision's outline.")


class BlockReplacing(OnBlock):
    markdown: Blocks


class BlockInserting(OnRevision):
    after: int | None = Field(None, description="A block's number; 0 for the top. Or else last.")
    markdown: Blocks


class PageReplacing(OnRevision):
    markdown: str


def edit_page(call: Call, wanted: Editing, page: Page) -> Plan:
    def change(text: str) -> str:
        start, end = (wanted.within.start, wanted.within.end) if wanted.within else (0, len(text))
        if not start <= end <= len(text):
            raise Invalid("invalid", f"within: must lie in the page's {len(text)} characters")
        pairs = [(each.search, edits.in_line_ends_of(text, each.replace)) for each in wanted.edits]
        return text[:start] + edits.apply(text[start:end], pairs) + text[end:]

    return _plan(call, page, wanted, change)


def replace_block(call: Call, wanted: BlockReplacing, page: Page) -> Plan:
    return _plan(call, page, wanted, lambda t: blocks.replace(t, wanted.block, wanted.markdown))


def insert_block(call: Call, wanted: BlockInserting, page: Page) -> Plan:
    def change(text: str) -> str:
        after = len(blocks.of(text)) if wanted.after is None else wanted.after
        return blocks.insert(text, after, wanted.markdown)

    return _plan(call, page, wanted, change)


def delete_block(call: Call, wanted: OnBlock, page: Page) -> Plan:
    return _plan(call, page, wanted, lambda text: blocks.replace(text, wanted.block, ""))


def replace_page(call: Call, wanted: PageReplacing, page: Page) -> Plan:
    return _plan(call, page, wanted, lambda text: edits.in_line_ends_of(text, wanted.markdown))


def _plan(call: Call, page: Page, wanted: OnRevision, change: Callable[[str], str]) -> Plan:
    """What is committed is this very change, merged with whatever is typed until then."""
    caller, is_behind = call.caller, wanted.revision < page.revision
    if not 1 <= wanted.revision <= page.revision or (is_behind and not caller.works_beside_user):
        raise _stale(page)
    base = pages.text(call.db, page, wanted.revision)
    old = pages.text(call.db, page) if is_behind else base
    changed = change(base)
    saving.encoded(changed)
    new, conflict = merge(base, changed, old)
    if conflict:
        raise _stale(page)
    flagged = flags.of(old, new)

    def commit(db: Db) -> Answer:
        now = pages.again(db, page)
        if now.revision != page.revision and not caller.works_beside_user:
            raise _stale(now)
        left = saving.save(db, now, page.revision, new, caller.author).page
        is_new = left.revision > now.revision
        result = Written(page=page.id, revision=left.revision, changed=is_new, flags=flagged)
        return Answer(result, Shown(pages=[page.seq]), left if is_new else None)

    return Plan("edit", page.title, old, new, commit, flagged, is_idle=old == new)


def _stale(page: Page) -> Conflict:
    detail = f"The page has been changed since, and is at revision {page.revision}."
    return Conflict("stale_revision", detail)
