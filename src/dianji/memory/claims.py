"""What someone says is worth remembering, before anything has been decided about it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

# How closely an experience's time is known.
Certainty = Literal["exact", "day", "week", "month", "year", "unknown"]

NAME_CHARACTERS = 100  # a subject, an attribute, a relation's type or a cue
TEXT_CHARACTERS = 2000  # a value, an experience, a note or a reason
MOST_CUES = 12


@dataclass(frozen=True, kw_only=True)
class Claim:
    valid_at: datetime | None = None
    invalid_at: datetime | None = None
    importance: int | None = None  # from 1 to 5
    cues: tuple[str, ...] = ()
    unsure: bool = False
    cites: tuple[int, ...] = ()  # the handles of messages in the prompt


@dataclass(frozen=True)
class FactClaim(Claim):
    subject: str
    attribute: str
    value: str
    ended: bool = False  # "no longer"; since `invalid_at`, or else since it was said


@dataclass(frozen=True)
class ExperienceClaim(Claim):
    text: str
    certainty: Certainty = "unknown"
