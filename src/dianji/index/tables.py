"""Digests and vectors are only ever appended or deleted, so no update leaves a copy on disk."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, String, Table

from dianji.core.columns import Id, belongs_to, metadata

states = Table(
    "index_states",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True),
    # Counts the changes; each row below names its own, so a live index reads only what is new.
    Column("change", BigInteger, nullable=False),
    Column("entries", BigInteger, nullable=False),
    Column("embedded", BigInteger, nullable=False),
    Column("encoder", String),
)

entries = Table(
    "index_entries",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    belongs_to("companion_id", "companions.id"),
    Column("change", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("by_user", Boolean, nullable=False),
    Column("digest", LargeBinary, nullable=False),
    Index(None, "companion_id", "change"),
)

vectors = Table(
    "index_vectors",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("entry_id", "index_entries.id", unique=True),
    belongs_to("companion_id", "companions.id"),
    Column("change", BigInteger, nullable=False),
    Column("passages", Integer, nullable=False),
    Column("vectors", LargeBinary, nullable=False),  # one for each passage, end to end
    Index(None, "companion_id", "change"),
)

# The entries that have no vector yet.
pending = Table(
    "index_pending",
    metadata,
    belongs_to("entry_id", "index_entries.id", primary_key=True),
    belongs_to("companion_id", "companions.id"),
    Column("at", BigInteger, nullable=False),
    Index(None, "companion_id", "at"),
)

removals = Table(
    "index_removals",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True),
    Column("change", BigInteger, primary_key=True),
    Column("entry_id", BigInteger, primary_key=True),
)
