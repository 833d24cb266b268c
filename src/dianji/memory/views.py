"""What the memory routes answer."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from dianji.chat.schemas import MessageView
from dianji.core.schemas import View
from dianji.core.words import Role
from dianji.memory.claims import Certainty
from dianji.memory.words import Action, Author, Decision, Doubt, Kind, Status


class Remembered(View):
    id: str
    status: Status
    doubt: Doubt | None = Field(description="Why it is, or was, a candidate.")
    author: Author = Field(description="Who wrote this wording.")
    confirmed: bool = Field(description="Typed or accepted by the user: no model overrules it.")
    trashed: bool = Field(description="In the trash, or resting on what is trashed or kept out.")
    sources: list[str] = Field(description="Ids of messages.")
    at: datetime = Field(description="Its place in time: `valid_at`, or else when it was said.")
    valid_at: datetime | None
    invalid_at: datetime | None
    created_at: datetime
    expired_at: datetime | None


class FactView(Remembered):
    kind: Literal["fact"] = "fact"
    subject: str
    attribute: str = Field(description="As it was first spelt.")
    label: str = Field(description="The attribute's name in the account's language.")
    value: str
    ends: bool = Field(description="Whether it says that this value no longer holds.")
    tense: Literal["past", "present", "future"]
    importance: int
    pinned: bool
    cues: list[str]


class ExperienceView(Remembered):
    kind: Literal["experience"] = "experience"
    text: str
    certainty: Certainty
    importance: int
    cues: list[str]


class HighlightView(Remembered):
    kind: Literal["highlight"] = "highlight"
    message: MessageView
    note: str


class End(View):
    """One end of a relation."""

    id: str
    kind: Kind
    text: str


class RelationView(Remembered):
    kind: Literal["relation"] = "relation"
    from_: str = Field(serialization_alias="from")
    to: str
    ends: list[End] = Field(description="What `from` and `to` name, in a line each.")
    type: str
    reason: str
    confidence: float


class DiaryView(Remembered):
    kind: Literal["diary"] = "diary"
    text: str


ThingView = Annotated[
    FactView | ExperienceView | HighlightView | RelationView | DiaryView,
    Field(discriminator="kind"),
]


class Decided(View):
    decision: Decision
    thing: ThingView


class DecidedFact(View):
    decision: Decision
    fact: FactView


class ChangeView(View):
    id: int
    action: Action
    author: Author
    at: datetime
    undone: bool
    thing: ThingView = Field(description="In the wording that the change left.")


class Story(View):
    """All about one remembered thing."""

    thing: ThingView
    sources: list[MessageView]
    history: list[FactView] = Field(description="A fact's values over time, the latest first.")
    changes: list[ChangeView] = Field(description="To it and its history, the latest first.")
    relations: list[RelationView]


class Candidate(View):
    thing: ThingView
    against: list[FactView] = Field(description="What accepting it would end.")


class Subject(View):
    subject: str
    facts: int


class CoreView(View):
    items: list[FactView]
    tokens: int
    cap: int


class Overview(View):
    subjects: list[Subject] = Field(description="The user first; at most 200.")
    inbox: int = Field(description="How many candidates wait.")


class RecalledView(View):
    id: str
    kind: Literal["message", "page"] | Kind
    role: Role | None = Field(description="Who said it, or whom a fact is about.")
    text: str
    at: datetime
    score: float
    strong: bool = Field(description="Whether it is good enough for a place in a prompt.")
    why: str
