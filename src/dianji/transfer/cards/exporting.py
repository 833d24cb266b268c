"""Any companion as a card. Nothing about the user goes in: no name, no memory, no chat."""

import io
import json
import zipfile
from dataclasses import replace
from typing import Literal

from dianji.companions import cards
from dianji.companions.cards import Json, Kept
from dianji.companions.companions import Companion
from dianji.companions.lore import store
from dianji.companions.lore.entries import text_of
from dianji.core.database import Db
from dianji.transfer.cards import books, card, opening, png
from dianji.transfer.cards.books import Lorebook
from dianji.transfer.cards.card import Card

Format = Literal["json", "png", "charx"]
Shape = Literal["v3", "sillytavern"]

_ICON = "assets/icon/images/main.png"


def card_of(db: Db, companion: Companion) -> Card:
    book = book_of(db, companion)
    return Card(
        companion.name,
        companion.persona,
        companion.greetings,
        companion.script,
        companion.manner,
        book if book.entries or book.fields else None,
        (cards.read(db, companion.id) or Kept()).rest,
    )


def book_of(db: Db, companion: Companion) -> Lorebook:
    stored = store.entries(db, companion.id).values()
    return Lorebook(store.book(db, companion.id) or {}, [each.fields for each in stored])


def book_file(db: Db, companion: Companion, shape: Shape) -> bytes:
    if shape == "v3":
        return _json({"spec": "lorebook_v3", "data": books.as_card(book_of(db, companion))})
    by_id = {each.id: each.fields for each in store.entries(db, companion.id).values()}
    return _json(books.as_sillytavern(store.book(db, companion.id) or {}, by_id))


def card_file(own: Card, format: Format, picture: bytes | None) -> bytes:
    """`picture` is a PNG, and only that format cannot do without."""
    is_packed = format == "charx" and picture is not None
    own = _with_icon(own, opening.EMBEDDED[0] + _ICON if is_packed else None)
    if format == "json":
        return _json(card.write(own))
    newest = _json(card.write(own, "v3"))
    if format == "png":
        return png.write(picture or b"", {b"chara": _json(card.write(own, "v2")), b"ccv3": newest})
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("card.json", newest)
        if picture:
            archive.writestr(_ICON, picture)
    return file.getvalue()


def _with_icon(own: Card, uri: str | None) -> Card:
    """The files that came packed with a card were not kept, and other apps fail for want of one."""
    data = own.rest["data"]
    listed, old = opening.assets(data), opening.icon(data)
    packed = [each for each in listed if text_of(each.get("uri")).startswith(opening.EMBEDDED)]
    if not uri and not packed:
        return own
    kept = [each for each in listed if each not in packed and not (uri and each is old)]
    if uri or old in packed:
        icon = {"type": "icon", "uri": uri or "ccdefault:", "name": "main", "ext": "png"}
        kept.insert(0, (old or {}) | icon)
    return replace(own, rest=own.rest | {"data": data | {"assets": kept}})


def _json(document: Json) -> bytes:
    return json.dumps(document, ensure_ascii=False, indent=1).encode()
