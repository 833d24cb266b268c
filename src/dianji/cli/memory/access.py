"""One companion's part of the HTTP API."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from dianji.cli import terminal
from dianji.cli.memory.ids import no_thing, thing_id
from dianji.cli.memory.rows import Json, Rows
from dianji.cli.terminal import Row
from dianji.cli.work import Work
from dianji.core.errors import Problem
from dianji.memory.words import PATHS

if TYPE_CHECKING:
    from dianji.cli.client import Api


@dataclass(frozen=True)
class Memory:
    api: "Api"
    path: str
    as_json: bool

    def get(self, tail: str, /, **query: Any) -> Any:
        return self.api.get(self.path + tail, **query)

    def post(self, tail: str, /, **body: object) -> Any:
        """What is None is left out."""
        return self.api.post(self.path + tail, **given(**body))

    def delete(self, tail: str, /, **query: Any) -> Any:
        return self.api.delete(self.path + tail, **query)

    def items(self, tail: str, limit: int | None = None, /, **query: Any) -> list[Json]:
        return self.api.items(self.path + tail, limit, **query)

    def latest(
        self, tail: str, limit: int, row: Callable[[Json], Row], if_empty: str, **query: Any
    ) -> None:
        found = self.items(tail, limit + 1, **query)
        self.listed(found[:limit], row, if_empty)
        if len(found) > limit:
            terminal.tell(f"These are the latest {limit}. --limit shows more.")

    def listed(self, items: list[Json], row: Callable[[Json], Row], if_empty: str) -> None:
        if self.as_json:
            terminal.say_json(items)
        elif items:
            terminal.table([row(each) for each in items])
        else:
            terminal.tell(if_empty)

    def story(self, id: str) -> Any:
        """An id does not tell its kind, so each is tried."""
        for kind in PATHS.values():
            try:
                return self.get(f"/{kind}/{in_path(thing_id(id))}")
            except Problem as problem:
                if problem.code not in ("thing_not_found", "not_found", "invalid"):
                    raise
        raise no_thing(id)

    def change(self, thing: Json, /, **fields: object) -> Any:
        return self.api.patch(f"{self.path}/{PATHS[thing['kind']]}/{thing['id']}", **fields)

    @cached_property
    def rows(self) -> Rows:
        account, companion = self.api.get("/api/account"), self.get("")
        user = companion["user_name"] or account["display_name"] or "user"
        return Rows(ZoneInfo(account["time_zone"]), {"user": user, "companion": companion["name"]})


@contextmanager
def opened(slug: str | None, *, as_json: bool, work: Work | None = None) -> Iterator[Memory]:
    from dianji.cli.client import companion_path, connect

    with connect(work) as api:
        yield Memory(api, companion_path("default" if slug is None else slug), as_json)


def in_path(id: str) -> str:
    from dianji.cli.client import segment

    return segment(id)


def given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}
