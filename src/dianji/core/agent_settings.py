"""The shape of `DIANJI_AGENTS`."""

import json
import os
import shlex
from pathlib import Path, PureWindowsPath
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_settings import NoDecode

from dianji.core.schemas import NoNul


def _words(command: object) -> object:
    if not isinstance(command, str):
        return command
    return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)


def _within_home(name: str) -> str:
    path = PureWindowsPath(name)  # which knows both kinds of slash
    if path.anchor or ".." in path.parts or not path.name:
        raise ValueError("a file's name must be a path within the agent's home")
    return name


def _or_command(value: object) -> object:
    return {"command": value} if isinstance(value, str | list) else value


def _parsed(value: object) -> object:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        raise ValueError('must be JSON, like {"name": "command --acp"}') from None


Text = Annotated[str, NoNul]
# A file enters the sandbox through a pipe, and must fit into it.
FileText = Annotated[str, Field(max_length=12_000)]


class AgentSetting(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    command: Annotated[list[Text], Field(min_length=1), BeforeValidator(_words)]
    title: str | None = None
    env: dict[Annotated[str, Field(pattern=r"^\w+$")], Text] = Field({}, repr=False)
    files: dict[Annotated[Text, AfterValidator(_within_home)], FileText] = Field({}, repr=False)
    reads: list[Path] = []
    tools: list[str] = ["*dianji*"]
    hint: str = ""
    sandbox: bool = True


AgentSettings = Annotated[
    dict[
        Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,31}$")],
        Annotated[AgentSetting, BeforeValidator(_or_command)],
    ],
    NoDecode,
    BeforeValidator(_parsed),
]
