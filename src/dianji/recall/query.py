"""What a search is given, and what it returns."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, tzinfo
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Reason = Literal[
    "words", "meaning", "topic", "time", "surroundings", "context", "speaker", "reading", "relation"
]


@dataclass(frozen=True)
class Query:
    text: str
    vector: NDArray[np.int8] | None = None
    context: str = ""
    """The last few turns, oldest first. Used only when the text is vague."""
    user_name: str = ""
    companion_name: str = ""
    at: int | None = None
    """The moment of asking, in microseconds since 1970. By default, that of the last message."""
    zone: tzinfo = UTC
    exclude: Collection[int] = ()
    """Messages already in view. They are never returned."""


@dataclass(frozen=True)
class Hit:
    id: int
    score: float
    """Comparable only within one search."""
    strong: bool
    """Whether it is worth a place in a prompt."""
    why: tuple[Reason, ...]
    """Empty when nothing ties the message to the query."""
