"""A page's top-level Markdown elements, numbered from 1, and its outline."""

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from dianji.core.errors import Invalid
from dianji.notes import markup
from dianji.notes.edits import in_line_ends_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LINE_END = re.compile(r"\r\n?|\n")


class Block(NamedTuple):
    number: int
    kind: str
    """`heading`, `paragraph`, `bullet_list`, `fence`, `table`, `front_matter`, …"""
    start: int
    end: int
    """In characters, without the line end after it."""
    level: int = 0
    heading: str = ""


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"inline_definitions": True})
    return parser.enable("table").disable(["inline", "text_join"])


def of(text: str) -> list[Block]:
    body = markup.body_start(text)
    found = [Block(1, "front_matter", 0, len(text[:body].rstrip()))] if body else []
    lines = [body, *(each.end() for each in _LINE_END.finditer(text, body)), len(text)]
    tokens = _parser().parse(text[body:])
    for place, token in enumerate(tokens):
        if token.level == 0 and token.map:
            start, end = lines[token.map[0]], lines[token.map[1]]
            end = start + len(text[start:end].rstrip("\r\n"))
            block = Block(len(found) + 1, token.type.removesuffix("_open"), start, end)
            if block.kind == "heading":
                block = block._replace(level=int(token.tag[1]), heading=tokens[place + 1].content)
            found.append(block)
    return found


def outline(text: str) -> list[Block]:
    return [block for block in of(text) if block.level]


def replace(text: str, number: int, markdown: str) -> str:
    """With nothing, the block is deleted, and the blank lines after it."""
    found = of(text)
    block = numbered(found, number)
    if new := markdown.strip("\r\n"):
        return text[: block.start] + in_line_ends_of(text, new) + text[block.end :]
    if number < len(found):
        return text[: block.start] + text[found[number].start :]
    return text[: found[-2].end] + text[block.end :] if number > 1 else ""


def insert(text: str, after: int, markdown: str) -> str:
    """After 0 is at the start, though below any front matter."""
    found, new = of(text), markdown.strip("\r\n")
    if not after and found and found[0].kind == "front_matter":
        after = 1
    if not after:
        return in_line_ends_of(text, new + ("\n\n" if found else "\n")) + text
    end = numbered(found, after).end
    is_tight = after < len(found) and text.count("\n", end, found[after].start) < 2
    return text[:end] + in_line_ends_of(text, "\n\n" + new + "\n" * is_tight) + text[end:]


def numbered(found: list[Block], number: int) -> Block:
    if not 1 <= number <= len(found):
        raise Invalid("no_such_block", f"There is no block {number}: the page has {len(found)}.")
    return found[number - 1]
