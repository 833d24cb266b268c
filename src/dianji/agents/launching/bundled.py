"""The profile of the agent that comes with Dianji."""

import sys
from pathlib import Path

import dianji
from dianji.agents.launching.profile import Installed, Model, Profile, Setup

# Appended, so that nothing installed beside Dianji can stand in for the standard library.
_START = (
    "import sys; sys.path.append(sys.argv[1]); from dianji.agents.bundled.main import main; main()"
)


class Bundled(Profile):
    name = "dianji"
    title = "Dianji"
    is_external = False
    # It has no code that opens a file, and must start however this Python was installed.
    wants_sandbox = False

    def find(self, path: str) -> Installed:
        source = Path(dianji.__file__).parents[1]
        return Installed((sys.executable, "-I", "-S", "-c", _START, str(source)))

    def setup(self, home: Path, model: Model) -> Setup:
        return Setup()

    def expects(self, tool: str) -> bool:
        return True  # it has none but those that our MCP server lists
