"""What a conversation with an agent tells those above it."""

from typing import Any, Protocol

from dianji.agents.running.messages import PermissionRequest


class Broken(Exception):
    """The agent cannot go on. `code` and `names` give a sentence of `words`."""

    def __init__(self, code: str, **names: object) -> None:
        super().__init__(code)
        self.code = code
        self.names = names


class Listener(Protocol):
    def hear(self, update: dict[str, Any]) -> None: ...

    async def permit(self, request: PermissionRequest) -> str | None:
        """The id of an option, or None if the request is cancelled."""
