from typing import Literal

from pydantic import Field

from dianji.chat.schemas import MessageId, MessageView, TypedText
from dianji.core.schemas import Body, Notice, View
from dianji.memory.views import ThingView

State = Literal["waiting", "writing", "done", "incomplete", "stopped", "failed"]


class Send(Body):
    id: MessageId | None = Field(None, description="Choose one, and sending again is safe.")
    text: TypedText
    reply: Literal["soon", "now", "none"] = "soon"


class ReplyView(View):
    id: int
    state: State
    problem: Notice | None


class CompanionEvent(View):
    companion: str


class MessageEvent(CompanionEvent):
    message: MessageView


class ReplyEvent(CompanionEvent):
    reply: ReplyView


class WithdrawnEvent(CompanionEvent):
    reply_id: int


class DraftEvent(CompanionEvent):
    reply_id: int
    text: str


class Why(View):
    """What a reply's prompt held, as far as it is still here."""

    core: list[ThingView]
    things: list[ThingView] = Field(description="Recalled, or newer than core memory.")
    recalled: list[MessageView]
    recent: int = Field(description="How many of the latest messages were in view.")
    gone: int = Field(description="How much of it has been trashed or erased since.")
    remembered: list[ThingView] = Field(description="What the reply's markers wrote.")
    estimated_tokens: int | None
    input_tokens: int | None = Field(description="As the provider counted them, if it did.")
    cached_tokens: int | None
    output_tokens: int | None
