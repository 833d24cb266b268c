"""Pages, the audit of tools, and threads with agents."""

import sqlalchemy as sa
from alembic import op

from dianji.migrations.erasing import erase_with

revision = "0006"
down_revision = "0005"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "account_index_digests",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "account_index_vectors",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "page_keys",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "page_name_texts",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "page_segment_contents",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "run_event_contents",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "run_requests",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "thread_title_texts",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "tool_argument_texts",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "account_indexes",
        sa.Column("id", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("change", sa.BigInteger(), nullable=False),
        sa.Column("entries", sa.BigInteger(), nullable=False),
        sa.Column("embedded", sa.BigInteger(), nullable=False),
        sa.Column("encoder", sa.String(), nullable=True),
        sa.Column("shown", sa.BigInteger(), server_default="0", nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("account_id", "kind"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "disabled_tools",
        sa.Column("account_id", Id, nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_id", "name"),
    )
    op.create_table(
        "notebooks",
        sa.Column("account_id", Id, nullable=False),
        sa.Column("term_key", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_id"),
    )
    op.create_table(
        "page_tombstones",
        sa.Column("account_id", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_id", "id"),
    )
    op.create_table(
        "pages",
        sa.Column("seq", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("parent_seq", Id, nullable=True),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("updated_at", sa.BigInteger(), nullable=False),
        sa.Column("trashed_at", sa.BigInteger(), nullable=True),
        sa.Column("trashed_with", sa.BigInteger(), nullable=True),
        sa.Column("index_at", sa.BigInteger(), nullable=True),
        sa.Column("encoding", sa.String(), nullable=True),
        sa.Column("suffix", sa.String(), nullable=True),
        sa.Column("imported", sa.BigInteger(), nullable=True),
        sa.Column("is_folder", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["parent_seq"], ["pages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("seq"),
        sa.UniqueConstraint("account_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_pages_account_id_index_at"), "pages", ["account_id", "index_at"])
    op.create_index(op.f("ix_pages_account_id_trashed_at"), "pages", ["account_id", "trashed_at"])
    op.create_index(op.f("ix_pages_parent_seq"), "pages", ["parent_seq"])
    op.create_table(
        "tool_calls",
        sa.Column("id", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("via", sa.String(), nullable=False),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("tool", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=True),
        sa.Column("asked", sa.Boolean(), nullable=False),
        sa.Column("flags", sa.JSON(), nullable=False),
        sa.Column("page_seq", sa.BigInteger(), nullable=True),
        sa.Column("companion_id", sa.BigInteger(), nullable=True),
        sa.Column("revision", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_tool_calls_account_id_actor_id"), "tool_calls", ["account_id", "actor", "id"]
    )
    op.create_index(op.f("ix_tool_calls_account_id_id"), "tool_calls", ["account_id", "id"])
    op.create_table(
        "account_index_entries",
        sa.Column("number", Id, nullable=False),
        sa.Column("index_id", Id, nullable=False),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("change", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("by_user", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["index_id"], ["account_indexes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("index_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_account_index_entries_index_id_change_number"),
        "account_index_entries",
        ["index_id", "change", "number"],
    )
    op.create_table(
        "account_index_removals",
        sa.Column("index_id", Id, nullable=False),
        sa.Column("change", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["index_id"], ["account_indexes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("index_id", "change", "id"),
    )
    op.create_table(
        "page_mentions",
        sa.Column("page_seq", Id, nullable=False),
        sa.Column("bucket", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["page_seq"], ["pages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("page_seq", "bucket"),
    )
    op.create_index(op.f("ix_page_mentions_bucket"), "page_mentions", ["bucket"])
    op.create_table(
        "page_names",
        sa.Column("number", Id, nullable=False),
        sa.Column("page_seq", Id, nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("bucket", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["page_seq"], ["pages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_page_names_bucket"), "page_names", ["bucket"])
    op.create_index(op.f("ix_page_names_page_seq_kind"), "page_names", ["page_seq", "kind"])
    op.create_table(
        "page_openings",
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("page_seq", Id, nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["page_seq"], ["pages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id", "page_seq"),
    )
    op.create_index(op.f("ix_page_openings_page_seq"), "page_openings", ["page_seq"])
    op.create_table(
        "page_segments",
        sa.Column("number", Id, nullable=False),
        sa.Column("page_seq", Id, nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("is_whole", sa.Boolean(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("used", sa.Integer(), nullable=False),
        sa.Column("cost", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["page_seq"], ["pages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_page_segments_page_seq_revision"), "page_segments", ["page_seq", "revision"]
    )
    op.create_table(
        "page_shares",
        sa.Column("page_seq", Id, nullable=False),
        sa.Column("hash", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["page_seq"], ["pages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("page_seq"),
        sa.UniqueConstraint("hash"),
    )
    op.create_table(
        "threads",
        sa.Column("seq", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("page_seq", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("agent", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=True),
        sa.Column("writes", sa.String(), nullable=False),
        sa.Column("reach", sa.String(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("updated_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["page_seq"], ["pages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("seq"),
        sa.UniqueConstraint("account_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_threads_account_id_updated_at_seq"), "threads", ["account_id", "updated_at", "seq"]
    )
    op.create_index(op.f("ix_threads_page_seq"), "threads", ["page_seq"])
    op.create_table(
        "tool_arguments",
        sa.Column("number", Id, nullable=False),
        sa.Column("call_id", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["call_id"], ["tool_calls.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("call_id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_tool_arguments_account_id"), "tool_arguments", ["account_id"])
    op.create_table(
        "account_index_embedded",
        sa.Column("number", Id, nullable=False),
        sa.Column("entry", Id, nullable=False),
        sa.Column("index_id", Id, nullable=False),
        sa.Column("change", sa.BigInteger(), nullable=False),
        sa.Column("passages", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["entry"], ["account_index_entries.number"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["index_id"], ["account_indexes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("entry"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_account_index_embedded_index_id_change_number"),
        "account_index_embedded",
        ["index_id", "change", "number"],
    )
    op.create_table(
        "account_index_pending",
        sa.Column("entry", Id, nullable=False),
        sa.Column("index_id", Id, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["entry"], ["account_index_entries.number"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["index_id"], ["account_indexes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("entry"),
    )
    op.create_index(
        op.f("ix_account_index_pending_index_id_at"), "account_index_pending", ["index_id", "at"]
    )
    op.create_table(
        "runs",
        sa.Column("seq", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("thread_seq", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("last_event", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["thread_seq"], ["threads.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("seq"),
        sa.UniqueConstraint("account_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_runs_account_id_state"), "runs", ["account_id", "state"])
    op.create_index(op.f("ix_runs_thread_seq_seq"), "runs", ["thread_seq", "seq"])
    op.create_table(
        "thread_memories",
        sa.Column("thread_seq", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["thread_seq"], ["threads.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("thread_seq", "companion_id"),
    )
    op.create_index(op.f("ix_thread_memories_companion_id"), "thread_memories", ["companion_id"])
    op.create_table(
        "thread_sights",
        sa.Column("thread_seq", Id, nullable=False),
        sa.Column("page_seq", Id, nullable=True),
        sa.Column("message_seq", Id, nullable=True),
        sa.Column("thing_seq", Id, nullable=True),
        sa.ForeignKeyConstraint(["message_seq"], ["messages.seq"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["page_seq"], ["pages.seq"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["thing_seq"], ["things.seq"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["thread_seq"], ["threads.seq"], ondelete="CASCADE"),
        sa.UniqueConstraint("message_seq", "thread_seq"),
        sa.UniqueConstraint("page_seq", "thread_seq"),
        sa.UniqueConstraint("thing_seq", "thread_seq"),
    )
    op.create_index(op.f("ix_thread_sights_thread_seq"), "thread_sights", ["thread_seq"])
    op.create_table(
        "thread_titles",
        sa.Column("number", Id, nullable=False),
        sa.Column("thread_seq", Id, nullable=False),
        sa.ForeignKeyConstraint(["thread_seq"], ["threads.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("thread_seq"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "run_events",
        sa.Column("seq", Id, nullable=False),
        sa.Column("run_seq", Id, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("open_until", sa.BigInteger(), nullable=True),
        sa.Column("chosen", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["run_seq"], ["runs.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("seq"),
        sa.UniqueConstraint("run_seq", "number"),
        sqlite_autoincrement=True,
    )
    op.add_column(
        "companions",
        sa.Column("reads_pages", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.add_column("credentials", sa.Column("granted", sa.JSON(), nullable=True))
    erase_with("account_index_entries", "number", "account_index_digests")
    erase_with("account_index_embedded", "number", "account_index_vectors")
    erase_with("pages", "seq", "page_keys")
    erase_with("page_names", "number", "page_name_texts")
    erase_with("page_segments", "number", "page_segment_contents")
    erase_with("run_events", "seq", "run_event_contents")
    erase_with("runs", "seq", "run_requests")
    erase_with("thread_titles", "number", "thread_title_texts")
    erase_with("tool_arguments", "number", "tool_argument_texts")
    erase_threads_with_their_sights()


def erase_threads_with_their_sights() -> None:
    trigger = "CREATE TRIGGER erase_threads AFTER DELETE ON thread_sights FOR EACH ROW"
    erase = "DELETE FROM threads WHERE seq = OLD.thread_seq"
    if op.get_bind().dialect.name == "sqlite":
        op.execute(f"{trigger} BEGIN {erase}; END")
    else:
        body = f"BEGIN {erase}; RETURN NULL; END"
        op.execute(f"CREATE FUNCTION erase_threads() RETURNS trigger LANGUAGE plpgsql AS '{body}'")
        op.execute(f"{trigger} EXECUTE FUNCTION erase_threads()")
