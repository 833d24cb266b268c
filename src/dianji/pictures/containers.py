"""Tells whether a picture's file holds its pixels and nothing else."""

import re
from collections.abc import Iterator
from typing import Literal

_WEBP = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF"}
_JFIF = re.compile(rb"\xff\xd8\xff\xe0\x00\x10JFIF\x00.{9}", re.DOTALL)
_JPEG_TABLES = (b"\xff\xdb", b"\xff\xc0", b"\xff\xc4")


def is_bare(content: bytes) -> bool:
    if content.startswith(b"\x89PNG"):
        first, *middle, last = _chunks(content, 8, "big")
        return (first, {*middle}, last) == (b"IHDR", {b"IDAT"}, b"IEND")
    if content.startswith(b"RIFF"):
        is_whole = int.from_bytes(content[4:8], "little") == len(content) - 8
        return is_whole and {*_chunks(content, 12, "little")} <= _WEBP
    if not (header := _JFIF.match(content)):
        return False
    at = header.end()
    while content.startswith(_JPEG_TABLES, at):
        at += 2 + int.from_bytes(content[at + 2 : at + 4])
    # One scan, in which the only marker is the end of the file.
    markers = re.findall(rb"\xff[^\x00]", content[at:])
    return markers == [b"\xff\xda", b"\xff\xd9"] and content.endswith(b"\xff\xd9")


def _chunks(content: bytes, at: int, order: Literal["big", "little"]) -> Iterator[bytes]:
    """Their names. PNG puts the length first and a checksum last, and RIFF pads to even."""
    while at < len(content):
        first, second = content[at : at + 4], content[at + 4 : at + 8]
        name, length = (second, first) if order == "big" else (first, second)
        size = int.from_bytes(length, order)
        yield name
        at += 8 + size + (4 if order == "big" else size % 2)
