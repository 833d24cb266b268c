"""What the user is shown of tools: a write to allow, the switches, the audit, and tokens."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from dianji.accounts.schemas import AccessView
from dianji.core.schemas import Body, Name, View
from dianji.notes.hunks import Diff
from dianji.notes.schemas import PageId
from dianji.tools.scopes import Scope

Via = Literal["agent", "quick_edit", "http", "mcp"]
Change = Literal["edit", "create", "rename", "move", "fact"]
Flag = Literal["large_deletion", "placeholder"]


class Proposal(View):
    """A write that waits for the user."""

    tool: str
    kind: Change
    page: str | None = Field(description="Null for a new page, and for a fact.")
    title: str = Field(description="The page's, or the companion's name.")
    diff: Diff = Field(description="Of the text, the title, the path or the fact.")
    flags: list[Flag]
    expires_at: datetime
    seen: list[int] = Field([], exclude=True, description="The seqs of the pages that it quotes.")


class Written(View):
    """What a tool that writes a page answers."""

    page: str
    revision: int
    changed: bool
    flags: list[Flag] = Field(default_factory=list)


class ToolView(View):
    name: str
    description: str
    scope: Scope
    enabled: bool
    parameters: dict[str, Any] = Field(description="A JSON schema.")


class ToolSwitch(Body):
    enabled: bool


class ToolCallView(View):
    id: int
    at: datetime
    via: Via
    actor: str = Field(description="The id of a thread or a token, `share`, or nothing.")
    token: str | None = Field(description="The name of that token, until it is revoked.")
    tool: str = Field(description="Empty if there is no such tool.")
    outcome: str | None = Field(description="`done`, or a refusal's code. Null until it ends.")
    asked: bool
    flags: list[Flag]
    page: str | None = Field(description="Null once it is in the trash or erased.")
    title: str | None
    revision: int | None = Field(description="The one that it made.")
    companion: str | None
    text: str | None = Field(description="The start of its arguments, until an erasure.")


class NewToken(Body):
    name: Name
    scopes: list[Scope] | None = Field(
        None, min_length=1, max_length=16, description="With these it opens only the tools."
    )
    pages: list[PageId] | None = Field(
        None, min_length=1, max_length=100, description="These, and those within. Null is all."
    )
    companions: list[str] | None = Field(
        None, min_length=1, max_length=100, description="Slugs. Null is all."
    )

    @model_validator(mode="after")
    def _limits_need_scopes(self) -> Self:
        if self.scopes is None and (self.pages or self.companions):
            raise ValueError("pages and companions limit a token only together with scopes")
        return self


class Named(View):
    id: str = Field(description="A page's id, or a companion's slug.")
    name: str


class TokenView(AccessView):
    scopes: list[Scope] | None = Field(description="Null: it opens the whole API.")
    pages: list[Named] | None = Field(description="Null is all. Leaves out what has gone.")
    companions: list[Named] | None


class MadeToken(TokenView):
    token: str = Field(repr=False, description="Shown this once.")
