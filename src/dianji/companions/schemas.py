from datetime import datetime
from typing import Annotated, Literal

from pydantic import AliasChoices, Field, StringConstraints

from dianji.core.schemas import Body, Name, NoNul, View

SLUG = r"^[a-z0-9_]{1,32}$"

LONGEST_TEXT = 100_000  # characters; cards come with far more than anyone types

Persona = Annotated[str, StringConstraints(max_length=LONGEST_TEXT), NoNul]
AboutMe = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000), NoNul]
# Short bubbles, or one long passage of a story.
Manner = Literal["texting", "story"]
UserName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=64), NoNul]


class Script(View):
    """What a card tells a model besides the persona. Macros are as they were written."""

    nickname: str = Field("", description="Stands for {{char}} in place of the name.")
    personality: str = ""
    scenario: str = ""
    examples: str = Field("", description="Example dialogue; <START> opens each.")
    system_prompt: str = ""
    post_history_instructions: str = ""
    depth_prompt: str = Field("", description="A note that stands `depth` messages from the end.")
    depth: int = 4


class NewCompanion(Body):
    slug: str = Field(pattern=SLUG)
    name: Name
    persona: Persona | None = None
    user_name: UserName | None = None
    about_me: AboutMe = ""
    manner: Manner = "texting"


class CompanionChange(Body):
    name: Name | None = None
    persona: Persona | None = None
    user_name: UserName | None = Field(None, description="Empty means the account's own name.")
    about_me: AboutMe | None = Field(None, description="What it is told about the user.")
    manner: Manner | None = None


class CompanionView(View):
    slug: str
    name: str
    persona: str
    user_name: str
    about_me: str
    manner: Manner
    greetings: list[str] = Field(
        validation_alias=AliasChoices("filled_greetings", "greetings"),
        description="With their macros filled in.",
    )
    is_sample: bool
    created_at: datetime = Field(description="Tells it from an erased one that had its slug.")
    lore_entries: int
