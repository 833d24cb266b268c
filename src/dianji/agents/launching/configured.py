"""Any other ACP agent, as `DIANJI_AGENTS` describes it."""

import shutil
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from string import Template

from dianji.agents.launching import programs
from dianji.agents.launching.profile import Installed, Model, Profile, Setup
from dianji.core.agent_settings import AgentSetting


class Configured(Profile):
    def __init__(self, name: str, setting: AgentSetting) -> None:
        self.name = name
        self.title = setting.title or name
        self.wants_sandbox = setting.sandbox
        self._setting = setting

    @property
    def hint(self) -> str:
        return self._setting.hint

    def find(self, path: str) -> Installed | None:
        program, *arguments = self._setting.command
        found = shutil.which(Path(program).expanduser(), path=path)
        if found is None:
            return None
        program_path = Path(found).absolute()
        scripts = [each for each in map(Path, arguments) if each.is_absolute() and each.is_file()]
        shown = [each.expanduser().absolute() for each in self._setting.reads]
        needs = (*programs.needs(program_path, path), *scripts, *shown)
        return Installed((str(program_path), *arguments), needs)

    def setup(self, home: Path, model: Model) -> Setup:
        values = {
            "HOME": home,
            "OPENAI_BASE_URL": model.url,
            "OPENAI_MODEL": model.name,
            "OPENAI_API_KEY": model.token,
        }

        def filled(texts: Mapping[str, str]) -> dict[str, str]:
            return {name: Template(text).safe_substitute(values) for name, text in texts.items()}

        return Setup(filled(self._setting.env), filled(self._setting.files))

    def expects(self, tool: str) -> bool:
        return any(fnmatchcase(tool, pattern) for pattern in self._setting.tools)
