"""What can happen in a run. Each is one of its numbered events."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from dianji.core.schemas import Notice, View
from dianji.notes.hunks import Diff
from dianji.tools.schemas import Change, Flag

Ending = Literal["done", "stopped", "failed"]
OptionKind = Literal["allow_once", "allow_always", "reject_once", "reject_always"]
StepStatus = Literal["running", "done", "failed"]
Outcome = Literal["chosen", "expired", "cancelled"]


class RunStarted(View):
    kind: Literal["started"] = "started"


class RunText(View):
    """More of the answer, as Markdown, or of the agent's thinking. Join those that are adjacent."""

    kind: Literal["text", "thought"]
    text: str


class RunStep(View):
    """What the agent says that it does. A later one with the same `step` takes its place."""

    kind: Literal["step"] = "step"
    step: int
    title: str
    status: StepStatus


class RunEdit(View):
    """A change that Dianji has made for the agent."""

    kind: Literal["edit"] = "edit"
    tool: str
    change: Change
    page: str | None = Field(description="Null for a fact.")
    title: str = Field(description="The page's, or the companion's name.")
    revision: int | None = Field(description="The one to undo. Null unless `change` is `edit`.")
    diff: Diff = Field(description="Of the text, the title, the path or the fact.")
    flags: list[Flag]


class PermissionOption(View):
    id: str
    kind: OptionKind
    name: str


class RunPermission(View):
    """Open until a `permission_closed` event names this event's number."""

    kind: Literal["permission"] = "permission"
    source: Literal["dianji", "agent"] = Field(description="An agent's words are its own claim.")
    title: str = Field(description="The agent's question, or else as in an `edit` event.")
    detail: str = Field("", description="The rest of the agent's question.")
    change: Change | None = None
    page: str | None = None
    diff: Diff | None = None
    flags: list[Flag] = Field([])
    options: list[PermissionOption]
    expires_at: datetime


class RunPermissionClosed(View):
    kind: Literal["permission_closed"] = "permission_closed"
    permission: int
    outcome: Outcome
    option: PermissionOption | None = None


class RunNotice(Notice):
    kind: Literal["notice"] = "notice"


class RunEnded(View):
    """Always the last. Any step that still runs has ended with it."""

    kind: Literal["ended"] = "ended"
    state: Ending
    reason: Notice | None


Happening = Annotated[
    RunStarted
    | RunText
    | RunStep
    | RunEdit
    | RunPermission
    | RunPermissionClosed
    | RunNotice
    | RunEnded,
    Field(discriminator="kind"),
]


class RunEvent(View):
    number: int = Field(description="From 1, without gaps.")
    at: datetime
    what: Happening
