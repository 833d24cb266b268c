from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from dianji.agents import limits
from dianji.agents.happenings import Ending, RunEvent
from dianji.core.schemas import Body, Name, NoNul, Notice, View
from dianji.notes.schemas import PageId

Writes = Literal["ask", "allow"]
Reach = Literal["all", "page"]
RunState = Literal["queued", "running", "stopping"] | Ending
ThreadState = Literal["idle", "queued", "running", "asking"]

ThreadTitle = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=limits.TITLE_CHARACTERS)
]
ModelId = Annotated[str, StringConstraints(min_length=1, max_length=200), NoNul]
Slugs = Annotated[list[Name], Field(max_length=100)]


class AgentView(View):
    name: str
    title: str
    is_external: bool
    is_sandboxed: bool
    version: str | None
    model: str | None = Field(description="The account's own.")
    problem: Notice | None = Field(description="Why it cannot be used now.")
    warning: Notice | None


class AgentModel(View):
    id: str
    name: str
    group: str | None = None


class AgentModels(View):
    items: list[AgentModel] = Field(description="Empty if the agent reports none.")
    current: str | None


class NewThread(Body):
    page: PageId
    agent: Name | None = Field(None, description="By default, the bundled one.")
    model: ModelId | None = Field(None, description="By default, the agent's own choice.")
    title: ThreadTitle = Field("", description="By default, the start of its first request.")
    writes: Writes = "ask"
    reach: Reach = Field("all", description="The pages that it may read and change.")
    companions: Slugs = Field([], description="Those whose memory it may use.")


class ThreadChange(Body):
    title: ThreadTitle | None = None
    model: ModelId | None = Field(None, description="Null is the agent's own choice.")
    writes: Writes | None = None
    reach: Reach | None = None
    companions: Slugs | None = None


class ThreadFilter(Body):
    page: PageId | None = None
    q: str = Field("", max_length=1000, description="Each word must occur in the thread.")
    cursor: str | None = Field(None, pattern=r"^[0-9]{1,17}\.[0-9]{1,18}$")
    limit: int = Field(20, ge=1, le=200)


class ThreadView(View):
    id: str
    page: str
    page_title: str
    title: str
    agent: str
    model: str | None
    writes: Writes
    reach: Reach
    companions: list[str]
    state: ThreadState
    created_at: datetime
    updated_at: datetime
    excerpt: str = Field(description="In a search, the line that matched.")


class NewRun(Body):
    id: PageId | None = Field(None, description="Sending the same again then queues nothing.")
    text: Annotated[str, StringConstraints(max_length=limits.PROMPT_CHARACTERS, pattern=r"\S")]
    selection: str = Field("", max_length=limits.PROMPT_CHARACTERS, description="In the page.")


class RunLine(View):
    id: str
    thread: str
    state: RunState
    last_event: int
    created_at: datetime


class RunView(RunLine):
    text: str
    selection: str
    events: list[RunEvent]


class RunNews(View):
    """The account's `run` event. If `event` is not the next one that you lack, read the run."""

    page: str
    run: RunLine
    event: RunEvent | None = Field(description="Its latest, unless an edit or a request.")


class PermissionAnswer(Body):
    option: Name
