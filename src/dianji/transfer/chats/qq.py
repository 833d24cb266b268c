"""The text file of the message manager in QQ's older PC client, for one chat or for all."""

import re
from collections.abc import Iterator

from dianji.transfer.chats.blocks import blocks
from dianji.transfer.chats.headed_text import HEAD, first_names
from dianji.transfer.chats.model import Conversation, Layout, Line, Placed, grouped
from dianji.transfer.chats.reading import Loss, Reading, Skip
from dianji.transfer.chats.stamps import Stamps
from dianji.transfer.chats.values import words
from dianji.transfer.files.upload import File

_BANNER = "消息记录（此消息记录为文本格式"
_RULE = "=" * 64
_HEADS = re.compile(rf"{HEAD}|消息分组[:：](?P<group>.*)|消息对象[:：](?P<chat>.*)")
_SENDER = re.compile(r"(?:【[^】]*】)?(.*?)(?:\((\d{4,})\)|<([^<>@]+@[^<>]+)>)?")
_SYSTEM = {"10000", "1000000"}
_PLACEHOLDERS = re.compile(r"\[(?:图片|表情)\]")


def _matches(file: File) -> bool:
    if _BANNER in file.opening[:500]:
        return True
    names = first_names(file)
    numbered = [name for name in names if name.endswith((")", ">")) and _sender(name)[0] != name]
    return len(numbered) * 2 > len(names)


def _sender(written: str) -> tuple[str, str]:
    """Number and name. People rename themselves, but keep their number."""
    found = _SENDER.fullmatch(written)
    name, number, address = found.groups() if found else (written, None, None)
    key = number or address or name.strip()
    return key, name.strip() or key


def _lines(file: File, reading: Reading) -> Iterator[Placed]:
    stamps, group, chat = Stamps(reading), "", ""
    for number, head, body in blocks(file.lines(), _HEADS):
        if head[1] is None:
            group, chat = words(head["group"] or group), words(head["chat"])
            continue
        speaker, name = _sender(words(head["name"]))
        if speaker in _SYSTEM:
            reading.skip(Skip.NOTICE)
        elif at := stamps.matched(head):
            text = _PLACEHOLDERS.sub("", words("\n".join(body)).removesuffix(_RULE)).strip()
            yield f"{group}/{chat}", chat, Line(speaker, name, None, at, text)
        else:
            reading.lose(Loss.NO_TIME, f"line {number:,}")


def _read(file: File, reading: Reading) -> Iterator[Conversation]:
    return grouped(_lines(file, reading))


LAYOUT = Layout("qq-txt", "QQ", _matches, _read)
