from datetime import date

from pydantic import Field

from dianji.chat.schemas import Cursor, MessageKind, MessageView
from dianji.companions.schemas import CompanionView
from dianji.core.schemas import Body, View
from dianji.core.words import Role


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
    marks: list[tuple[int, int]] = Field(description="Where a search matched, in UTF-16 units.")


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
