from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    String,
    Table,
    UniqueConstraint,
    false,
    true,
)

from dianji.core.columns import ChatText, Id, Moment, belongs_to, metadata
from dianji.core.erasable import erasable

messages = Table(
    "messages",
    metadata,
    Column("seq", Id, primary_key=True),
    belongs_to("companion_id", "companions.id"),
    Column("id", String, nullable=False),
    Column("role", String, nullable=False),
    Column("kind", String, nullable=False, default="text"),
    Column("at", Moment, nullable=False),
    Column("awaits_reply", Boolean, nullable=False, default=False),
    # The reply that a bubble is part of, or that answered a user's message.
    Column("reply_id", BigInteger),
    Column("version", Integer),
    Column("chosen", Boolean, nullable=False, default=True),
    Column("batch", String),
    Column("conversation", String),
    Column("trashed_at", Moment),
    Column("kept_out", Boolean, nullable=False, server_default=false()),
    Column("edited", Boolean, nullable=False, server_default=false()),
    Column("edition", BigInteger),  # the text that has replaced its first
    Column("caption", Integer),  # of a described picture: how much of its text the user typed
    # Either may have gone since; their numbers are never used again.
    Column("quotes", BigInteger),
    Column("sticker", BigInteger),
    UniqueConstraint("companion_id", "id"),
    Index(None, "companion_id", "at", "seq"),
    sqlite_autoincrement=True,
)

AWAITS = messages.c.awaits_reply == true()
_IN_REPLY = messages.c.reply_id.is_not(None)
Index(
    "ix_messages_awaiting",
    # With `awaits_reply` in it, or SQLite may rate the index of all messages just as good.
    *messages.c["companion_id", "awaits_reply", "at", "seq"],
    sqlite_where=AWAITS,
    postgresql_where=AWAITS,
)
Index("ix_messages_reply", messages.c.reply_id, sqlite_where=_IN_REPLY, postgresql_where=_IN_REPLY)
_TRASHED = messages.c.trashed_at.is_not(None)
Index(
    "ix_messages_trashed",
    *messages.c["companion_id", "trashed_at", "seq"],
    sqlite_where=_TRASHED,
    postgresql_where=_TRASHED,
)
KEPT_OUT = messages.c.kept_out == true()
Index(
    "ix_messages_kept_out",
    messages.c.companion_id,
    sqlite_where=KEPT_OUT,
    postgresql_where=KEPT_OUT,
)

texts = erasable("message_texts", messages.c.seq, ChatText)

editions = Table(
    "message_editions",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("message_seq", "messages.seq", unique=True),
    sqlite_autoincrement=True,
)
edition_texts = erasable("message_edition_texts", editions.c.number, ChatText)

descriptions = Table(
    "picture_descriptions",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("picture_seq", "messages.seq", index=True),
    belongs_to("bubble_seq", "messages.seq", index=True),  # of the version that wrote it
    sqlite_autoincrement=True,
)
description_texts = erasable("picture_description_texts", descriptions.c.number, ChatText)

# All that is left of an erased message. It keeps a device or an import from bringing it back.
tombstones = Table(
    "tombstones",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True),
    Column("id", String, primary_key=True),
)

hidden_batches = Table(
    "hidden_batches",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True),
    Column("batch", String, primary_key=True),
    Column("floor", Moment, nullable=False),
)
