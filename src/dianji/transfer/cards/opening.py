"""Finds the card or the lorebook in an upload, with its picture."""

import base64
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from dianji.companions.cards import Json
from dianji.companions.lore.entries import text_of
from dianji.core.errors import Problem
from dianji.transfer.cards import books, card, png
from dianji.transfer.cards.books import Lorebook
from dianji.transfer.cards.card import Card
from dianji.transfer.files.errors import BadFile
from dianji.transfer.files.upload import File, Upload

EMBEDDED = ("embeded://", "embedded://", "__asset:")  # the first is the specification's spelling

_OF_A_CARD = {"first_mes", "mes_example", "char_name", "data.first_mes", "data.character_book"}
_OF_A_CHARX = ("assets/", "x_meta/", "module.risum")
_OTHER_BOOKS = {"lorebookVersion": "NovelAI", "entries.item.keywords": "Agnai"}
_OTHER_BOOKS |= {"data.item.insertorder": "RisuAI"}
_NO_CARD = (
    "The picture holds no character data. Chat apps and screenshots strip it: "
    "download the original card as a file."
)


@dataclass(frozen=True)
class CardFile:
    format: str
    card: Card
    picture: bytes | None = None
    faults: list[str] = field(default_factory=list)  # codes in `remarks.py`
    further_assets: int = 0  # that the card does not list


@dataclass(frozen=True)
class BookFile:
    format: str
    book: Lorebook


def open_file(upload: Upload) -> CardFile | BookFile | None:
    """None for a file of another kind."""
    members = upload.members or {}
    if "card.json" in members:
        return _charx(upload, members)
    if upload.head.startswith(png.SIGNATURE):
        return _png(upload)
    is_picture = upload.head.startswith(b"\xff\xd8\xff") or upload.head[8:12] == b"WEBP"
    if members and (is_picture or _looks_like_charx(upload, members)):
        raise BadFile("This is no whole CHARX card: card.json is missing from the archive.")
    if is_picture:
        raise BadFile(_NO_CARD, "no_card")
    return None if members else _json(upload)


def assets(data: Json) -> list[Json]:
    listed = data.get("assets")
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def icon(data: Json) -> Json | None:
    icons = [each for each in assets(data) if each.get("type") == "icon"]
    return next((each for each in icons if each.get("name") == "main"), next(iter(icons), None))


def _looks_like_charx(upload: Upload, members: Mapping[str, File]) -> bool:
    return upload.name.lower().endswith(".charx") or all(n.startswith(_OF_A_CHARX) for n in members)


def _json(upload: Upload) -> CardFile | BookFile | None:
    paths = upload.json_paths
    if app := next((_OTHER_BOOKS[path] for path in _OTHER_BOOKS if path in paths), None):
        raise BadFile(f"Lorebooks in {app}'s own format are not read. SillyTavern converts them.")
    is_card = not _OF_A_CARD.isdisjoint(paths) or {"description", "personality"} <= paths
    if not is_card and {"spec", "entries", "data.entries"}.isdisjoint(paths):
        return None
    document = upload.json()
    spec = text_of(document.get("spec"))
    if spec.startswith("chara_card") or (is_card and spec != "lorebook_v3"):
        return _with_icon(f"card-{card.version_of(document)}-json", card.read(document), {})
    inner = document.get("data") if "entries" not in document else document
    if not isinstance(inner, dict) or "entries" not in inner:
        return None
    book = books.read(inner)
    if book.unreadable and not book.entries:  # some other app's entries
        return None
    return BookFile("lorebook-st" if isinstance(inner["entries"], dict) else "lorebook-v3", book)


def _png(upload: Upload) -> CardFile:
    found = png.read(upload.chunks())
    problems: list[Problem] = []
    for chunk in filter(None, map(found.cards.get, png.KEYWORDS)):
        try:
            inside = Upload.of(chunk.card(), "The card in the picture")
            with inside.named_in_errors():
                document = inside.json()
            faults = ["older_card"] * len(problems)
            picture = bytes(found.picture)
            return CardFile("card-png", card.read(document), picture, faults, found.assets)
        except Problem as problem:
            problems.append(problem)
    if not found.is_whole and not problems:
        raise BadFile("The picture is cut off before any character data. Download it again.")
    raise problems[0] if problems else BadFile(_NO_CARD, "no_card")


def _charx(upload: Upload, members: Mapping[str, File]) -> CardFile:
    with members["card.json"].named_in_errors():
        document = members["card.json"].json()
    opened = _with_icon("card-charx", card.read(document), members)
    if "module.risum" in members:
        opened.faults.append("scripts")
    if opened.picture or upload.head.startswith(b"PK"):
        return opened
    # The picture that the zip hides behind. A decoder stops at its end.
    front = bytearray()
    for piece in upload.chunks():
        if len(front) < png.PICTURE_BYTES:
            front += piece
    faults = [each for each in opened.faults if each not in ("no_picture", "remote_picture")]
    return CardFile(opened.format, opened.card, bytes(front[: png.PICTURE_BYTES]), faults)


def _with_icon(format: str, read: Card, members: Mapping[str, File]) -> CardFile:
    data = read.rest["data"]
    # Chub and others give the picture's address in `avatar`.
    uri = text_of((icon(data) or {}).get("uri") or data.get("avatar") or read.rest.get("avatar"))
    if uri.startswith(("http:", "https:")):
        return CardFile(format, read, faults=["remote_picture"])
    if not uri.startswith(("data:", *EMBEDDED)):
        return CardFile(format, read)
    picture = None
    with suppress(ValueError, KeyError, Problem):
        if uri.startswith("data:"):
            picture = base64.b64decode(uri.partition(",")[2] + "==")
        else:
            picture = members[uri.partition(":")[2].lstrip("/")].read(png.PICTURE_BYTES)
    return CardFile(format, read, picture or None, [] if picture else ["no_picture"])
