"""What goes to a chat model, and what comes back from it."""

import base64
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Image:
    """JPEG and PNG are the types that every provider reads."""

    media_type: str
    data: bytes = field(repr=False)

    @property
    def encoded(self) -> str:
        return base64.b64encode(self.data).decode()


@dataclass(frozen=True)
class Turn:
    """Only the user's turns may hold pictures. They are sent ahead of the text."""

    role: Literal["user", "assistant"]
    text: str
    pictures: tuple[Image, ...] = ()


@dataclass(frozen=True)
class Prompt:
    """The turns alternate, and both the first and the last are the user's."""

    system: str
    turns: tuple[Turn, ...]
    passing: int = 1  # how many of the last turns the next prompt will not repeat

    @property
    def has_pictures(self) -> bool:
        return any(turn.pictures for turn in self.turns)


@dataclass(frozen=True)
class Usage:
    """`input_tokens` includes the cached ones; `cached_tokens` is None when none were reported."""

    input_tokens: int
    output_tokens: int
    cached_tokens: int | None = None


@dataclass(frozen=True)
class StillWaiting:
    """The model has shown nothing for a while, and the call goes on."""


Piece = str | Usage | StillWaiting
