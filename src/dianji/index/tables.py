from typing import NamedTuple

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


class Tables(NamedTuple):
    owner: Column[int]
    indexes: Table
    entries: Table
    digests: Table
    embedded: Table
    vectors: Table
    pending: Table
    removals: Table


def _define(prefix: str, owner: str) -> Tables:
    """The tables for the indexes that a companion owns, or an account."""
    indexes = Table(
        f"{prefix}indexes",
        metadata,
        Column("id", Id, primary_key=True),
        belongs_to(f"{owner}_id", f"{owner}s.id"),
        Column("kind", String, nullable=False),
        # Counts the changes; each row below names its own, so a live index reads only what is new.
        Column("change", BigInteger, nullable=False),
        Column("entries", BigInteger, nullable=False),
        Column("embedded", BigInteger, nullable=False),
        Column("encoder", String),
        Column("shown", BigInteger, nullable=False, server_default="0"),  # the last stage's change
        UniqueConstraint(f"{owner}_id", "kind"),
        sqlite_autoincrement=True,
    )

    entries = Table(
        f"{prefix}index_entries",
        metadata,
        # An `id` is the feature's own, and may come back. A `number` never does.
        Column("number", Id, primary_key=True),
        belongs_to("index_id", f"{prefix}indexes.id"),
        Column("id", BigInteger, nullable=False),
        Column("change", BigInteger, nullable=False),
        Column("at", BigInteger, nullable=False),
        Column("by_user", Boolean, nullable=False),
        UniqueConstraint("index_id", "id"),
        Index(None, "index_id", "change", "number"),
        sqlite_autoincrement=True,
    )
    digests = erasable(f"{prefix}index_digests", entries.c.number, LargeBinary)

    # The entries that have their vectors.
    embedded = Table(
        f"{prefix}index_embedded",
        metadata,
        Column("number", Id, primary_key=True),
        belongs_to("entry", f"{prefix}index_entries.number", unique=True),
        belongs_to("index_id", f"{prefix}indexes.id"),
        Column("change", BigInteger, nullable=False),
        Column("passages", Integer, nullable=False),
        Index(None, "index_id", "change", "number"),
        sqlite_autoincrement=True,
    )
    vectors = erasable(
        f"{prefix}index_vectors", embedded.c.number, LargeBinary
    )  # a passage's after another's

    # The entries that have none yet.
    pending = Table(
        f"{prefix}index_pending",
        metadata,
        belongs_to("entry", f"{prefix}index_entries.number", primary_key=True),
        belongs_to("index_id", f"{prefix}indexes.id"),
        Column("at", BigInteger, nullable=False),
        Index(None, "index_id", "at"),
    )

    removals = Table(
        f"{prefix}index_removals",
        metadata,
        belongs_to("index_id", f"{prefix}indexes.id", primary_key=True),
        Column("change", BigInteger, primary_key=True),
        Column("id", BigInteger, primary_key=True),
    )
    tables = indexes, entries, digests, embedded, vectors, pending, removals
    return Tables(indexes.c[f"{owner}_id"], *tables)


OF_COMPANIONS = _define("", "companion")
OF_ACCOUNTS = _define("account_", "account")
_, indexes, entries, digests, embedded, vectors, pending, removals = OF_COMPANIONS

# Entries that were staged under the change `-stage`, and became part of the index with `change`.
stages = Table(
    "index_stages",
    metadata,
    belongs_to("index_id", "indexes.id", primary_key=True),
    Column("stage", BigInteger, primary_key=True),
    Column("change", BigInteger, nullable=False),
    Column("unqueued_below", BigInteger),  # entries under this number are not in `pending` yet
)
