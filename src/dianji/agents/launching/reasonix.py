"""Reasonix, with nothing to reach but our MCP server."""

import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from dianji.agents.launching import programs
from dianji.agents.launching.profile import (
    CONTEXT_TOKENS,
    MCP_NAMES,
    MCP_SERVER,
    Installed,
    Model,
    Profile,
    Setup,
)
from dianji.tools.catalog import TOOLS

_OURS = f"mcp-tool:{MCP_SERVER}/"
_REST_OF_A_RESULT = "session:tool_result"  # it cuts one of over 30 KB
# What `tools.enabled` leaves within reach of `use_capability`.
_DENIED = (
    *("docs", "fleet", "forget", "history", "install_source", "list_sessions", "memory"),
    *("parallel_tasks", "read_only_task", "read_session", "read_subagent_result", "remember"),
    *("set_session_title", "slash_command", "task"),
)
_CONFIG = """\
default_model = {default}
[[providers]]
name = "dianji"
kind = "openai"
base_url = {url}
models = [{name}]
api_key_env = "OPENAI_API_KEY"
context_window = {context}
[tools]
enabled = ["todo_write"]  # an empty list would mean all
[lsp]
enabled = false
[environment]
enabled = false
[skills]
disable_implicit_invocation = true
[agent]
system_prompt = "You help with the user's notes. You have no files and no shell."
[permissions]
deny = {denied}
"""


class Reasonix(Profile):
    name = "reasonix"
    title = "Reasonix"
    tested_version = "1.38.11"

    @property
    def hint(self) -> str:
        """Its requests do not name our tools, and looking each one up would cost a call."""
        how = (
            'Call a Dianji tool through use_capability: {"action": "call", "capability_id": '
            f'"{_OURS}NAME", "arguments": {{…}}}}. This thread may not have all of these:'
        )
        tools = (f"- {t.name} {_shape(t.parameters)}: {t.description}" for t in TOOLS.values())
        return "\n".join([how, *tools])

    def find(self, path: str) -> Installed | None:
        found = shutil.which("reasonix", path=path)
        if found is None:
            return None
        program, version = _behind_launcher(Path(found)) or (Path(found), None)
        return Installed((str(program), "acp"), programs.needs(program, path), version)

    def setup(self, home: Path, model: Model) -> Setup:
        values = {
            "default": f"dianji/{model.name}",
            "url": model.url,
            "name": model.name,
            "context": CONTEXT_TOKENS,
            "denied": _DENIED,
        }
        as_toml = {name: json.dumps(value, ensure_ascii=False) for name, value in values.items()}
        files = {
            "reasonix/config.toml": _CONFIG.format(**as_toml),
            "reasonix/.env": f"OPENAI_API_KEY={model.token}\n",  # it reads a key nowhere else
        }
        return Setup({"REASONIX_HOME": str(home / "reasonix"), "REASONIX_TELEMETRY": "0"}, files)

    def expects(self, tool: str) -> bool:
        return tool in ("ask", "todo_write", "use_capability") or tool in MCP_NAMES

    def permits(self, tool: str, arguments: Mapping[str, object]) -> bool:
        if tool != "use_capability":
            return self.expects(tool)
        if not all(name.isascii() and name.islower() for name in arguments):
            return False  # it reads names whatever their case, so one could overrule another
        # Its deny list is one of names, which a later version may outgrow.
        only_looks = arguments.get("action") in ("list", "search", "inspect")
        wanted = str(arguments.get("capability_id"))
        return only_looks or wanted.startswith(_OURS) or wanted == _REST_OF_A_RESULT


def _shape(schema: Mapping[str, Any]) -> str:
    """Like `{page: string, edits?: [{search: string}]}`."""
    if "items" in schema:
        return f"[{_shape(schema['items'])}]"
    if "properties" not in schema:
        return str(schema.get("type", "any"))
    fields = (
        f"{name}{'' if name in schema.get('required', ()) else '?'}: {_shape(each)}"
        for name, each in schema["properties"].items()
    )
    return f"{{{', '.join(fields)}}}"


def _behind_launcher(launcher: Path) -> tuple[Path, str] | None:
    """npm's command only starts a native program, and would keep Node in memory beside it."""
    # On Windows the command is no link: it stands beside node_modules, or in its .bin.
    packages = (
        launcher.resolve().parent.parent,
        launcher.parent / "node_modules" / "reasonix",
        launcher.parent.parent / "reasonix",
    )
    for package in packages:
        for modules in (package / "node_modules", package.parent):
            # With builds for several systems, the launcher must choose.
            with suppress(OSError, ValueError, KeyError):
                [program] = modules.glob("@reasonix/cli-*/bin/reasonix*")
                about = json.loads((program.parents[1] / "package.json").read_bytes())
                return program, about["version"]
    return None
