from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from dianji.chat.schemas import Cursor, MessageId
from dianji.core.schemas import Body, NoNul, Time, View
from dianji.reminders.schedules import Repeat

TEXT_CHARACTERS = 500
MOST_EVERY = 99
LONGEST_SNOOZE = 366 * 24 * 60

# An undone reminder is one whose reply is not the chosen version.
State = Literal["waiting", "done", "paused", "cancelled", "undone"]


def _on_the_clock(value: object) -> datetime:
    try:
        local = datetime.fromisoformat(str(value))
    except ValueError:
        local = None
    if local is None or local.tzinfo or not 1900 <= local.year < 3000:
        raise ValueError("must be a date and time without a zone, like 2027-05-01T08:00")
    return local


ReminderId = MessageId
Local = Annotated[datetime, BeforeValidator(_on_the_clock)]
Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=TEXT_CHARACTERS), NoNul
]
Days = Annotated[
    list[Annotated[int, Field(ge=0, le=6)]],
    Field(max_length=7),
    AfterValidator(lambda days: sorted(set(days))),
]


class ReminderChange(Body):
    text: Text | None = None
    at: Time | None = Field(None, description="A moment, which no change of zone moves.")
    local: Local | None = Field(None, description="Or a time on the account's clock.")
    repeat: Repeat | Literal["weekdays"] | None = None
    every: int | None = Field(None, ge=1, le=MOST_EVERY, description="With `weekly`, 2 skips one.")
    days: Days | None = Field(None, description="Of a weekly one. Monday is 0.")

    @model_validator(mode="after")
    def _names_one_time(self) -> Self:
        if self.at and self.local:
            raise ValueError("give either at or local")
        return self


class NewReminder(ReminderChange):
    text: Text

    @model_validator(mode="after")
    def _names_a_time(self) -> Self:
        if not (self.at or self.local):
            raise ValueError("at: is required, unless local is given")
        return self


class Snooze(Body):
    minutes: int = Field(
        10, ge=1, le=LONGEST_SNOOZE, description="From now; before its first delivery, from then."
    )
    until: Time | None = Field(None, description="In place of `minutes`.")


class ReminderFilter(Body):
    state: Literal["waiting", "done", "paused"] = "waiting"
    cursor: Cursor | None = None
    limit: int = Field(50, ge=1, le=200)


class ReminderView(View):
    id: str
    companion: str
    state: State
    text: str = Field(description="Empty while it is paused, and once it is cancelled.")
    at: datetime = Field(description="When it is due next, or was due last.")
    local: datetime = Field(description="The same on the account's clock.")
    start: datetime = Field(description="On that clock too: the time that it repeats from.")
    repeat: Repeat
    every: int
    days: list[int]
    snoozed: bool
    delivered_at: datetime | None


class ShownReminder(ReminderView):
    late_for: datetime | None = Field(description="If this delivery came late: when it was due.")


class ReminderEvent(View):
    companion: str
    reminder: ReminderView
