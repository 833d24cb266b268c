"""Text files in which a line of a certain shape starts each message."""

import re
from collections.abc import Iterable, Iterator

from dianji.core.errors import TooLarge
from dianji.transfer.files.text import LINE_CHARACTERS
from dianji.transfer.files.upload import File

Block = tuple[int, re.Match[str], list[str]]  # its line number, its head, and the lines below

_LINES_OF_A_GLANCE = 200


def blocks(lines: Iterable[str], head: re.Pattern[str]) -> Iterator[Block]:
    """What stands above the first head, such as a title, is in no block."""
    match, start, size = head.match, 0, 0
    above: re.Match[str] | None = None
    body: list[str] = []
    for number, line in enumerate(lines, 1):
        if found := match(line):
            if above:
                yield start, above, body
            start, above, body, size = number, found, [], 0
        elif above:
            body.append(line.rstrip(" "))
            size += len(line) + 1
            if size > LINE_CHARACTERS:
                detail = f"The message at line {start:,} is over {LINE_CHARACTERS:,} characters."
                raise TooLarge("too_large", detail)
    if above:
        yield start, above, body


def first_blocks(file: File, head: re.Pattern[str]) -> list[Block]:
    """None unless the first stands near the top, since a note may well quote a chat."""
    lines = file.opening.lstrip().split("\n", _LINES_OF_A_GLANCE)[:_LINES_OF_A_GLANCE]
    found = list(blocks(lines, head))
    return found if found and found[0][0] <= 12 else []
