from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, String, Table

from dianji.core.columns import ChatText, Id, Moment, belongs_to, metadata
from dianji.core.erasable import erasable
from dianji.core.tombstones import tombstones_of

things = Table(
    "things",
    metadata,
    Column("seq", Id, primary_key=True),
    belongs_to("companion_id", "companions.id"),
    Column("id", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("status", String, nullable=False),
    Column("doubt", String),
    Column("version", BigInteger),
    Column("confirmed", Boolean, nullable=False),
    Column("pinned", Boolean, nullable=False),
    Column("said_at", Moment, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("trashed_at", Moment),
    # Where a fact was ended by one that has since been erased.
    Column("cut_at", Moment),
    # From its content. These rows move on disk, so a hash here is too short to give words away.
    Column("bucket", Integer),
    Column("subject_bucket", Integer),
    Column("subject_number", BigInteger),
    Column("importance", Integer),
    # From what it rests on, and from a fact's time line. `settling` keeps them right.
    Column("hidden", Boolean, nullable=False, default=False),
    Column("chosen", Boolean, nullable=False, default=True),
    Column("place", String),
    Column("at", Moment, nullable=False),
    Column("valid_at", Moment),
    Column("invalid_at", Moment),
    Column("expired_at", Moment),
    Index(None, "companion_id", "id", unique=True),
    Index(None, "companion_id", "bucket"),
    Index(None, "companion_id", "subject_bucket", "subject_number"),
    Index("ix_things_by_time", "companion_id", "place", "kind", "at", "seq"),
    Index(
        "ix_things_by_subject",
        *("companion_id", "place", "subject_number", "at", "seq", "valid_at", "invalid_at"),
    ),
    Index("ix_things_by_rank", "companion_id", "place", "kind", "pinned", "importance", "seq"),
    sqlite_autoincrement=True,
)
_TRASHED = things.c.trashed_at.is_not(None)
Index(
    "ix_things_trashed",
    *things.c["companion_id", "trashed_at", "seq"],
    sqlite_where=_TRASHED,
    postgresql_where=_TRASHED,
)

# Each wording that a thing has had.
versions = Table(
    "thing_versions",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("thing_seq", "things.seq", index=True),
    Column("author", String, nullable=False),
    sqlite_autoincrement=True,
)
contents = erasable("thing_contents", versions.c.number, ChatText)

sources = Table(
    "thing_sources",
    metadata,
    belongs_to("thing_seq", "things.seq", primary_key=True),
    belongs_to("message_seq", "messages.seq", primary_key=True, index=True),
    Column("marked", Boolean, nullable=False),  # the bubble whose marker wrote it
)

# The earlier things that one rests on: a relation's ends, and any whose words it took.
grounds = Table(
    "thing_grounds",
    metadata,
    belongs_to("thing_seq", "things.seq", primary_key=True),
    belongs_to("ground_seq", "things.seq", primary_key=True, index=True),
)

changes = Table(
    "thing_changes",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("companion_id", "companions.id"),
    belongs_to("thing_seq", "things.seq", index=True),
    Column("action", String, nullable=False),
    Column("author", String, nullable=False),
    Column("at", Moment, nullable=False),
    Column("before", JSON, nullable=False),
    Column("after", JSON, nullable=False),
    Column("undone", Boolean, nullable=False, default=False),
    Index(None, "companion_id", "id"),
    sqlite_autoincrement=True,
)

# The sources of what was erased. No model extracts from them again.
spent = Table(
    "spent_messages", metadata, belongs_to("message_seq", "messages.seq", primary_key=True)
)

# All that is left of an erased thing. It keeps an export from bringing it back.
thing_tombstones = tombstones_of("thing_tombstones")

# Core memory as it was last written into a prompt, by each fact's seq.
cores = Table(
    "cores",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True),
    Column("facts", JSON, nullable=False),
)
