"""Remembered things, the trash, tombstones and reflection."""

import sqlalchemy as sa
from alembic import op

from dianji.migrations.erasing import erase_with

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "thing_contents",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "cores",
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id"),
    )
    op.create_table(
        "reflections",
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("run_until", sa.BigInteger(), nullable=True),
        sa.Column("run_at", sa.BigInteger(), nullable=True),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("live_at", sa.BigInteger(), nullable=True),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("passed_over", sa.Integer(), nullable=False),
        sa.Column("halvings", sa.Integer(), nullable=False),
        sa.Column("is_waiting", sa.Boolean(), nullable=False),
        sa.Column("problem_code", sa.String(), nullable=True),
        sa.Column("problem_detail", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id"),
    )
    op.create_table(
        "things",
        sa.Column("seq", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("doubt", sa.String(), nullable=True),
        sa.Column("version", sa.BigInteger(), nullable=True),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.Column("said_at", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("trashed_at", sa.BigInteger(), nullable=True),
        sa.Column("cut_at", sa.BigInteger(), nullable=True),
        sa.Column("bucket", sa.Integer(), nullable=True),
        sa.Column("subject_bucket", sa.Integer(), nullable=True),
        sa.Column("subject_number", sa.BigInteger(), nullable=True),
        sa.Column("importance", sa.Integer(), nullable=True),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("chosen", sa.Boolean(), nullable=False),
        sa.Column("place", sa.String(), nullable=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("valid_at", sa.BigInteger(), nullable=True),
        sa.Column("invalid_at", sa.BigInteger(), nullable=True),
        sa.Column("expired_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("seq"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_things_by_rank",
        "things",
        ["companion_id", "place", "kind", "pinned", "importance", "seq"],
    )
    op.create_index(
        "ix_things_by_subject",
        "things",
        ["companion_id", "place", "subject_number", "at", "seq", "valid_at", "invalid_at"],
    )
    op.create_index("ix_things_by_time", "things", ["companion_id", "place", "kind", "at", "seq"])
    op.create_index(op.f("ix_things_companion_id_bucket"), "things", ["companion_id", "bucket"])
    op.create_index(
        op.f("ix_things_companion_id_id"), "things", ["companion_id", "id"], unique=True
    )
    op.create_index(
        op.f("ix_things_companion_id_subject_bucket_subject_number"),
        "things",
        ["companion_id", "subject_bucket", "subject_number"],
    )
    op.create_index(
        "ix_things_trashed",
        "things",
        ["companion_id", "trashed_at", "seq"],
        sqlite_where=sa.text("trashed_at IS NOT NULL"),
        postgresql_where=sa.text("trashed_at IS NOT NULL"),
    )
    op.create_table(
        "tombstones",
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id", "id"),
    )
    op.create_table(
        "reflected_messages",
        sa.Column("message_seq", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["message_seq"], ["messages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("message_seq"),
    )
    op.create_index(
        op.f("ix_reflected_messages_companion_id"), "reflected_messages", ["companion_id"]
    )
    op.create_table(
        "spent_messages",
        sa.Column("message_seq", Id, nullable=False),
        sa.ForeignKeyConstraint(["message_seq"], ["messages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("message_seq"),
    )
    op.create_table(
        "thing_changes",
        sa.Column("id", Id, nullable=False),
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("thing_seq", Id, nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("before", sa.JSON(), nullable=False),
        sa.Column("after", sa.JSON(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["thing_seq"], ["things.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_thing_changes_companion_id_id"), "thing_changes", ["companion_id", "id"]
    )
    op.create_index(op.f("ix_thing_changes_thing_seq"), "thing_changes", ["thing_seq"])
    op.create_table(
        "thing_grounds",
        sa.Column("thing_seq", Id, nullable=False),
        sa.Column("ground_seq", Id, nullable=False),
        sa.ForeignKeyConstraint(["ground_seq"], ["things.seq"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["thing_seq"], ["things.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("thing_seq", "ground_seq"),
    )
    op.create_index(op.f("ix_thing_grounds_ground_seq"), "thing_grounds", ["ground_seq"])
    op.create_table(
        "thing_sources",
        sa.Column("thing_seq", Id, nullable=False),
        sa.Column("message_seq", Id, nullable=False),
        sa.Column("marked", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["message_seq"], ["messages.seq"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["thing_seq"], ["things.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("thing_seq", "message_seq"),
    )
    op.create_index(op.f("ix_thing_sources_message_seq"), "thing_sources", ["message_seq"])
    op.create_table(
        "thing_versions",
        sa.Column("number", Id, nullable=False),
        sa.Column("thing_seq", Id, nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["thing_seq"], ["things.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_thing_versions_thing_seq"), "thing_versions", ["thing_seq"])
    op.add_column(
        "accounts", sa.Column("reflects", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("accounts", sa.Column("reflects_since", sa.BigInteger(), nullable=True))
    op.add_column("accounts", sa.Column("trashed_at", sa.BigInteger(), nullable=True))
    op.add_column("companions", sa.Column("trashed_at", sa.BigInteger(), nullable=True))
    op.add_column(
        "companions",
        sa.Column("is_sample", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.create_index(
        "ix_messages_trashed",
        "messages",
        ["companion_id", "trashed_at", "seq"],
        sqlite_where=sa.text("trashed_at IS NOT NULL"),
        postgresql_where=sa.text("trashed_at IS NOT NULL"),
    )
    erase_with("thing_versions", "number", "thing_contents")
