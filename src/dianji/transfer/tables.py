from sqlalchemy import BigInteger, Boolean, Column, String, Table

from dianji.core.columns import Id, Moment, belongs_to, metadata

batches = Table(
    "batches",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("account_id", "accounts.id", index=True),
    Column("id", String, nullable=False),  # as in its messages' `batch`
    Column("format", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("state", String, nullable=False),  # writing, whole or undoing
    Column("created_at", Moment, nullable=False),
    sqlite_autoincrement=True,
)

# What a batch brought to one companion.
parts = Table(
    "batch_parts",
    metadata,
    belongs_to("batch", "batches.number", primary_key=True),
    belongs_to("companion_id", "companions.id", primary_key=True, index=True),
    Column("is_new", Boolean, nullable=False),  # the companion came with it
    Column("added", BigInteger, nullable=False),
    # Its messages' seqs lie above the one, and go up to the other.
    Column("after_seq", BigInteger, nullable=False),
    Column("last_seq", BigInteger, nullable=False),
)
