from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from dianji.core.schemas import Body, Time, View
from dianji.core.words import Role
from dianji.recall.terms import fold

TYPED_CHARACTERS = 32_000


def not_blank(text: str) -> str:
    if text.isspace():
        raise ValueError("must not be blank")
    return text


MessageKind = Literal["text", "picture", "sticker", "notice"]
MessageId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.:-]{1,64}$")]
Cursor = Annotated[str, StringConstraints(pattern=r"^[0-7][0-9a-f]{15}-[0-7][0-9a-f]{11}$")]
Caption = Annotated[str, StringConstraints(max_length=TYPED_CHARACTERS)]
TypedText = Annotated[
    str, StringConstraints(min_length=1, max_length=TYPED_CHARACTERS), AfterValidator(not_blank)
]


class MessageView(View):
    id: str
    role: Role
    kind: MessageKind
    at: datetime
    text: str
    order: str = Field(description="Sorts as the chat does, and serves as a cursor.")
    reply_id: int | None = Field(description="The reply that a companion's bubble is part of.")


class MessageFilter(Body):
    q: str = Field("", max_length=1000, description="Words that must all occur.")
    whole_words: bool = Field(False, description="Quick at any size, as it asks the index.")
    role: Role | None = None
    notices: bool = Field(False, description="Also the cards of reminders.")
    since: Time | None = Field(None, description="The earliest time, included.")
    until: Time | None = Field(None, description="The latest time, included.")
    cursor: Cursor | None = Field(None, description="Those before this `order`.")
    after: Cursor | None = Field(None, description="Those just after it; `next` then leads on.")
    limit: int = Field(50, ge=1, le=200)

    @property
    def words(self) -> list[str]:
        return fold(self.q).split()
