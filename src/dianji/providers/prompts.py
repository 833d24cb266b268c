"""What goes to a chat model, and what comes back from it."""

import base64
import json
from collections.abc import Mapping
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
class Tool:
    name: str
    description: str
    parameters: Mapping[str, object]  # a JSON schema


@dataclass(frozen=True)
class Thought:
    """Reasoning that led to a call. A provider may refuse the call's result without it."""

    kind: str | None  # the provider's name for it
    text: str
    signature: str | None


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # JSON, if the model wrote it well
    thoughts: tuple[Thought, ...] = ()  # a step's first call holds them
    signature: str | None = None  # Gemini's, which it also wants back

    @property
    def parsed(self) -> dict[str, object]:
        """Empty if the arguments are no JSON object."""
        try:
            arguments = json.loads(self.arguments)
        except (ValueError, RecursionError):
            return {}
        return arguments if isinstance(arguments, dict) else {}


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    text: str


@dataclass(frozen=True)
class Turn:
    """Only the user's turns may hold pictures or results. They are sent ahead of the text."""

    role: Literal["user", "assistant"]
    text: str
    pictures: tuple[Image, ...] = ()
    calls: tuple[ToolCall, ...] = ()
    results: tuple[ToolResult, ...] = ()  # one for each call of the turn before


@dataclass(frozen=True)
class Prompt:
    """The turns alternate, and both the first and the last are the user's."""

    system: str
    turns: tuple[Turn, ...]
    passing: int = 1  # how many of the last turns the next prompt will not repeat
    tools: tuple[Tool, ...] = ()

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


Piece = str | ToolCall | Usage | StillWaiting  # calls come only of a prompt that has tools
