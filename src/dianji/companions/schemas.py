from typing import Annotated

from pydantic import Field, StringConstraints

from dianji.core.schemas import Body, Name, NoNul, View

SLUG = r"^[a-z0-9_]{1,32}$"

Persona = Annotated[str, StringConstraints(max_length=32_000), NoNul]
UserName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=64), NoNul]


class NewCompanion(Body):
    slug: str = Field(pattern=SLUG)
    name: Name
    persona: Persona | None = None
    user_name: UserName | None = None


class CompanionChange(Body):
    name: Name | None = None
    persona: Persona | None = None
    user_name: UserName | None = Field(None, description="Empty means the account's own name.")


class CompanionView(View):
    slug: str
    name: str
    persona: str
    user_name: str
    greetings: list[str]
    is_sample: bool
    lore_entries: int = 0
