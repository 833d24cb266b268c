"""The tools that list, search and read pages."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from dianji.core.errors import Invalid
from dianji.core.schemas import Body, Number, View
from dianji.notes import blocks, markup, pages, tree
from dianji.notes.pages import Page
from dianji.notes.schemas import PageId
from dianji.notes.searching import EXCERPT_BYTES, Finder
from dianji.recall.excerpt import excerpt
from dianji.recall.terms import fold
from dianji.tools import guards, sizes
from dianji.tools.caller import Shown
from dianji.tools.tool import Answer, Call

_BEGINNING = 80  # characters of a block in an outline

ThePage = Annotated[PageId, Field(description="The page's id.")]
Offset = Annotated[Number, Field(description="To go on: the `next` of the result before.")]
Words = Annotated[str, Field(min_length=1, max_length=1000)]


class Listing(Body):
    parent: PageId | None = Field(None, description="Only the pages within the one with this id.")
    offset: Offset = 0


class Searching(Body):
    query: Words
    limit: int = Field(10, ge=1, le=50, description="At most 50.")


class Reading(Body):
    page: ThePage
    block: int | None = Field(None, description="Only this block; of a heading, all its section.")
    offset: Offset = 0


class Outlining(Body):
    page: ThePage
    headings_only: bool = False
    offset: Offset = 0


class Listed(View):
    page: str
    title: str
    parent: str | None
    revision: int
    updated_at: datetime


class Found(View):
    page: str
    title: str
    excerpt: str


class Pages(View):
    items: list[Listed] | list[Found]
    next: int | None = None


class Slice(View):
    page: str
    title: str
    revision: int
    length: int
    start: int
    next: int | None
    markdown: str


class Outlined(View):
    block: int
    kind: str
    start: int
    end: int
    begins: str


class Outline(View):
    page: str
    title: str
    revision: int
    blocks: int
    next: int | None
    items: list[Outlined]


def list_pages(call: Call, wanted: Listing, parent: Page | None) -> Answer:
    among = guards.readable(call.db, call.caller)
    own = pages.listed(call.db, call.caller.account.id)
    found = [page for page in own if among is None or page.seq in among]
    known = {page.id for page in found}
    if parent:
        within = tree.below(call.db, parent)
        found = [page for page in found if within.get(page.seq)]
    rest = found[wanted.offset :]
    items = sizes.fitting(
        Listed(
            page=page.id,
            title=page.title,
            parent=page.parent if page.parent in known else None,
            revision=page.revision,
            updated_at=page.updated_at.replace(microsecond=0),
        )
        for page in rest
    )
    result = Pages(items=items, next=_next(wanted.offset + len(items), len(found)))
    return Answer(result, Shown(pages=[page.seq for page in rest[: len(items)]]))


def search_pages(call: Call, wanted: Searching) -> Answer:
    db, account, among = call.db, call.caller.account, guards.readable(call.db, call.caller)
    if call.caller.is_shared_reader:
        # Not by the index, which would tell what the page's comments say.
        texts = {page: _text(call, page) for page in pages.by_seq(db, among or ()).values()}
        found = [
            (page, excerpt(text, wanted.query, EXCERPT_BYTES))
            for page, text in texts.items()
            if _holds(f"{page.title}\n{text}", wanted.query)
        ]
    else:
        finder = Finder(call.recaller.indexes, call.recaller.embedding)
        hits = finder.search(db, account, wanted.query, wanted.limit, among)
        found = [(pages.get(db, account.id, hit.page.id), hit.excerpt) for hit in hits]
    items = sizes.fitting(Found(page=p.id, title=p.title, excerpt=text) for p, text in found)
    return Answer(Pages(items=items), Shown(pages=[page.seq for page, _ in found[: len(items)]]))


def read_page(call: Call, wanted: Reading, page: Page) -> Answer:
    text = _text(call, page)
    start, end = (0, len(text)) if wanted.block is None else _section(text, wanted.block)
    if wanted.offset > end:
        raise Invalid("invalid", f"offset: the text ends at {end}")
    start = max(start, wanted.offset)
    stop = sizes.slice_end(text, start, end)
    result = Slice(
        page=page.id,
        title=page.title,
        revision=page.revision,
        length=len(text),
        start=start,
        next=_next(stop, end),
        markdown=text[start:stop],
    )
    return Answer(result, Shown(pages=[page.seq]))


def outline_page(call: Call, wanted: Outlining, page: Page) -> Answer:
    text = _text(call, page)
    every = blocks.of(text)
    found = [each for each in every if each.level or not wanted.headings_only]
    items = sizes.fitting(
        Outlined(
            block=each.number,
            kind=each.kind,
            start=each.start,
            end=each.end,
            begins=text[each.start : min(each.end, each.start + _BEGINNING)],
        )
        for each in found[wanted.offset :]
    )
    result = Outline(
        page=page.id,
        title=page.title,
        revision=page.revision,
        blocks=len(every),
        next=_next(wanted.offset + len(items), len(found)),
        items=items,
    )
    return Answer(result, Shown(pages=[page.seq]))


def _text(call: Call, page: Page) -> str:
    text = pages.text(call.db, page)
    return markup.public(text) if call.caller.is_shared_reader else text


def _holds(text: str, query: str) -> bool:
    folded = fold(text)
    return all(word in folded for word in fold(query).split())


def _section(text: str, number: int) -> tuple[int, int]:
    found = blocks.of(text)
    block = blocks.numbered(found, number)
    if not block.level:
        return block.start, block.end
    later = (each.start for each in found[number:] if 0 < each.level <= block.level)
    return block.start, next(later, len(text))


def _next(reached: int, end: int) -> int | None:
    return reached if reached < end else None
