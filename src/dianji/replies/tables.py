from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, String, Table, false

from dianji.core.columns import Id, Moment, belongs_to, metadata

replies = Table(
    "replies",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("companion_id", "companions.id"),
    Column("state", String, nullable=False),
    Column("version", Integer, nullable=False),
    Column("asked_at", Moment, nullable=False),
    Column("due_at", Moment, nullable=False),
    Column("reserved_call", BigInteger),
    # The seq of the last message that it answers, from when it starts writing.
    Column("answers_up_to", BigInteger, nullable=False, default=0),
    # Whether a content filter stopped the reply before it, or its own last version.
    Column("after_filter", Boolean, nullable=False),
    # One of our own sentences, never the provider's words.
    Column("problem_code", String),
    Column("problem_detail", String),
    # A `Held`.
    Column("held", JSON),
    Column("input_tokens", BigInteger),
    Column("output_tokens", BigInteger),
    Column("cached_tokens", BigInteger),
    Column("earlier", JSON),  # the four above for each earlier version, by its number
    Column("writes_first", Boolean, nullable=False, server_default=false()),
    # It joined this chat from an export, and so is never its latest, whatever its id.
    Column("merged", Boolean, nullable=False, server_default=false()),
    Index(None, "companion_id", "id"),
    Index(None, "companion_id", "merged", "id"),
    sqlite_autoincrement=True,
)

# Where each companion's window of recent messages starts.
windows = Table(
    "windows",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True),
    Column("at", Moment, nullable=False),
    Column("seq", BigInteger, nullable=False),
)
