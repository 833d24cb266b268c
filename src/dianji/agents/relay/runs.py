"""What the relay needs to know of a run."""

from collections.abc import Callable
from dataclasses import dataclass, field

from dianji.accounts.accounts import Account
from dianji.agents.launching.profile import Profile
from dianji.core.schemas import Notice
from dianji.providers.prompts import ToolCall


@dataclass(eq=False)
class LiveRun:
    """Make one for each run. Its callbacks are called on the event loop, and must not block."""

    account: Account
    profile: Profile
    # The model cannot answer: end the run with this reason, whatever the agent says next.
    # Called at most once, and before the agent hears of it.
    on_failure: Callable[[Notice], None]
    # The model is slow or busy, or a limit is being waited out. The agent is not at fault.
    on_wait: Callable[[Notice], None] = lambda _: None

    # The rest is the relay's own.
    failure: Notice | None = field(default=None, init=False)
    # By the id that the agent was given. They hold what a provider wants back, and agents drop.
    calls: dict[str, ToolCall] = field(default_factory=dict, init=False, repr=False)

    def fail(self, reason: Notice) -> None:
        if self.failure is None:
            self.failure = reason
            self.on_failure(reason)


# From a thread's token to its live run, or to None. Called on the event loop.
FindRun = Callable[[str], LiveRun | None]
