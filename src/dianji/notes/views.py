"""Pages as routes and events show them."""

from itertools import islice

from dianji.core.database import Db
from dianji.core.events import Event
from dianji.core.feed import Describe
from dianji.core.schemas import View
from dianji.notes import linking, opening, pages, sharing
from dianji.notes.pages import Page
from dianji.notes.schemas import PageEvent, PageExcerpt, PageLine, PageLink, PageLinks, PageView

_BACKLINKS = 200
_AROUND = 80


def line(page: Page) -> PageLine:
    return PageLine.model_validate(page)


def whole(db: Db, page: Page, text: str | None = None) -> PageView:
    return PageView(
        **line(page).model_dump(),
        markdown=pages.text(db, page) if text is None else text,
        companions=opening.slugs(db, page),
        shared_at=sharing.since(db, page),
    )


def links(db: Db, page: Page) -> PageLinks:
    incoming = (
        PageExcerpt(page=line(source), excerpt=line_around(text, found[0].start, found[0].end))
        for source, text, found in linking.incoming(db, page)
        if source.seq != page.seq
    )
    backlinks = list(islice(incoming, _BACKLINKS + 1))
    return PageLinks(
        links=[
            PageLink(target=target, page=line(to) if to else None)
            for target, to in linking.outgoing(db, page).items()
        ],
        backlinks=backlinks[:_BACKLINKS],
        more=len(backlinks) > _BACKLINKS,
    )


def line_around(text: str, start: int, end: int) -> str:
    before = text[max(start - _AROUND, 0) : start].rpartition("\n")[2]
    return (before + text[start : end + _AROUND].partition("\n")[0]).strip()


def _page(db: Db, event: Event) -> PageEvent | None:
    page = pages.by_seq(db, [event.subject]).get(event.subject)
    return PageEvent(page=line(page)) if page else None


DESCRIBERS: dict[str, Describe] = {"page": _page, "pages": lambda db, event: View()}
