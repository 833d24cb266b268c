"""Makes uploads into avatars and backgrounds."""

from dataclasses import dataclass

from dianji.core.database import Database, Db
from dianji.look.schemas import ChatLookChange, Chosen, LookChange
from dianji.pictures import pictures, preparing
from dianji.pictures.encoded import Encoded
from dianji.pictures.pictures import Purpose
from dianji.pictures.tables import pictures as rows

# The wallpaper is the background that belongs to no companion.
PURPOSES = {
    "avatar": Purpose.AVATAR,
    "wallpaper_picture": Purpose.BACKGROUND,
    "background_picture": Purpose.BACKGROUND,
}
SIDES = {Purpose.AVATAR: 480, Purpose.BACKGROUND: 2048}


@dataclass(frozen=True)
class Replacement:
    purpose: Purpose
    upload: str | None  # None only removes what is there
    cropped: Encoded | None


async def prepare(
    database: Database, account_id: int, wanted: LookChange | ChatLookChange
) -> list[Replacement]:
    """Crops before the transaction, which would keep the account's other writers waiting."""
    replacements = []
    for field in wanted.model_fields_set & PURPOSES.keys():
        purpose = PURPOSES[field]
        chosen: Chosen | None = getattr(wanted, field)
        cropped = None
        if chosen and (chosen.crop or purpose is Purpose.AVATAR):
            content = await database.reading(pictures.upload_content, account_id, chosen.picture)
            crop = (chosen.crop.x, chosen.crop.y, chosen.crop.size) if chosen.crop else None
            cropped = await preparing.square(content, crop, SIDES[purpose])
        replacements.append(Replacement(purpose, chosen.picture if chosen else None, cropped))
    return replacements


def replace(db: Db, account_id: int, companion_id: int | None, new: Replacement) -> None:
    """Erases the old picture, and also what was cropped away from the new one."""
    slot = (
        rows.c.account_id == account_id,
        rows.c.companion_id == companion_id,
        rows.c.purpose == new.purpose,
    )
    pictures.erase_some(db, *slot)
    if new.upload is not None:
        pictures.take(db, account_id, new.upload, new.purpose, companion_id=companion_id)
    if new.cropped:
        pictures.erase_some(db, *slot)
        pictures.add(db, account_id, new.cropped, new.purpose, companion_id)
