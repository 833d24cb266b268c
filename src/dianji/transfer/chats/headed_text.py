"""What QQ's and WeChat's text files share: a line with time and name, and the words below it."""

import re

from dianji.transfer.chats.blocks import first_blocks
from dianji.transfer.chats.stamps import STAMP
from dianji.transfer.files.upload import File

# A message may itself start with a date and a time, but hardly with the seconds.
HEAD = rf"\ufeff?(?=\d{{4}}\S+ \S*\d:\d\d:\d\d){STAMP}(?:[ \t]+(?P<name>.{{0,300}})|$)$"
HEADS = re.compile(HEAD)


def first_names(file: File) -> list[str]:
    """Of the first messages. None for a log, whose lines have nothing below them."""
    found = first_blocks(file, HEADS)
    names = [(head["name"] or "").strip() for _, head, body in found if any(body)]
    return names if len(names) * 3 >= len(found) else []
