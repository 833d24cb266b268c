from typing import Annotated

from pydantic import Field, StringConstraints

from dianji.companions.lore.entries import DEEPEST, Logic, Position
from dianji.companions.schemas import Persona
from dianji.core.schemas import Body, NoNul, Page, View

Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000), NoNul]
Keys = Annotated[list[Line], Field(max_length=1000)]
Depth = Annotated[int, Field(ge=0, le=DEEPEST)]


class LoreChange(Body):
    """Only what is sent changes."""

    label: Line | None = Field(None, description="For you. It is never sent.")
    content: Persona | None = None
    keys: Keys | None = Field(None, description="Words, or /pattern/flags. Any one calls it up.")
    secondary_keys: Keys | None = None
    logic: Logic | None = Field(None, description="How many of the secondary keys must occur.")
    enabled: bool | None = None
    constant: bool | None = None
    order: int | None = Field(None, ge=-(10**9), le=10**9)
    position: Position | None = None
    depth: Depth | None = None
    scan_depth: Depth | None = Field(None, description="Null is the book's.")
    case_sensitive: bool | None = None
    whole_words: bool | None = None
    chance: int | None = Field(None, ge=0, le=100)


class LoreLine(View):
    id: int
    label: str
    keys: list[str]
    excerpt: str
    enabled: bool
    constant: bool


class LoreView(LoreLine):
    content: str = Field(description="With any decorator lines, which outrank the fields.")
    secondary_keys: list[str]
    logic: Logic
    order: float
    position: Position
    depth: int
    scan_depth: int | None
    case_sensitive: bool
    whole_words: bool
    chance: int
    broken_keys: list[str] = Field(description="Patterns that can never match.")


class BookChange(Body):
    scan_depth: Depth | None = None
    token_budget: int | None = Field(None, ge=0, le=1_000_000, description="0 is automatic.")
    recursive: bool | None = None


class BookView(View):
    scan_depth: int
    token_budget: int | None
    recursive: bool


class LorePage(Page[LoreLine]):
    total: int = Field(description="How many match.")
    book: BookView


class Trial(Body):
    text: Annotated[str, StringConstraints(max_length=32_000)]
    recursive: bool = Field(True, description="False leaves out what only other entries call up.")


class FiredLore(LoreLine):
    key: str = Field(description="The one that occurred. Empty for a constant.")
    by_lore: bool = Field(description="Whether another entry called it up.")
    chance: int
    fits: bool = Field(description="False if the book's own budget leaves it out.")


class Tried(View):
    items: list[FiredLore] = Field(description="In their order.")
    slow_keys: list[str] = Field(description="Patterns that ran out of time.")
