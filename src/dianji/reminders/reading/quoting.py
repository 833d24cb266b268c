"""Hides what a message only quotes."""

import re

HIDDEN = "\ue001"
# Each stops at the next opening mark, so that a text full of them is still read once.
_QUOTED = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]*`|\"[^\"]*\"|“[^“”]*”|「[^「」]*」|『[^『』]*』|《[^《》]*》"
    r"|(?<![\w'’])['‘](?:[^'‘’\n]|(?<=\w)['’](?=[a-z])){1,300}['’](?![a-z])|^ ?>[^\n]*",
    re.DOTALL | re.MULTILINE,
)


def unquoted(text: str) -> str:
    """Of the same length."""
    return _QUOTED.sub(lambda found: HIDDEN * len(found[0]), text)
