"""A diff to show: each changed place, with the lines around it."""

from typing import Literal

from pydantic import Field

from dianji.core.schemas import View
from dianji.notes.changes import Change
from dianji.notes.diffing import diff

_CONTEXT = 160  # characters, or two lines if that is less
_SHOWN = 200_000


class DiffPart(View):
    kind: Literal["same", "removed", "added"]
    text: str


class DiffHunk(View):
    line: int = Field(description="Where it starts in the old text, from 1.")
    parts: list[DiffPart]


class Diff(View):
    hunks: list[DiffHunk]
    added: int = Field(description="Characters.")
    removed: int
    cut: bool = Field(description="It is too long, and only its start is here.")


def between(old: str, new: str) -> Diff:
    changes = diff(old, new)
    hunks, room, line, counted = [], _SHOWN, 1, 0
    for group in _groups(old, changes):
        if room < 0:
            break
        done = _before(old, group[0].start)
        line, counted = line + old.count("\n", counted, done), done
        texts = []
        for start, end, text in group:
            texts += [("same", old[done:start]), ("removed", old[start:end]), ("added", text)]
            done = end
        parts = []
        for kind, text in [*texts, ("same", old[done : _after(old, done)])]:
            if text and room >= 0:
                # Half at most, so that a long removal leaves room for what replaces it.
                parts.append(DiffPart.model_validate({"kind": kind, "text": text[: _SHOWN // 2]}))
                room -= len(parts[-1].text) + 20
        hunks.append(DiffHunk(line=line, parts=parts))
    sizes = [(len(each.text), each.end - each.start) for each in changes]
    return Diff(
        hunks=hunks,
        added=sum(added for added, _ in sizes),
        removed=sum(removed for _, removed in sizes),
        cut=room < 0 or any(max(each) > _SHOWN // 2 for each in sizes),
    )


def _groups(old: str, changes: list[Change]) -> list[list[Change]]:
    groups: list[list[Change]] = []
    for change in changes:
        if groups and _before(old, change.start) <= _after(old, groups[-1][-1].end):
            groups[-1].append(change)
        else:
            groups.append([change])
    return groups


def _before(text: str, place: int) -> int:
    lines = text[max(place - _CONTEXT, 0) : place].split("\n")
    return place - len("\n".join(lines[-3:]))


def _after(text: str, place: int) -> int:
    return place + len("\n".join(text[place : place + _CONTEXT].split("\n")[:3]))
