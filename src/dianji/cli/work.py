"""What a command carries out itself when no server is running. All else waits for the server."""

from dataclasses import dataclass, field
from typing import Literal

Task = Literal["replying", "reflecting", "running_agents"]


@dataclass(frozen=True)
class Work:
    tasks: tuple[Task, ...]
    # The ids of those whose runs it follows. Any other run would be cut off when it ends.
    threads: set[str] = field(default_factory=set)
