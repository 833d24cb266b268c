from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    UniqueConstraint,
)

from dianji.core.columns import Id, belongs_to, metadata
from dianji.core.erasable import erasable

indexes = Table(
    "indexes",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("companion_id", "companions.id"),
    Column("kind", String, nullable=False),
    # Counts the changes; each row below names its own, so a live index reads only what is new.
    Column("change", BigInteger, nullable=False),
    Column("entries", BigInteger, nullable=False),
    Column("embedded", BigInteger, nullable=False),
    Column("encoder", String),
    Column("shown", BigInteger, nullable=False, server_default="0"),  # the last stage's change
    UniqueConstraint("companion_id", "kind"),
    sqlite_autoincrement=True,
)

entries = Table(
    "index_entries",
    metadata,
    # An `id` is the feature's own, and may come back. A `number` never does.
    Column("number", Id, primary_key=True),
    belongs_to("index_id", "indexes.id"),
    Column("id", BigInteger, nullable=False),
    Column("change", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("by_user", Boolean, nullable=False),
    UniqueConstraint("index_id", "id"),
    Index(None, "index_id", "change", "number"),
    sqlite_autoincrement=True,
)
digests = erasable("index_digests", entries.c.number, LargeBinary)

# The entries that have their vectors.
embedded = Table(
    "index_embedded",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("entry", "index_entries.number", unique=True),
    belongs_to("index_id", "indexes.id"),
    Column("change", BigInteger, nullable=False),
    Column("passages", Integer, nullable=False),
    Index(None, "index_id", "change", "number"),
    sqlite_autoincrement=True,
)
vectors = erasable("index_vectors", embedded.c.number, LargeBinary)  # a passage's after another's

# The entries that have none yet.
pending = Table(
    "index_pending",
    metadata,
    belongs_to("entry", "index_entries.number", primary_key=True),
    belongs_to("index_id", "indexes.id"),
    Column("at", BigInteger, nullable=False),
    Index(None, "index_id", "at"),
)

removals = Table(
    "index_removals",
    metadata,
    belongs_to("index_id", "indexes.id", primary_key=True),
    Column("change", BigInteger, primary_key=True),
    Column("id", BigInteger, primary_key=True),
)

# Entries that were staged under the change `-stage`, and became part of the index with `change`.
stages = Table(
    "index_stages",
    metadata,
    belongs_to("index_id", "indexes.id", primary_key=True),
    Column("stage", BigInteger, primary_key=True),
    Column("change", BigInteger, nullable=False),
    Column("unqueued_below", BigInteger),  # entries under this number are not in `pending` yet
)
