"""What callers send to the memory routes."""

from typing import Annotated, Self

from fastapi import Query
from pydantic import AfterValidator, Field, StringConstraints, model_validator

from dianji.chat.schemas import Cursor, MessageId, TypedText
from dianji.core.schemas import Body, Time
from dianji.memory.claims import MOST_CUES, NAME_CHARACTERS, TEXT_CHARACTERS, Certainty
from dianji.memory.reading.spelling import is_blank


def _text(least: int, most: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=least, max_length=most)


def _visible(text: str) -> str:
    if is_blank(text):
        raise ValueError("must not be blank")
    return text


Word = Annotated[str, _text(1, NAME_CHARACTERS), AfterValidator(_visible)]
Text = Annotated[str, _text(1, TEXT_CHARACTERS), AfterValidator(_visible)]
Note = Annotated[str, _text(0, TEXT_CHARACTERS)]
ThingId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.:-]{1,64}$")]
ThingIds = Annotated[tuple[ThingId, ...], Field(max_length=1000)]
Sources = Annotated[list[MessageId], Field(max_length=200, description="Ids of messages.")]
Cues = Annotated[
    tuple[Word, ...], Field(max_length=MOST_CUES, description="Words for when it will matter.")
]
Importance = Annotated[int, Field(ge=1, le=5)]
Confidence = Annotated[float, Field(ge=0, le=1)]


class Timed(Body):
    valid_at: Time | None = Field(None, description="True in the world from.")
    invalid_at: Time | None = Field(None, description="True in the world until.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.valid_at and self.invalid_at and self.invalid_at < self.valid_at:
            raise ValueError("invalid_at must not lie before valid_at")
        return self


class NewFact(Timed):
    subject: Word = Field(description="`user`, `companion` or a name.")
    attribute: Word
    value: Text
    importance: Importance | None = None
    cues: Cues = ()
    sources: Sources | None = None


class NewExperience(Timed):
    text: Text
    certainty: Certainty = Field("day", description="`unknown` when there is no `valid_at`.")
    importance: Importance | None = None
    cues: Cues = ()
    candidate: bool = Field(False, description="Whether it waits for review.")
    sources: Sources | None = None


class NewHighlight(Body):
    message: MessageId
    note: Note = ""


class NewRelation(Timed):
    from_: ThingId = Field(alias="from")
    to: ThingId
    type: Word
    reason: Note = ""
    confidence: Confidence = 1
    sources: Sources | None = None


class ThingChange(Timed):
    """Only what is sent changes, and a time sent as null is cleared. Each kind takes its own."""

    subject: Word | None = None
    attribute: Word | None = None
    value: Text | None = None
    pinned: bool | None = None
    text: Text | None = None
    certainty: Certainty | None = None
    importance: Importance | None = None
    cues: Cues | None = None
    note: Note | None = None
    type: Word | None = None
    reason: Note | None = None
    confidence: Confidence | None = None


class Review(Body):
    accept: ThingIds = ()
    reject: ThingIds = ()


class Paging(Body):
    cursor: Cursor | None = None
    limit: int = Field(50, ge=1, le=200)


ThePaging = Annotated[Paging, Query()]


class FactFilter(Body):
    as_of: Time | None = Field(None, description="Now by default.")
    all_times: bool = Field(False, description="Also what is no longer true, or not yet.")
    subject: Word | None = None
    cursor: Cursor | None = None
    limit: int | None = Field(None, ge=1, le=200, description="All of them by default.")


class Search(Body):
    q: str = Field(min_length=1, max_length=1000)
    limit: int = Field(30, ge=1, le=200)


class RecallRequest(Body):
    text: TypedText
    limit: int = Field(10, ge=1, le=200)
    at: Time | None = Field(None, description="The moment of asking; now by default.")
