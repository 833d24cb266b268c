from sqlalchemy import Column, ForeignKey, Index, Integer, LargeBinary, String, Table

from dianji.core.columns import ChatText, Id, Moment, belongs_to, metadata
from dianji.core.erasable import erasable
from dianji.core.tombstones import tombstones_of

pictures = Table(
    "pictures",
    metadata,
    Column("number", Id, primary_key=True),
    Column("id", String, nullable=False, unique=True),
    belongs_to("account_id", "accounts.id"),
    Column("purpose", String, nullable=False),
    Column("message_seq", Id, ForeignKey("messages.seq", ondelete="CASCADE"), index=True),
    # Only for a companion's avatar and the background of its chat.
    Column("companion_id", Id, ForeignKey("companions.id", ondelete="CASCADE"), index=True),
    Column("media_type", String, nullable=False),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("created_at", Moment, nullable=False),
    Index(None, "account_id", "purpose"),
    sqlite_autoincrement=True,
)
contents = erasable("picture_contents", pictures.c.number, LargeBinary)
# A picture that is small enough has none.
thumbnails = erasable("picture_thumbnails", pictures.c.number, LargeBinary)

stickers = Table(
    "stickers",
    metadata,
    belongs_to("number", "pictures.number", primary_key=True, autoincrement=False),
    Column("position", Integer, nullable=False),
)
# A sticker has one at a time: renaming deletes it, and so erases the old name.
namings = Table(
    "sticker_namings",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("sticker", "stickers.number", unique=True),
    sqlite_autoincrement=True,
)
names = erasable("sticker_names", namings.c.number, ChatText)

# All that is left of an erased sticker. It keeps an export from bringing it back.
sticker_tombstones = tombstones_of("sticker_tombstones", "account_id", "accounts.id")
