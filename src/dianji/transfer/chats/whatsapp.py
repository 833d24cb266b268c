"""WhatsApp's "Export chat", from iOS and Android, in the layout of the phone's language."""

import re
from collections.abc import Iterator

from dianji.transfer.chats import whatsapp_marks
from dianji.transfer.chats.blocks import blocks, first_blocks
from dianji.transfer.chats.model import Conversation, Layout, Line, the_only_one
from dianji.transfer.chats.reading import Loss, Reading, Skip
from dianji.transfer.chats.stamps import STAMP, Stamps
from dianji.transfer.chats.values import words
from dianji.transfer.files.upload import File

_LEAD = "[\u200e\u200f\ufeff ]*"
_IOS = re.compile(rf"{_LEAD}\[{STAMP}\](?:[ \u00a0]|$)")
_ANDROID = re.compile(rf"{_LEAD}{STAMP}[ \u00a0][-–](?:[ \u00a0]|$)")
_COLON = re.compile(":[ \u00a0]")
# As in: Sam changed the group name to "Plan: B"
_OPEN_QUOTE = re.compile(r' "[^"]*$|[“「][^”」]*$')
_CUT_STAMP = re.compile(rf"{_LEAD}\[?\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}},? \D{{0,2}}[\d:]*")


def _head_of(file: File) -> re.Pattern[str] | None:
    """A file has one layout, so a line in the other was pasted into a message."""
    starts = {head: found[0][0] for head in (_IOS, _ANDROID) if (found := first_blocks(file, head))}
    return min(starts, key=starts.__getitem__, default=None)


def _matches(file: File) -> bool:
    head = _head_of(file)
    return head is not None and any(
        _COLON.search(found.string, found.end()) for _, found, _ in first_blocks(file, head)
    )


def _read(file: File, reading: Reading) -> Iterator[Conversation]:
    return the_only_one(file, _lines(file, reading, _head_of(file) or _ANDROID))


def _lines(file: File, reading: Reading, head: re.Pattern[str]) -> Iterator[Line]:
    stamps = Stamps(reading, lambda: (m[1] for m in map(head.match, file.lines()) if m))
    for number, found, body in blocks(_whole_lines(file, reading), head):
        name, colon, text = (rest := found.string[found.end() :]).partition(": ")
        if ":\u00a0" in name:
            name, colon, text = rest.partition(":\u00a0")
        if not colon and body and name.endswith(":"):
            name, colon = name[:-1], ":"
        if not colon or _OPEN_QUOTE.search(name, 0, 200):
            reading.skip(Skip.NOTICE)
            continue
        text = "\n".join([text.rstrip(" "), *body]) if body else text
        said = whatsapp_marks.without(text, head is _IOS)
        if isinstance(said, Skip):
            reading.skip(said)
        elif at := stamps.matched(found):
            # A tilde marks one who is not a contact.
            name = " ".join(words(name).split()).removeprefix("~ ")
            yield Line(name, name, None, at, said)
        else:
            reading.lose(Loss.NO_TIME, f"line {number:,}")


def _whole_lines(file: File, reading: Reading) -> Iterator[str]:
    """Half a time stamp at the very end is where the file was cut off, not more of a message."""
    lines = file.lines()
    last, number = next(lines, ""), 1
    for line in lines:
        yield last
        last = line
        number += 1
    if not file.ends_a_line and _CUT_STAMP.fullmatch(last):
        reading.lose(Loss.INCOMPLETE, f"line {number:,}")
    else:
        yield last


LAYOUT = Layout("whatsapp", "WhatsApp", _matches, _read)
