"""What the commands for notes share: the API, and finding a page by what was typed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Annotated
from zoneinfo import ZoneInfo

import typer

from dianji.cli import terminal
from dianji.cli.memory.access import in_path
from dianji.cli.memory.rows import Json
from dianji.cli.work import Work
from dianji.core.errors import NotFound, Problem

if TYPE_CHECKING:
    from dianji.cli.client import Api

PageName = Annotated[str, typer.Argument(metavar="PAGE", help="Its id or its title.")]
ThreadId = Annotated[str, typer.Argument(metavar="THREAD")]

app = typer.Typer(help="Pages, and the agents that work on them.", no_args_is_help=True)


@dataclass(frozen=True)
class Notes:
    api: "Api"

    def page(self, typed: str) -> Json:
        """Without its text."""
        listed: list[Json] = self.api.get("/api/pages")["items"]
        title = typed.strip().casefold()
        found = [each for each in listed if each["id"] == typed]
        found = found or [each for each in listed if each["title"].casefold() == title]
        if not found:
            raise NotFound("page_not_found", f"No page has the id or the title {typed}.")
        if len(found) > 1:
            ids = ", ".join(each["id"] for each in found[:10])
            raise Problem("ambiguous", f"{len(found)} pages have that title. Use an id: {ids}")
        return found[0]

    def time(self, iso: str) -> str:
        return f"{datetime.fromisoformat(iso).astimezone(self._zone):%Y-%m-%d %H:%M}"

    @cached_property
    def _zone(self) -> ZoneInfo:
        return ZoneInfo(self.api.get("/api/account")["time_zone"])


@contextmanager
def opened(work: Work | None = None) -> Iterator[Notes]:
    from dianji.cli.client import connect

    with connect(work) as api:
        yield Notes(api)


def thread_path(id: str) -> str:
    return f"/api/threads/{in_path(id.replace('/', ' '))}"


def show_list(
    items: Sequence[Json],
    heading: terminal.Row,
    row: Callable[[Json], terminal.Row],
    if_empty: str,
    *,
    as_json: bool,
) -> None:
    if as_json:
        terminal.say_json(items)
    elif items:
        terminal.table([heading, *map(row, items)])
    else:
        terminal.tell(if_empty)


def diff_lines(diff: Json) -> str:
    """Each changed place as it was, and as it becomes."""
    lines = []
    for hunk in diff["hunks"]:
        old, new = (
            "".join(part["text"] for part in hunk["parts"] if part["kind"] != other).split("\n")
            for other in ("added", "removed")
        )
        lines.append(f"@@ line {hunk['line']}")
        lines += [line for line in _compared(old, new) if line.strip() or line[0] != " "]
    return "\n".join([*lines, *["(The rest is too long to show.)"] * diff["cut"]])


def _compared(old: list[str], new: list[str]) -> Iterator[str]:
    from difflib import SequenceMatcher

    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        yield from (("  " if kind == "equal" else "- ") + line for line in old[start:end])
        if kind != "equal":
            yield from (f"+ {line}" for line in new[new_start:new_end])
