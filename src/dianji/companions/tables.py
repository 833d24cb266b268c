from sqlalchemy import Boolean, Column, LargeBinary, String, Table, UniqueConstraint, false

from dianji.core.columns import ChatText, Id, Moment, belongs_to, metadata
from dianji.core.erasable import erasable

companions = Table(
    "companions",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("account_id", "accounts.id"),
    Column("slug", String, nullable=False),
    # Keys the hashes that stand for words in this companion's index.
    Column("term_key", LargeBinary, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("trashed_at", Moment),
    Column("is_sample", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("account_id", "slug"),
    sqlite_autoincrement=True,
)

# A companion has one at a time: an edit deletes it, and so erases the words that it replaces.
editions = Table(
    "companion_editions",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("companion_id", "companions.id", unique=True),
    sqlite_autoincrement=True,
)
# JSON: its name, persona, manner and greetings, and what it calls the user and knows of them.
words = erasable("companion_words", editions.c.number, ChatText)
