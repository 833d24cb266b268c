"""Pictures, stickers, the look, edits and quotes, devices and usage."""

import sqlalchemy as sa
from alembic import op

from dianji.migrations.erasing import erase_with

revision = "0004"
down_revision = "0003"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "look_words",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "message_edition_texts",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "picture_contents",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "picture_description_texts",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "picture_thumbnails",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "sticker_names",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "daily_usage",
        sa.Column("account_id", Id, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("calls", sa.Integer(), nullable=False),
        sa.Column("unreported_calls", sa.Integer(), nullable=False),
        sa.Column("input_tokens", sa.BigInteger(), nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), nullable=False),
        sa.Column("cached_tokens", sa.BigInteger(), nullable=False),
        sa.Column("rated_tokens", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_id", "day"),
    )
    op.create_table(
        "look_editions",
        sa.Column("number", Id, nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("account_id", "name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "looks",
        sa.Column("account_id", Id, autoincrement=False, nullable=False),
        sa.Column("scheme", sa.String(), nullable=False),
        sa.Column("theme", sa.String(), nullable=False),
        sa.Column("wallpaper", sa.String(), nullable=False),
        sa.Column("text_size", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_id"),
    )
    op.create_table(
        "chat_looks",
        sa.Column("companion_id", Id, autoincrement=False, nullable=False),
        sa.Column("background", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id"),
    )
    op.create_table(
        "companion_models",
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("use_built_in", sa.Boolean(), nullable=False),
        sa.Column("preset", sa.String(), nullable=True),
        sa.Column("url", sa.String(), nullable=True),
        sa.Column("name", sa.String(), nullable=True),
        sa.Column("sealed_key", sa.String(), nullable=True),
        sa.Column("budget", sa.Integer(), nullable=True),
        sa.Column("temperature", sa.Float(), nullable=True),
        sa.Column("sees", sa.String(), server_default="auto", nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id"),
    )
    op.create_table(
        "read_marks",
        sa.Column("companion_id", Id, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("companion_id"),
    )
    op.create_table(
        "message_editions",
        sa.Column("number", Id, nullable=False),
        sa.Column("message_seq", Id, nullable=False),
        sa.ForeignKeyConstraint(["message_seq"], ["messages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("message_seq"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "picture_descriptions",
        sa.Column("number", Id, nullable=False),
        sa.Column("picture_seq", Id, nullable=False),
        sa.Column("bubble_seq", Id, nullable=False),
        sa.ForeignKeyConstraint(["bubble_seq"], ["messages.seq"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["picture_seq"], ["messages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_picture_descriptions_bubble_seq"), "picture_descriptions", ["bubble_seq"]
    )
    op.create_index(
        op.f("ix_picture_descriptions_picture_seq"), "picture_descriptions", ["picture_seq"]
    )
    op.create_table(
        "pictures",
        sa.Column("number", Id, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("purpose", sa.String(), nullable=False),
        sa.Column("message_seq", Id, nullable=True),
        sa.Column("companion_id", Id, nullable=True),
        sa.Column("media_type", sa.String(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["companion_id"], ["companions.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["message_seq"], ["messages.seq"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_pictures_account_id_purpose"), "pictures", ["account_id", "purpose"])
    op.create_index(op.f("ix_pictures_companion_id"), "pictures", ["companion_id"])
    op.create_index(op.f("ix_pictures_message_seq"), "pictures", ["message_seq"])
    op.create_table(
        "stickers",
        sa.Column("number", Id, autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["number"], ["pictures.number"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_table(
        "sticker_namings",
        sa.Column("number", Id, nullable=False),
        sa.Column("sticker", Id, nullable=False),
        sa.ForeignKeyConstraint(["sticker"], ["stickers.number"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("sticker"),
        sqlite_autoincrement=True,
    )
    op.add_column("credentials", sa.Column("name", sa.String(), server_default="", nullable=False))
    op.add_column("credentials", sa.Column("last_used_at", sa.BigInteger(), nullable=True))
    op.add_column(
        "messages", sa.Column("kept_out", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column(
        "messages", sa.Column("edited", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("messages", sa.Column("edition", sa.BigInteger(), nullable=True))
    op.add_column("messages", sa.Column("caption", sa.Integer(), nullable=True))
    op.add_column("messages", sa.Column("quotes", sa.BigInteger(), nullable=True))
    op.add_column("messages", sa.Column("sticker", sa.BigInteger(), nullable=True))
    op.drop_index(
        op.f("ix_messages_awaiting"),
        table_name="messages",
        sqlite_where=sa.text("awaits_reply = 1"),
    )
    op.create_index(
        "ix_messages_awaiting",
        "messages",
        ["companion_id", "awaits_reply", "at", "seq"],
        sqlite_where=sa.text("awaits_reply = 1"),
        postgresql_where=sa.text("awaits_reply"),
    )
    op.create_index(
        "ix_messages_kept_out",
        "messages",
        ["companion_id"],
        sqlite_where=sa.text("kept_out = 1"),
        postgresql_where=sa.text("kept_out"),
    )
    op.add_column(
        "model_traits", sa.Column("blind", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("models", sa.Column("sees", sa.String(), server_default="auto", nullable=False))
    op.add_column("replies", sa.Column("earlier", sa.JSON(), nullable=True))
    erase_with("look_editions", "number", "look_words")
    erase_with("message_editions", "number", "message_edition_texts")
    erase_with("pictures", "number", "picture_contents")
    erase_with("picture_descriptions", "number", "picture_description_texts")
    erase_with("pictures", "number", "picture_thumbnails")
    erase_with("sticker_namings", "number", "sticker_names")
