"""Tells chat files apart by their content, also inside a zip."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from dianji.transfer.chats import (
    chatgpt,
    claude,
    json_lines,
    qq,
    sillytavern,
    telegram,
    wechat_csv,
    wechat_json,
    wechat_text,
    whatsapp,
)
from dianji.transfer.chats.model import Conversation, Layout, Line
from dianji.transfer.chats.reading import Loss, Reading
from dianji.transfer.files.upload import File, Upload

# The first that matches counts.
LAYOUTS = [
    chatgpt.LAYOUT,
    claude.LAYOUT,
    wechat_json.LAYOUT,
    telegram.LAYOUT,
    sillytavern.LAYOUT,
    json_lines.LAYOUT,
    wechat_csv.LAYOUT,
    qq.LAYOUT,
    whatsapp.LAYOUT,
    wechat_text.LAYOUT,
]
# An export holds thousands of pictures, which need not be opened.
_TEXT_SUFFIXES = {"", ".json", ".jsonl", ".ndjson", ".txt", ".csv", ".tsv"}


@dataclass(frozen=True)
class ChatFormat:
    """The format of one upload, with the files in it that hold chats."""

    layout: Layout
    upload: Upload
    files: Sequence[File]
    in_other_formats: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.layout.name

    def read(self, reading: Reading) -> Iterator[Conversation]:
        """From the start, each time. Raises `DayOrMonth`, or a `Problem` for a bad file."""
        self.upload.follow(self.files)
        reading.members = self.upload.members or {}
        for name in self.in_other_formats:
            reading.lose(Loss.OTHER_FORMAT, f"the file {name[-80:]}")
        for file in self.files:
            if file is self.upload:
                yield from self.layout.read(file, reading)
                continue
            reading.member = file.name
            with file.named_in_errors():
                for key, title, lines in self.layout.read(file, reading):
                    yield Conversation(key, title, _naming(file, lines))
            file.forget()


def recognise(upload: Upload) -> ChatFormat | None:
    """None for any other file: `files.foreign.refusal` then says what it seems to be."""
    if upload.members is None:
        layout = _layout_of(upload)
        return ChatFormat(layout, upload, [upload]) if layout else None
    found: dict[File, Layout] = {}
    for name, file in sorted(upload.members.items(), key=_by_number):
        if PurePosixPath(name).suffix.lower() in _TEXT_SUFFIXES:
            with file.named_in_errors():
                if layout := _layout_of(file):
                    found[file] = layout
            file.forget()
    if not found:
        return None
    layout = min(found.values(), key=LAYOUTS.index)
    others = [file.name for file in found if found[file] is not layout]
    return ChatFormat(layout, upload, [file for file in found if found[file] is layout], others)


def _by_number(member: tuple[str, File]) -> str:
    """Part 10 comes after part 9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), member[0])


def _layout_of(file: File) -> Layout | None:
    return next((layout for layout in LAYOUTS if layout.matches(file)), None)


def _naming(file: File, lines: Iterator[Line]) -> Iterator[Line]:
    with file.named_in_errors():
        yield from lines
