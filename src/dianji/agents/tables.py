from sqlalchemy import Column, ForeignKey, Index, Integer, String, Table, UniqueConstraint

from dianji.core.columns import ChatText, Id, Moment, belongs_to, metadata
from dianji.core.erasable import erasable

threads = Table(
    "threads",
    metadata,
    Column("seq", Id, primary_key=True),
    belongs_to("account_id", "accounts.id"),
    belongs_to("page_seq", "pages.seq", index=True),
    Column("id", String, nullable=False),
    Column("agent", String, nullable=False),
    Column("model", String),
    Column("writes", String, nullable=False),
    Column("reach", String, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("updated_at", Moment, nullable=False),
    UniqueConstraint("account_id", "id"),
    Index(None, "account_id", "updated_at", "seq"),
    sqlite_autoincrement=True,
)

titles = Table(
    "thread_titles",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("thread_seq", "threads.seq", unique=True),
    sqlite_autoincrement=True,
)
title_texts = erasable("thread_title_texts", titles.c.number, ChatText)

# The companions whose memory a thread may use.
memories = Table(
    "thread_memories",
    metadata,
    belongs_to("thread_seq", "threads.seq", primary_key=True),
    belongs_to("companion_id", "companions.id", primary_key=True, index=True),
)

# Each row names one page, message or thing that a thread was shown. When a row is deleted, also by
# a cascade, a trigger deletes its thread.
sights = Table(
    "thread_sights",
    metadata,
    belongs_to("thread_seq", "threads.seq", index=True),
    Column("page_seq", Id, ForeignKey("pages.seq", ondelete="CASCADE")),
    Column("message_seq", Id, ForeignKey("messages.seq", ondelete="CASCADE")),
    Column("thing_seq", Id, ForeignKey("things.seq", ondelete="CASCADE")),
    *(UniqueConstraint(name, "thread_seq") for name in ("page_seq", "message_seq", "thing_seq")),
)

runs = Table(
    "runs",
    metadata,
    Column("seq", Id, primary_key=True),
    belongs_to("account_id", "accounts.id"),
    belongs_to("thread_seq", "threads.seq"),
    Column("id", String, nullable=False),
    Column("state", String, nullable=False),
    Column("last_event", Integer, nullable=False),
    Column("created_at", Moment, nullable=False),
    UniqueConstraint("account_id", "id"),
    Index(None, "thread_seq", "seq"),
    Index(None, "account_id", "state"),
    sqlite_autoincrement=True,
)
requests = erasable("run_requests", runs.c.seq, ChatText)

run_events = Table(
    "run_events",
    metadata,
    Column("seq", Id, primary_key=True),
    belongs_to("run_seq", "runs.seq"),
    Column("number", Integer, nullable=False),
    Column("kind", String, nullable=False),
    # Of a permission request: its deadline while it is open, and then the option that was chosen.
    Column("open_until", Moment),
    Column("chosen", String),
    UniqueConstraint("run_seq", "number"),
    sqlite_autoincrement=True,
)
event_contents = erasable("run_event_contents", run_events.c.seq, ChatText)
