"""What a tool is. It only reads and plans: the executor guards it, and commits what it planned."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.schemas import Body, View
from dianji.memory.recalling import Recaller
from dianji.notes.pages import Page
from dianji.tools.caller import Caller, Shown
from dianji.tools.schemas import Change, Flag
from dianji.tools.scopes import READING, Scope

_KEPT = {"type", "description", "required"}


@dataclass(frozen=True)
class Call:
    """One that has passed the guards, with the transaction in which it did."""

    db: Db
    caller: Caller
    recaller: Recaller


@dataclass(frozen=True)
class Answer:
    result: View
    shown: Shown = field(default_factory=Shown)
    made: Page | None = None  # as a write left it
    # False if what it holds has been changed or hidden since it was read.
    is_current: Callable[[Db], bool] = lambda db: True


@dataclass(frozen=True)
class Plan:
    """A write that has not been made. The user may be shown how `before` becomes `after`."""

    kind: Change
    title: str
    before: str
    after: str
    commit: Callable[[Db], Answer]
    flags: list[Flag] = field(default_factory=list)
    is_idle: bool = False  # it changes nothing, so there is nothing to ask


@dataclass(frozen=True)
class Targets:
    """What the arguments name."""

    page: Page | None = None
    parent: Page | None = None
    companion: Companion | None = None


@dataclass(frozen=True)
class Tool:
    name: str
    scope: Scope
    # Its fields `page`, `parent` and `companion` are held against the caller's scope.
    arguments: type[Body]
    # Takes the call, the arguments, and by keyword what those three fields name.
    run: Callable[..., Answer | Plan]
    description: str

    @property
    def writes(self) -> bool:
        return self.scope not in READING

    def takes(self, name: str) -> bool:
        return name in self.arguments.model_fields

    @cached_property
    def parameters(self) -> dict[str, Any]:
        schema = self.arguments.model_json_schema()
        return _plain(schema, schema.get("$defs", {}))


def _plain(schema: dict[str, Any], defined: dict[str, Any]) -> dict[str, Any]:
    """Only what every provider reads: no references, no unions, and no limits to refuse by."""
    if "anyOf" in schema:
        schema = schema["anyOf"][0] | schema
    if "$ref" in schema:
        schema = defined[schema["$ref"].rpartition("/")[2]] | schema
    plain = {k: v for k, v in schema.items() if k in _KEPT}
    if "items" in schema:
        plain["items"] = _plain(schema["items"], defined)
    if "properties" in schema:
        plain["properties"] = {k: _plain(v, defined) for k, v in schema["properties"].items()}
    return plain
