"""Keeps results below 30 KB, past which an agent drops their middle without a word."""

import json
from bisect import bisect_right
from collections.abc import Iterable
from typing import TypeVar

from dianji.core.schemas import View

V = TypeVar("V", bound=View)

ROOM = 24_000  # bytes of JSON for a result's text or items. The rest is for its other fields.


def fitting(items: Iterable[V]) -> list[V]:
    """As many of the first as there is room for."""
    kept, room = [], ROOM
    for item in items:
        room -= len(item.model_dump_json().encode()) + 1
        if room < 0:
            break
        kept.append(item)
    return kept


def slice_end(text: str, start: int, end: int) -> int:
    """How far a slice may go: to a line's end, if there is one in its latter half."""

    def size(stop: int) -> int:
        return len(json.dumps(text[start:stop], ensure_ascii=False).encode())

    most = start + bisect_right(range(start, min(end, start + ROOM) + 1), ROOM, key=size) - 1
    return end if most >= end else text.rfind("\n", (start + most) // 2, most) + 1 or most
