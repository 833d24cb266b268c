from datetime import date
from typing import Annotated

from pydantic import Field, WithJsonSchema

from dianji.chat.schemas import Cursor, MessageKind, MessageView
from dianji.companions.schemas import CompanionView
from dianji.core.schemas import Body, View
from dianji.core.words import Role
from dianji.reminders.schemas import ShownReminder

# A plain list in the schema, which is how generated clients answer it.
Span = Annotated[tuple[int, int], WithJsonSchema({"type": "array", "items": {"type": "integer"}})]


class PictureView(View):
    id: str
    width: int
    height: int
    description: str = Field("", description="Written by the model that saw it.")


class QuoteView(View):
    id: str
    role: Role
    kind: MessageKind
    text: str


class BubbleView(MessageView):
    picture: PictureView | None = Field(description="Or a sticker's, unless that was deleted.")
    quote: QuoteView | None
    edited: bool
    kept_out: bool = Field(description="Of every prompt, with whatever was learnt from it.")
    highlight: str | None
    version: int | None
    versions: list[int] = Field(description="Those of its reply that can be chosen.")
    reminder: ShownReminder | None = Field(description="A notice's, or the one that it delivered.")
    marks: list[Span] = Field(description="Where a search matched, in UTF-16 units.")


class Day(View):
    date: date
    message: str = Field(description="The id of its first.")


class Calendar(View):
    first: date | None = Field(description="Of the whole chat.")
    last: date | None
    days: list[Day]


class ChatView(View):
    companion: CompanionView
    last: BubbleView | None
    unread: int
    writing: bool


class Read(Body):
    order: Cursor
