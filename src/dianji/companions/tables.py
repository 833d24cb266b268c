from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Integer,
    LargeBinary,
    String,
    Table,
    UniqueConstraint,
    false,
)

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
    # Whether a page was ever opened to it. If not, its replies do not look for any.
    Column("reads_pages", Boolean, nullable=False, server_default=false()),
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
# JSON: its name, persona, manner, greetings and script; what it calls the user and knows of them.
words = erasable("companion_words", editions.c.number, ChatText)

# What a companion's card holds that no model is ever sent. Replaced whole, like an edition.
cards = Table(
    "cards",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("companion_id", "companions.id", unique=True),
    # A hash of the card as it was imported, by which it is known when it comes again.
    Column("fingerprint", String, nullable=False),
    sqlite_autoincrement=True,
)
card_words = erasable("card_words", cards.c.number, ChatText)

# Replaced at every change to a companion's lore, so its number tells when a copy is stale.
lorebooks = Table(
    "lorebooks",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("companion_id", "companions.id", unique=True),
    Column("entries", Integer, nullable=False),
    sqlite_autoincrement=True,
)
# JSON: the book in a card's shape, without its entries.
lorebook_words = erasable("lorebook_words", lorebooks.c.number, ChatText)

lore_entries = Table(
    "lore_entries",
    metadata,
    Column("seq", Id, primary_key=True),
    belongs_to("companion_id", "companions.id"),
    Column("id", BigInteger, nullable=False),  # as in its file, unless that was taken
    UniqueConstraint("companion_id", "id"),
    sqlite_autoincrement=True,
)
lore_editions = Table(
    "lore_editions",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("entry_seq", "lore_entries.seq", unique=True),
    sqlite_autoincrement=True,
)
# JSON: the entry in a card's shape, and where it came from.
lore_words = erasable("lore_words", lore_editions.c.number, ChatText)
