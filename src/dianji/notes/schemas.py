from datetime import datetime
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from dianji.core.schemas import Body, Number, View
from dianji.notes.words import TITLE_CHARACTERS, Author

PageId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=TITLE_CHARACTERS)]


class NewPage(Body):
    title: Title = ""
    markdown: str = ""
    parent: PageId | None = None


class PageChange(Body):
    title: Title | None = Field(None, description="Links to the page are rewritten.")
    parent: PageId | None = Field(None, description="Null moves it to the top; left out, it stays.")


class PageSpan(Body):
    """Places count UTF-16 code units, as JavaScript does, in the base revision."""

    start: Number
    end: Number
    text: str


class PageSave(Body):
    """If no answer comes, send the very same again: that is harmless."""

    revision: Number = Field(description="The one that was edited.")
    markdown: str | None = None
    changes: list[PageSpan] | None = Field(None, max_length=10_000, description="In order.")
    length: Number | None = Field(None, description="Of the text after `changes`, as a check.")

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if (self.markdown is None) == (self.changes is None):
            raise ValueError("send either markdown or changes")
        return self


class PageReaders(Body):
    companions: list[str] = Field(max_length=1000, description="Slugs: these, and no others.")
    children: bool = Field(False, description="Also for all the pages now within it.")


class PageLine(View):
    id: str
    title: str
    parent: str | None
    revision: int
    size: int = Field(description="In bytes.")
    is_folder: bool = Field(description="It was imported as a folder. It can hold text too.")
    created_at: datetime
    updated_at: datetime


class PageView(PageLine):
    markdown: str
    companions: list[str] = Field(description="The slugs of those that may recall it.")
    shared_at: datetime | None


class PageSpanView(View):
    start: int
    end: int
    text: str


class PageChanges(View):
    revision: int
    changes: list[PageSpanView] = Field(description="From the caller's text to this revision.")


class PageSaved(PageChanges):
    conflict: bool = Field(description="Some lines are now there twice, in both versions.")


class PageEvent(View):
    page: PageLine


class RevisionLine(View):
    """One revision, or a sitting's autosaves: those after `base`, up to `revision`."""

    revision: int
    base: int
    author: Author
    started_at: datetime
    at: datetime
    added: int = Field(description="In bytes.")
    removed: int


class RevisionView(View):
    revision: int
    markdown: str


class PageLink(View):
    target: str = Field(description="As written, without `.md`, heading, block or shown text.")
    page: PageLine | None


class PageExcerpt(View):
    page: PageLine
    excerpt: str


class PageLinks(View):
    links: list[PageLink]
    backlinks: list[PageExcerpt]
    more: bool = Field(description="There are more backlinks than these.")


class PageHit(PageExcerpt):
    strong: bool
    why: str


class MadeShare(View):
    token: str = Field(description="Shown only now.")
    path: str = Field(description="The link, from the server's address on.")


class SharedPage(View):
    title: str
    markdown: str = Field(description="Without front matter and comments.")
    updated_at: datetime
