from sqlalchemy import BigInteger, Column, Index, Integer, String, Table, UniqueConstraint

from dianji.core.columns import Id, Moment, belongs_to, metadata

jobs = Table(
    "jobs",
    metadata,
    Column("id", Id, primary_key=True),
    Column("kind", String, nullable=False),
    belongs_to("account_id", "accounts.id", index=True),
    Column("subject", BigInteger, nullable=False),
    # While a job is leased, this is when the lease ends: an abandoned job falls due by itself.
    Column("due_at", Moment, nullable=False),
    Column("lease", String),
    Column("attempts", Integer, nullable=False),
    Column("step", String),
    UniqueConstraint("kind", "subject"),
    Index(None, "kind", "due_at"),
    sqlite_autoincrement=True,
)

events = Table(
    "events",
    metadata,
    belongs_to("account_id", "accounts.id", primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("kind", String, nullable=False),
    Column("companion_id", BigInteger),
    Column("subject", BigInteger),
)

# What the administrator changed in Settings.
options = Table(
    "options",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)
