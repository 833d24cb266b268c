"""Check-ins, reminders and push; cards, lore and imports."""

import sqlalchemy as sa
from alembic import op

from dianji.migrations.erasing import erase_with

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "card_words",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "lore_words",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "lorebook_words",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "push_addresses",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "reminder_texts",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "batches",
        sa.Column("number", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("format", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_batches_account_id"), "batches", ["account_id"])
    op.create_table(
        "push_trials",
        sa.Column("id", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_push_trials_account_id"), "push_trials", ["account_id"])
    op.create_table(
        "quiet_hours",
        sa.Column("account_id", Id, autoincrement=False, nullable=False),
        sa.Column("start", sa.Time(), nullable=False),
        sa.Column("end", sa.Time(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_id"),
    )
    op.create_table(
        "salts",
        sa.Column("number", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("salt", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_index(op.f("ix_salts_account_id"), "salts", ["account_id"])
    op.create_table(
        "sticker_tombstones",
        sa.Column("account_id", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_id", "id"),
    )
    op.create_table(
        "batch_parts",
        sa.Column("batch", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("is_new", sa.Boolean(), nullable=False),
        sa.Column("added", sa.BigInteger(), nullable=False),
        sa.Column("after_seq", sa.BigInteger(), nullable=False),
        sa.Column("last_seq", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["batch"], ["batches.number"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("batch", "companion_id"),
    )
    op.create_index(op.f("ix_batch_parts_companion_id"), "batch_parts", ["companion_id"])
    op.create_table(
        "cards",
        sa.Column("number", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("companion_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "check_in_paces",
        sa.Column("companion_id", Id, autoincrement=False, nullable=False),
        sa.Column("frequency", sa.String(), nullable=True),
        sa.Column("planned_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id"),
    )
    op.create_table(
        "check_ins",
        sa.Column("id", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("occasion", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("message_seq", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_check_ins_account_id_at"), "check_ins", ["account_id", "at"])
    op.create_index(op.f("ix_check_ins_companion_id_at"), "check_ins", ["companion_id", "at"])
    op.create_table(
        "hidden_batches",
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("batch", sa.String(), nullable=False),
        sa.Column("floor", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id", "batch"),
    )
    op.create_table(
        "lore_entries",
        sa.Column("seq", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("seq"),
        sa.UniqueConstraint("companion_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lorebooks",
        sa.Column("number", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("entries", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("companion_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "merges",
        sa.Column("companion_id", Id, autoincrement=False, nullable=False),
        sa.Column("joins", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id"),
    )
    op.create_table(
        "push_channels",
        sa.Column("id", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("device", sa.LargeBinary(), nullable=True),
        sa.Column("previews", sa.Boolean(), nullable=False),
        sa.Column("origin", sa.String(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("sent_at", sa.BigInteger(), nullable=True),
        sa.Column("failed_at", sa.BigInteger(), nullable=True),
        sa.Column("failure", sa.String(), nullable=True),
        sa.Column("not_before", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["device"], ["credentials.hash"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("device"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_push_channels_account_id"), "push_channels", ["account_id"])
    op.create_table(
        "reminder_tombstones",
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id", "id"),
    )
    op.create_table(
        "reminders",
        sa.Column("seq", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("delivered_at", sa.BigInteger(), nullable=True),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("plan", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("seq"),
        sa.UniqueConstraint("companion_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_reminders_companion_id_changed_at"), "reminders", ["companion_id", "changed_at"]
    )
    op.create_index(
        op.f("ix_reminders_companion_id_state_at_seq"),
        "reminders",
        ["companion_id", "state", "at", "seq"],
    )
    op.create_table(
        "thing_tombstones",
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id", "id"),
    )
    op.create_table(
        "index_stages",
        sa.Column("index_id", Id, nullable=False),
        sa.Column("stage", sa.BigInteger(), nullable=False),
        sa.Column("change", sa.BigInteger(), nullable=False),
        sa.Column("unqueued_below", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["index_id"], ["indexes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("index_id", "stage"),
    )
    op.create_table(
        "lore_editions",
        sa.Column("number", Id, nullable=False),
        sa.Column("entry_seq", Id, nullable=False),
        sa.ForeignKeyConstraint(["entry_seq"], ["lore_entries.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("entry_seq"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "push_deliveries",
        sa.Column("id", Id, nullable=False),
        sa.Column("channel_id", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("told", sa.BigInteger(), nullable=False),
        sa.Column("wanted", sa.BigInteger(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("failed_at", sa.BigInteger(), nullable=True),
        sa.Column("failure", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["channel_id"], ["push_channels.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("channel_id", "companion_id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_push_deliveries_companion_id"), "push_deliveries", ["companion_id"])
    op.create_table(
        "reminder_editions",
        sa.Column("number", Id, nullable=False),
        sa.Column("reminder_seq", Id, nullable=False),
        sa.ForeignKeyConstraint(["reminder_seq"], ["reminders.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("reminder_seq"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "reminder_plans",
        sa.Column("number", Id, nullable=False),
        sa.Column("reminder_seq", Id, nullable=False),
        sa.Column("timing", sa.JSON(), nullable=False),
        sa.Column("cancels", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["reminder_seq"], ["reminders.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_reminder_plans_reminder_seq"), "reminder_plans", ["reminder_seq"])
    op.create_table(
        "reminder_showings",
        sa.Column("message_seq", Id, nullable=False),
        sa.Column("reminder_seq", Id, nullable=False),
        sa.Column("late_for", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["message_seq"], ["messages.seq"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["reminder_seq"], ["reminders.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("message_seq"),
    )
    op.create_index(
        op.f("ix_reminder_showings_reminder_seq"), "reminder_showings", ["reminder_seq"]
    )
    op.create_table(
        "reminder_sources",
        sa.Column("plan", Id, nullable=False),
        sa.Column("message_seq", Id, nullable=False),
        sa.Column("marked", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["message_seq"], ["messages.seq"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["plan"], ["reminder_plans.number"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("plan", "message_seq"),
    )
    op.create_index(op.f("ix_reminder_sources_message_seq"), "reminder_sources", ["message_seq"])
    op.add_column("accounts", sa.Column("hushed_until", sa.BigInteger(), nullable=True))
    op.add_column("accounts", sa.Column("zone_changed_at", sa.BigInteger(), nullable=True))
    op.add_column(
        "companion_models",
        sa.Column("waits", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.add_column(
        "indexes", sa.Column("shown", sa.BigInteger(), server_default="0", nullable=False)
    )
    op.drop_index(op.f("ix_jobs_due_at"), table_name="jobs")
    op.create_index(op.f("ix_jobs_kind_due_at"), "jobs", ["kind", "due_at"])
    op.add_column(
        "models", sa.Column("waits", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column(
        "replies",
        sa.Column("writes_first", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.add_column(
        "replies", sa.Column("merged", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.create_index(
        op.f("ix_replies_companion_id_merged_id"), "replies", ["companion_id", "merged", "id"]
    )
    erase_with("cards", "number", "card_words")
    erase_with("lore_editions", "number", "lore_words")
    erase_with("lorebooks", "number", "lorebook_words")
    erase_with("push_channels", "id", "push_addresses")
    erase_with("reminder_editions", "number", "reminder_texts")
