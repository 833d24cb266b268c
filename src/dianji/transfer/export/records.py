"""What each file of an export holds. A field that has its default is left out.

This is a promise for years: a change that an older Dianji could not read needs a new `VERSION`,
and every older version must go on being read.
"""

from datetime import UTC, date, datetime
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    NaiveDatetime,
    StringConstraints,
    model_validator,
)

from dianji.accounts.schemas import TimeZone
from dianji.chat.schemas import MessageId as Id
from dianji.companions.schemas import LONGEST_TEXT, SLUG, AboutMe, Manner, Persona, UserName
from dianji.core.schemas import Name
from dianji.core.words import Language, Role
from dianji.look.schemas import Kaomoji, Preset, Scheme, Status
from dianji.memory import words
from dianji.memory.claims import Certainty
from dianji.outreach.check_ins.schemas import Frequency, WallTime

FORMAT, VERSION = "dianji-export", 1
MANIFEST = "manifest.json"
PICTURE_FIELDS = ("avatar", "background")  # each is also the purpose of its picture

_YEAR_1 = datetime.min  # noqa: DTZ901

Fields = dict[str, Any]


def _between(first: int, last: int) -> Any:
    return Field(ge=datetime(first, 1, 1, tzinfo=UTC), lt=datetime(last + 1, 1, 1, tzinfo=UTC))


Time = Annotated[AwareDatetime, _between(1899, 3000)]
AnyTime = Annotated[AwareDatetime, _between(2, 9998)]  # what is remembered may be ancient
Local = Annotated[NaiveDatetime, Field(ge=_YEAR_1.replace(1899), lt=_YEAR_1.replace(3200))]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Ordinal = Annotated[int, Field(ge=1, le=1_000_000)]
Slug = Annotated[str, StringConstraints(pattern=SLUG)]
Label = Annotated[str, StringConstraints(max_length=1000, pattern=r"^[^\x00]*$")]
Word = Annotated[str, StringConstraints(max_length=1000)]
Text = Annotated[str, StringConstraints(max_length=10_000)]
LongText = Annotated[str, StringConstraints(max_length=10 * LONGEST_TEXT)]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)

    def size(self) -> int:
        return len(self.model_dump_json())

    @classmethod
    def of(cls, values: Fields | None = None, /, **more: object) -> Fields:
        """As it is written: those of the values that are its fields, and are not their defaults."""
        given = (values or {}) | more
        defaults = _defaults(cls).items()
        return {name: given[name] for name, usual in defaults if given.get(name, usual) != usual}


@cache
def _defaults(record: type[Record]) -> Fields:
    return {name: field.default for name, field in record.model_fields.items()}


class Manifest(Record):
    format: str
    version: int
    made_at: Time
    made_by: Label
    companions: list[Slug] = Field(max_length=1000)
    files: dict[Label, Count]
    media: Count


class Picture(Record):
    file: Annotated[str, StringConstraints(pattern=r"^media/[0-9a-f]{32}\.(jpg|png|webp)$")]
    created_at: Time

    @property
    def id(self) -> str:
        return self.id_in(self.file)

    @staticmethod
    def id_in(file: str) -> str:
        return file.removeprefix("media/").partition(".")[0]


class Sticker(Picture):
    name: Label


class Tombstone(Record):
    kind: Literal["message", "thing", "reminder", "sticker"]
    id: Id


class Model(Record):
    use_built_in: bool = False
    preset: Label | None = None
    url: Text | None = None
    name: Label | None = None
    budget: int | None = None
    temperature: float | None = None
    sees: Label = "auto"


class Look(Record):
    scheme: Scheme = "system"
    theme: Preset = ""
    wallpaper: Preset = ""
    text_size: int = Field(3, ge=1, le=5)


class QuietHours(Record):
    start: WallTime
    end: WallTime


class Account(Record):
    display_name: UserName = ""
    language: Language
    time_zone: TimeZone
    reflects: bool = False
    salts: list[Annotated[str, StringConstraints(pattern="^[0-9a-f]{32}$")]] = Field(
        [], max_length=100
    )
    model: Model | None = None
    quiet_hours: QuietHours | None = None
    look: Look | None = None
    status: Status | None = None
    kaomoji: list[Kaomoji] | None = Field(None, max_length=300)
    avatar: Picture | None = None
    background: Picture | None = None


class Usage(Record):
    day: date
    calls: Count
    unreported_calls: Count = 0
    input_tokens: int = Field(0, ge=0, lt=2**53)
    output_tokens: int = Field(0, ge=0, lt=2**53)
    cached_tokens: int = Field(0, ge=0, lt=2**53)
    rated_tokens: int = Field(0, ge=0, lt=2**53)


class Script(Record):
    nickname: LongText = ""
    personality: LongText = ""
    scenario: LongText = ""
    examples: LongText = ""
    system_prompt: LongText = ""
    post_history_instructions: LongText = ""
    depth_prompt: LongText = ""
    depth: Count = 4


class Card(Record):
    rest: Fields
    fingerprint: Label = ""

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not isinstance(self.rest.get("data"), dict):
            raise ValueError("rest: must hold an object named data")
        return self


class Lore(Record):
    id: int = Field(gt=-(2**62), lt=2**62)
    fields: Fields
    origin: Literal["card", "book", "user"] = "user"
    fingerprint: Label = ""


class Share(Record):
    companion: Slug
    is_new: bool = False


class Batch(Record):
    id: Annotated[str, StringConstraints(pattern="^[0-9a-f]{16}$")]
    format: Label
    kind: Literal["chat"]
    created_at: Time
    into: list[Share]


class Companion(Record):
    name: Name
    persona: Persona = ""
    user_name: UserName = ""
    about_me: AboutMe = ""
    manner: Manner = "texting"
    greetings: list[LongText] = []
    script: Script | None = None
    card: Card | None = None
    lorebook: Fields | None = None
    created_at: Time
    trashed_at: Time | None = None
    is_sample: bool = False
    read_up_to: Id | None = None
    model: Model | None = None
    check_ins: Frequency | None = None
    chat_background: Preset | None = None
    avatar: Picture | None = None
    background: Picture | None = None


class Seen(Record):
    picture: Id
    text: Word


class Message(Record):
    id: Id
    role: Role
    at: Time
    text: str
    kind: Literal["text", "picture", "sticker", "notice"] = "text"
    picture: Picture | None = None
    description: Text = ""
    sticker: Id | None = None
    quotes: Id | None = None
    edited: bool = False
    kept_out: bool = False
    trashed_at: Time | None = None
    reply: Id | None = None
    version: Ordinal | None = None
    chosen: bool = True
    writes_first: bool = False
    saw: tuple[Seen, ...] = Field((), max_length=100)
    batch: Label | None = None
    conversation: Label | None = None
    spent: bool = False
    reflected: bool = False

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if (self.picture or self.description) and self.kind != "picture":
            raise ValueError("only a message of the kind picture has a picture or a description")
        if self.sticker and self.kind != "sticker":
            raise ValueError("only a message of the kind sticker has a sticker")
        is_bubble = self.role == "companion" and self.reply is not None
        if is_bubble != (self.version is not None) or not (is_bubble or self.chosen):
            raise ValueError("a companion's bubble in a reply has a version, and no other has")
        return self


class Wording(Record):
    author: words.Author
    subject: Word = ""
    attribute: Word = ""
    text: Text
    since: AnyTime | None = None
    until: AnyTime | None = None
    ends: bool = False
    resumes: bool = False
    certainty: Certainty = "unknown"
    importance: int = Field(3, ge=1, le=5)
    confidence: float = Field(1, ge=0, le=1)
    cues: list[Word] = Field([], max_length=100)


class State(Record):
    status: words.Status
    wording: Ordinal = 1
    confirmed: bool = False


class Thing(Record):
    id: Id
    kind: words.Kind
    status: words.Status
    doubt: words.Doubt | None = None
    confirmed: bool = False
    pinned: bool = False
    wordings: list[Wording] = Field(min_length=1, max_length=10_000)
    wording: Ordinal = 1
    about: list[Id] = []
    sources: list[Id] = Field([], max_length=10_000)
    marked_by: list[Id] = []
    grounds: list[Id] = Field([], max_length=10_000)
    said_at: Time
    created_at: Time
    expired_at: Time | None = None
    cut_at: AnyTime | None = None
    trashed_at: Time | None = None

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        count, among = {"highlight": (1, self.sources), "relation": (2, self.grounds)}.get(
            self.kind, (0, [])
        )
        if not len(self.about) == count == len({*self.about} & {*among}):
            raise ValueError("about: is a source of a highlight, or two grounds of a relation")
        if not {*self.marked_by} <= {*self.sources}:
            raise ValueError("marked_by: must be among its sources")
        if self.wording > len(self.wordings):
            raise ValueError("wording: it has no such wording")
        if self.kind == "fact" and not all(w.subject and w.attribute for w in self.wordings):
            raise ValueError("wordings: a fact needs a subject and an attribute")
        return self


class Change(Record):
    thing: Id
    action: words.Action
    author: words.Author
    at: Time
    before: State
    after: State
    undone: bool = False


class Plan(Record):
    start: Local
    repeat: Literal["once", "daily", "weekly", "monthly", "yearly"] = "once"
    every: int = Field(1, ge=1, le=99)
    days: list[Annotated[int, Field(ge=0, le=6)]] = Field([], max_length=7)
    local: Local
    at: AnyTime
    is_moment: bool = False
    is_over: bool = False
    snoozed_until: Time | None = None
    cancels: bool = False
    sources: list[Id] = Field([], max_length=1000)
    marked_by: list[Id] = []


class Showing(Record):
    message: Id
    late_for: Time | None = None


class Reminder(Record):
    id: Id
    text: Text = ""
    plans: list[Plan] = Field(min_length=1, max_length=1000)
    shown_by: list[Showing] = Field([], max_length=20_000)
    created_at: Time
    changed_at: Time
    delivered_at: Time | None = None

    @property
    def sources(self) -> set[str]:
        return {id for plan in self.plans for id in plan.sources}
