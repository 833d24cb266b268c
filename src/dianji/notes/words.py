"""The names and limits that the files here share."""

from typing import Literal

Author = Literal["user", "agent", "quick_edit", "tool"]

PAGE_BYTES = 8 * 1024**2
TITLE_CHARACTERS = 255
DEPTH = 32
