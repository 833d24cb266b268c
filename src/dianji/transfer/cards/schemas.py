from typing import Annotated

from pydantic import Field, StringConstraints

from dianji.companions.lore.schemas import Depth
from dianji.companions.schemas import Persona, Script
from dianji.core.schemas import Body, NoNul, Notice
from dianji.transfer.cards.card import MOST_GREETINGS


class CardChange(Body):
    """Only what is sent changes. The name and the description are the companion's own."""

    nickname: Annotated[str, StringConstraints(max_length=64), NoNul] | None = None
    personality: Persona | None = None
    scenario: Persona | None = None
    examples: Persona | None = None
    system_prompt: Persona | None = None
    post_history_instructions: Persona | None = None
    depth_prompt: Persona | None = None
    depth: Depth | None = None
    greetings: list[Persona] | None = Field(None, max_length=MOST_GREETINGS)


class CardView(Script):
    greetings: list[str] = Field(description="With their macros as they were written.")
    may_greet: bool = Field(description="Whether a greeting can still be chosen.")
    creator: str
    creator_notes: str = Field(description="For you. No model is sent them.")
    version: str
    tags: list[str]
    unsupported: list[Notice]


class GreetingChoice(Body):
    number: int = Field(1, ge=1)
