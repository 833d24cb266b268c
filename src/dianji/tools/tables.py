from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, String, Table

from dianji.core.columns import ChatText, Id, Moment, belongs_to, metadata
from dianji.core.erasable import erasable

disabled = Table(
    "disabled_tools",
    metadata,
    belongs_to("account_id", "accounts.id", primary_key=True),
    Column("name", String, primary_key=True),
)

calls = Table(
    "tool_calls",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("account_id", "accounts.id"),
    Column("at", Moment, nullable=False),
    Column("via", String, nullable=False),
    Column("actor", String, nullable=False),
    Column("tool", String, nullable=False),
    Column("outcome", String),
    Column("asked", Boolean, nullable=False, default=False),
    Column("flags", JSON, nullable=False, default=[]),
    # Either may have gone since; their numbers are never used again.
    Column("page_seq", BigInteger),
    Column("companion_id", BigInteger),
    Column("revision", BigInteger),
    Index(None, "account_id", "id"),
    Index(None, "account_id", "actor", "id"),
    sqlite_autoincrement=True,
)

# A call's arguments, which can go while the call stays.
arguments = Table(
    "tool_arguments",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("call_id", "tool_calls.id", unique=True),
    belongs_to("account_id", "accounts.id", index=True),
    sqlite_autoincrement=True,
)
argument_texts = erasable("tool_argument_texts", arguments.c.number, ChatText)
