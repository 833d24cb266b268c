"""What Dianji knows about one kind of agent."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dianji.tools.catalog import TOOLS

# The name to give our MCP server in `session/new`. Agents make their tools' names from it.
MCP_SERVER = "dianji"
MCP_NAMES = frozenset(f"mcp__{MCP_SERVER}__{name}" for name in TOOLS)
# What agents are told, since Hermes refuses a small one. A model with less says "too long".
CONTEXT_TOKENS = 128_000


@dataclass(frozen=True)
class Installed:
    command: tuple[str, ...]
    needs: tuple[Path, ...] = ()  # what it must see in the sandbox, besides the system's files
    version: str | None = None


@dataclass(frozen=True)
class Model:
    """How an agent reaches the relay."""

    url: str
    name: str
    token: str = field(repr=False)


@dataclass(frozen=True)
class Setup:
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)
    files: Mapping[str, str] = field(default_factory=dict, repr=False)  # by path within the home


class Profile(ABC):
    name: str
    title: str
    is_external = True
    wants_sandbox = True
    switches_models = True
    tested_version: str | None = None

    @property
    def hint(self) -> str:
        """What the first prompt must say for this agent to find our tools. May be empty."""
        return ""

    @abstractmethod
    def find(self, path: str) -> Installed | None:
        """Look for it in these folders. This blocks."""

    @abstractmethod
    def setup(self, home: Path, model: Model) -> Setup: ...

    @abstractmethod
    def expects(self, tool: str) -> bool:
        """Whether the model may be offered this tool."""

    def permits(self, tool: str, arguments: Mapping[str, object]) -> bool:
        """Whether this call of the model's may reach the agent."""
        return self.expects(tool)
