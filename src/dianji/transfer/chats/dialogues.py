"""What ChatGPT's and Claude's exports share: a list of conversations, each a tree of turns."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from dianji.transfer.chats.clocks import Turns
from dianji.transfer.chats.model import Line
from dianji.transfer.chats.reading import Loss, Reading
from dianji.transfer.chats.values import Record, record, string
from dianji.transfer.files.upload import File

# A list, a list in a wrapper, or one conversation alone.
_PLACES = ("item", "conversations.item", "")


class Turn(NamedTuple):
    id: str
    is_user: bool
    at: datetime | None
    text: str


def place_of(file: File, *keys: str) -> str | None:
    """Where the conversations are, if they have one of these keys."""
    for place in _PLACES:
        if any(f"{place}.{key}".removeprefix(".") in file.json_paths for key in keys):
            return place
    return None


def numbered(file: File, *keys: str) -> Iterator[tuple[str, Record]]:
    for number, item in enumerate(file.json_items(place_of(file, *keys) or ""), 1):
        yield f"conversation {number:,}", record(item)


def path_to(leaf: str, nodes: Mapping[str, object], parent: str) -> list[str]:
    """From the root. It stops at a missing node, and on a cycle."""
    path: dict[str, None] = {}
    while leaf in nodes and leaf not in path:
        path[leaf] = None
        leaf = string(record(nodes[leaf]).get(parent))
    return list(reversed(path))


def lines(
    turns: Iterable[Turn], start: datetime | None, place: str, reading: Reading
) -> Iterator[Line]:
    turns = list(turns)
    times = Turns(start or next((turn.at for turn in turns if turn.at), None))
    for id, is_user, written, text in turns:
        if (at := times.next(written)) is None:
            reading.lose(Loss.NO_TIME, place)
            return
        name = "user" if is_user else "assistant"
        yield Line(name, name, is_user, at, text, id or None)
