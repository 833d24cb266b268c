from typing import Literal

from pydantic import Field

from dianji.chat.schemas import MessageId, MessageView, TypedText
from dianji.core.schemas import Body, Notice, View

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
