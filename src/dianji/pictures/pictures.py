"""An account's stored pictures. Writes need the account's lock."""

import re
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement, and_, delete, false, insert, select, update

from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.core.errors import NotFound, Problem
from dianji.pictures.encoded import Encoded
from dianji.pictures.tables import contents, pictures, thumbnails

# Erasing writes as many zeros as there were bytes, and other writers wait meanwhile.
ERASED_AT_ONCE = 20


class Purpose(StrEnum):
    UPLOAD = "upload"  # nothing has taken it yet
    MESSAGE = "message"
    STICKER = "sticker"
    AVATAR = "avatar"
    BACKGROUND = "background"


@dataclass(frozen=True)
class Picture:
    id: str
    width: int
    height: int


@dataclass(frozen=True)
class File:
    purpose: str
    media_type: str
    content: bytes


def own(account_id: int, id: str) -> ColumnElement[bool]:
    # PostgreSQL would refuse even to compare with a text that holds NUL.
    if not re.fullmatch("[0-9a-f]{32}", id):
        return false()
    return and_(pictures.c.account_id == account_id, pictures.c.id == id)


def add(
    db: Db, account_id: int, encoded: Encoded, purpose: Purpose, companion_id: int | None = None
) -> tuple[int, Picture]:
    picture = Picture(secrets.token_hex(16), encoded.width, encoded.height)
    added = insert(pictures).values(
        **vars(picture),
        account_id=account_id,
        purpose=purpose,
        companion_id=companion_id,
        media_type=encoded.media_type,
        created_at=db.now,
    )
    number = db.execute(added.returning(pictures.c.number)).scalar_one()
    db.execute(insert(contents), {"id": number, "content": encoded.content})
    if encoded.thumbnail:
        db.execute(insert(thumbnails), {"id": number, "content": encoded.thumbnail})
    return number, picture


def attach(db: Db, account_id: int, id: str, message_seq: int) -> Picture:
    """From now on the upload goes with this message."""
    return take(db, account_id, id, Purpose.MESSAGE, message_seq=message_seq)


def take(db: Db, account_id: int, id: str, purpose: Purpose, **owner: int | None) -> Picture:
    row = db.execute(
        update(pictures)
        .where(_upload(account_id, id))
        .values(purpose=purpose, **owner)
        .returning(*pictures.c["id", "width", "height"])
    ).first()
    if row is None:
        raise _no_upload()
    return Picture(*row)


def upload_content(db: Db, account_id: int, id: str) -> bytes:
    content: bytes | None = db.scalar(
        select(contents.c.content)
        .join(pictures, pictures.c.number == contents.c.id)
        .where(_upload(account_id, id))
    )
    if content is None:
        raise _no_upload()
    return content


def of_messages(db: Db, seqs: Collection[int]) -> dict[int, Picture]:
    rows = db.execute(
        select(*pictures.c["message_seq", "id", "width", "height"]).where(
            pictures.c.message_seq.in_(seqs)
        )
    )
    return {seq: Picture(id, width, height) for seq, id, width, height in rows}


def for_model(db: Db, seqs: Collection[int]) -> dict[int, tuple[str, bytes]]:
    """The media type and the bytes, JPEG or PNG, of each of these messages that has a picture."""
    rows = db.execute(
        select(pictures.c.message_seq, pictures.c.media_type, contents.c.content)
        .join(contents, contents.c.id == pictures.c.number)
        .where(pictures.c.message_seq.in_(seqs))
    )
    return {seq: (media_type, content) for seq, media_type, content in rows}


def file(db: Db, account_id: int, id: str, *, small: bool) -> File:
    for table in (thumbnails, contents) if small else (contents,):
        row = db.execute(
            select(pictures.c.purpose, pictures.c.media_type, table.c.content)
            .join(table, table.c.id == pictures.c.number)
            .where(own(account_id, id))
        ).first()
        if row:
            return File(*row)
    # Another account's picture must look exactly like a missing one.
    raise NotFound("picture_not_found", "There is no such picture.")


def erase_some(db: Db, *which: ColumnElement[bool]) -> bool:
    """Erase a share of the pictures that match. False if none does."""
    numbers = db.scalars(select(pictures.c.number).where(*which).limit(ERASED_AT_ONCE)).all()
    if numbers:
        db.execute(delete(pictures).where(pictures.c.number.in_(numbers)))
        scrub_afterwards(db)
    return bool(numbers)


def _upload(account_id: int, id: str) -> ColumnElement[bool]:
    return and_(own(account_id, id), pictures.c.purpose == Purpose.UPLOAD)


def _no_upload() -> Problem:
    return Problem("missing_refs", "That picture is gone or already used. Upload it again.")
