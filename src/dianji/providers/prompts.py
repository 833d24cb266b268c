"""What goes to a chat model, and what comes back from it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Turn:
    role: Literal["user", "assistant"]
    text: str


@dataclass(frozen=True)
class Prompt:
    """The turns alternate, and both the first and the last are the user's."""

    system: str
    turns: tuple[Turn, ...]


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
