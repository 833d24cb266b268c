"""Hermes, with its own tools taken away."""

import json
import shutil
import subprocess
from functools import lru_cache
from pathlib import Path

from dianji.agents.launching import programs
from dianji.agents.launching.profile import (
    CONTEXT_TOKENS,
    MCP_NAMES,
    Installed,
    Model,
    Profile,
    Setup,
)

# Under ACP it ignores every setting about toolsets. If a later version has no such list, this
# fails, and Hermes does not start.
_START = (
    "import toolsets; toolsets.TOOLSETS['hermes-acp']['tools'].clear();"
    "from acp_adapter.entry import main; main([])"
)
_DESCRIBE = """
import importlib.metadata, importlib.util, json, os
assert importlib.util.find_spec("acp") and importlib.util.find_spec("mcp")
source = os.path.dirname(importlib.util.find_spec("toolsets").origin)
print(json.dumps([importlib.metadata.version("hermes-agent"), source]))
"""


class Hermes(Profile):
    name = "hermes"
    title = "Hermes"
    switches_models = False  # it would guess a provider from the name, and call that one
    tested_version = "0.19.0"

    def find(self, path: str) -> Installed | None:
        script = shutil.which("hermes-acp", path=path) or shutil.which("hermes", path=path)
        python = programs.python_of(Path(script)) if script else None
        if not (script and python):
            return None
        try:
            version, source = _describe(python, Path(script).stat().st_mtime_ns)
        except (OSError, ValueError, subprocess.SubprocessError):
            return None
        needs = (*programs.needs(python, path), Path(source))
        return Installed((str(python), "-I", "-c", _START), needs, version)

    def setup(self, home: Path, model: Model) -> Setup:
        config = {
            "model": {
                "provider": "custom",
                "default": model.name,
                "base_url": model.url,
                "api_key": "${OPENAI_API_KEY}",
                "api_mode": "chat_completions",
                "context_length": CONTEXT_TOKENS,
            },
            "memory": {"memory_enabled": False, "user_profile_enabled": False},
            "auxiliary": {"title_generation": {"enabled": False}},
            "model_catalog": {"enabled": False},
            "security": {"allow_lazy_installs": False, "tirith_enabled": False},
            "tools": {"tool_search": {"enabled": "off"}},
        }
        files = {"hermes/config.yaml": json.dumps(config, ensure_ascii=False)}  # JSON is YAML
        return Setup({"HERMES_HOME": str(home / "hermes")}, files)

    def expects(self, tool: str) -> bool:
        return tool in MCP_NAMES  # and not the four that it adds for resources and prompts


@lru_cache(4)
def _describe(python: Path, installed_at: int) -> tuple[str, str]:
    """Its version, and where its code is: the usual installer leaves that in a checkout."""
    done = subprocess.run(
        [python, "-I", "-c", _DESCRIBE],
        env=programs.system_environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
        timeout=20,
    )
    version, source = json.loads(done.stdout)
    return version, source
