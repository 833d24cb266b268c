"""The agents that `.ci/agents` installs, and how a model calls our tools through each."""

from pathlib import Path

from tests.support.scripted_model import Call

DEFAULT_FOLDER = Path(__file__).parents[2] / ".agents"


def commands_in(folder):
    folder = Path(folder or DEFAULT_FOLDER).absolute()
    return {
        "hermes": folder / "hermes" / "bin" / "hermes-acp",
        "reasonix": folder / "reasonix" / "node_modules" / ".bin" / "reasonix",
    }


def call(agent, tool, **arguments):
    if agent == "reasonix":
        wanted = {"capability_id": f"mcp-tool:dianji/{tool}", "arguments": arguments}
        return Call("use_capability", {"action": "call", **wanted})
    return Call(f"mcp__dianji__{tool}" if agent == "hermes" else tool, arguments)
