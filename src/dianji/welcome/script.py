"""The format of a sample companion's story, and reading it.

A line is a message or a note. A message starts with `>` for the user, `<` for the companion, or
`x` for one of the user's that lies in the trash. A note is remembered from the exchange above it.
"""

import tomllib
from datetime import time
from importlib.resources import files

from pydantic import BaseModel, ConfigDict

from dianji.core.words import Language
from dianji.memory.claims import Certainty
from dianji.memory.words import Author, Doubt


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Note(Part):
    id: str = ""  # by which a relation names it
    by: Author = "companion"
    doubt: Doubt | None = None


class Claimed(Note):
    day: int | None = None  # counted from the day of the sitting
    importance: int | None = None
    cues: tuple[str, ...] = ()


class Fact(Claimed):
    fact: tuple[str, str, str]  # subject, attribute, value
    pinned: bool = False


class Experience(Claimed):
    experience: str
    certainty: Certainty = "unknown"


class Highlight(Note):
    """The user keeps the companion's last message, and the companion the user's."""

    highlight: str


class Relation(Note):
    relation: tuple[str, str, str]  # from, type, to
    reason: str
    confidence: float = 1
    by: Author = "reflection"


class Diary(Note):
    diary: str
    by: Author = "reflection"


AnyNote = Fact | Experience | Highlight | Relation | Diary


class Sitting(Part):
    days_ago: int
    at: time
    lines: list[str | AnyNote]


class Script(Part):
    name: str
    user_name: str
    persona: str
    sittings: list[Sitting]


def read(language: Language) -> Script:
    text = files(__package__).joinpath(f"sample_{language}.toml").read_text("utf-8")
    return Script.model_validate(tomllib.loads(text))
