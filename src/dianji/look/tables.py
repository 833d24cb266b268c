from sqlalchemy import Column, Integer, String, Table, UniqueConstraint

from dianji.core.columns import ChatText, Id, belongs_to, metadata
from dianji.core.erasable import erasable

looks = Table(
    "looks",
    metadata,
    belongs_to("account_id", "accounts.id", primary_key=True, autoincrement=False),
    Column("scheme", String, nullable=False),
    Column("theme", String, nullable=False),
    Column("wallpaper", String, nullable=False),
    Column("text_size", Integer, nullable=False),
)

chat_looks = Table(
    "chat_looks",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True, autoincrement=False),
    Column("background", String, nullable=False),
)

# One for the status and one for the kaomoji, so that a new status does not rewrite the list.
editions = Table(
    "look_editions",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("account_id", "accounts.id"),
    Column("name", String, nullable=False),
    UniqueConstraint("account_id", "name"),
    sqlite_autoincrement=True,
)
words = erasable("look_words", editions.c.number, ChatText)
