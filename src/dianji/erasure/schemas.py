from collections.abc import Sequence
from datetime import datetime
from typing import Literal, Self

from pydantic import Field, model_validator

from dianji.agents.schemas import ThreadView
from dianji.chat.schemas import Caption, MessageId, MessageView
from dianji.core.schemas import Body, Time, View
from dianji.memory.schemas import ThingId
from dianji.memory.views import ThingView
from dianji.notes.schemas import PageId, PageLine
from dianji.reminders.schemas import ReminderId, ReminderView

MOST_NAMED = 10_000


class Selection(Body):
    messages: list[MessageId] = Field([], max_length=MOST_NAMED)
    things: list[ThingId] = Field([], max_length=MOST_NAMED, description="Of any kind.")
    since: Time | None = Field(None, description="With `until`: every message in this range.")
    until: Time | None = None

    @model_validator(mode="after")
    def _has_both_ends(self) -> Self:
        if (self.since is None) != (self.until is None):
            raise ValueError("a range needs both since and until")
        if self.since and self.until and self.until < self.since:
            raise ValueError("until must not lie before since")
        return self


class Erasing(Selection):
    history: bool = Field(False, description="Also the other values that a named fact has had.")
    reminders: list[ReminderId] = Field([], max_length=MOST_NAMED)
    dry_run: bool = False


class MessageChange(Body):
    text: Caption | None = Field(None, description="Erases the old, and what was learnt from it.")
    kept_out: bool | None = None


class Counts(View):
    messages: int
    things: int
    reminders: int = Field(0, exclude_if=lambda count: count == 0, description="Left out if none.")


class Going(Counts):
    """What an erasure takes. A dry run also shows the first hundred of each."""

    first_messages: Sequence[MessageView] = ()
    first_things: Sequence[ThingView] = ()
    first_reminders: Sequence[ReminderView] = Field((), exclude_if=lambda some: not some)


class Trashed(View):
    """A message or a remembered thing."""

    erased_at: datetime = Field(description="When the trash will erase it.")
    message: MessageView | None = None
    thing: ThingView | None = None


class TrashedCompanion(View):
    slug: str
    name: str
    erased_at: datetime


class TrashedPage(View):
    page: PageLine
    within: int = Field(description="How many pages went along with it.")
    erased_at: datetime


class ErasingPages(Body):
    pages: list[PageId] = Field(max_length=MOST_NAMED)


class PageCount(View):
    pages: int


class Forget(Body):
    text: str = Field(min_length=1, max_length=1000, description="A phrase, or a topic.")
    quick: bool = Field(
        False, description="Ask only the index, which misses a phrase inside a longer word."
    )


# It holds the words; it is a reply that repeated them; it is only about the same topic.
Tie = Literal["says", "repeats", "related"]


class FoundMessage(View):
    tie: Tie
    hidden: bool = Field(description="In the trash, or an unchosen version of a reply.")
    message: MessageView


class FoundThing(View):
    tie: Tie
    thing: ThingView


class FoundPage(View):
    tie: Tie
    hidden: bool = Field(description="In the trash, or the words are only in its history.")
    page: PageLine
    excerpt: str


class FoundThread(View):
    hidden: bool = Field(description="Its page is in the trash.")
    thread: ThreadView


class Found(View):
    messages: list[FoundMessage]
    things: list[FoundThing]
    pages: list[FoundPage] = Field(description="Erase them with `POST /api/pages/erase`.")
    threads: list[FoundThread] = Field(description="Erase each with `DELETE /api/threads/{id}`.")
    reminders: list[ReminderView] = Field(description="Those that hold the words.")
    more: bool = Field(description="There are too many for one list: erase these, and ask again.")


class Leaving(Body):
    confirm: str = Field(
        "", max_length=256, repr=False, description="The password; without one, the account's name."
    )
    erase: bool = Field(False, description="At once, and not after 30 days in the trash.")
    dry_run: bool = False
