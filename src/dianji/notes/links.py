"""The links in a text, in Obsidian's forms."""

import re
import unicodedata
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

from dianji.notes import markup
from dianji.notes.words import TITLE_CHARACTERS

LONGEST = 1300  # characters, from a link's first bracket to its last
_LINK = re.compile(
    r"\[\[(?P<wiki>[^\[\]|#\n]{1,400}+)(?:[|#][^\[\]\n]{0,800}+)?\]\]"
    r"|\]\((?:<(?P<angled>[^<>#\n]{1,800}+)(?:#[^<>\n]{0,200}+)?>"
    r"|(?P<plain>(?:[^\s()<>#]|\([^\s()]{0,40}+\)){1,800}+)(?:#[^\s()]{0,200}+)?)"
    r'(?: "[^"\n]{0,200}+")?\)'
)
_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
_SUFFIX = re.compile(r"\.(?:md|markdown)\Z", re.IGNORECASE)
_MOST_ALIASES = 50


class Link(NamedTuple):
    target: str
    """A title or a path, without `.md`, heading, block or shown text."""
    start: int
    end: int
    """Of the target as it is written, with any `.md`."""
    is_wiki: bool

    def to(self, target: str) -> str:
        """What to write in its place so that it leads to `target`."""
        return target if self.is_wiki else re.sub(r"[\s()<>%]", _escaped, target) + ".md"


def _escaped(found: re.Match[str]) -> str:
    return quote(found[0])


def candidates(text: str) -> Iterator[Link]:
    """Also those in code."""
    for found in _LINK.finditer(text):
        form = found.lastgroup or ""
        written = found[form].removesuffix("\\")  # in a table, the bar is written \|
        target = (written if form == "wiki" else unquote(written)).strip()
        is_escaped = form == "wiki" and text[found.start() - 1 : found.start()] == "\\"
        if target and not is_escaped and (form == "wiki" or not _ELSEWHERE.match(written)):
            start = found.start(form)
            yield Link(_SUFFIX.sub("", target), start, start + len(written), form == "wiki")


def found_in(text: str) -> Iterator[Link]:
    """`[[#Heading]]` stays within its page, and is not among them."""
    code, covered = markup.code(text)[::-1], 0
    for link in candidates(text):
        while code and code[-1].start <= link.start:
            covered = max(covered, code.pop().end)
        if link.start >= covered:
            yield link


def can_name(target: str) -> bool:
    return bool(target) and target == target.strip() and not re.search(r"[\[\]|#\\]", target)


def aliases(text: str) -> list[str]:
    if "alias" not in text[: markup.body_start(text)]:
        return []
    read = markup.properties(text) or {}
    given = read.get("aliases") or read.get("alias") or []
    listed = given.split(",") if isinstance(given, str) else given
    names = (each.strip() for each in listed if isinstance(each, str) and each.isprintable())
    return [name for name in dict.fromkeys(names) if 0 < len(name) <= TITLE_CHARACTERS][
        :_MOST_ALIASES
    ]


def folded(name: str) -> str:
    """macOS writes accents apart from their letters."""
    return unicodedata.normalize("NFC", name).casefold().strip()


def bucket(name: str) -> int:
    return zlib.crc32(folded(name.rpartition("/")[2]).encode()) & 0xFFFF
