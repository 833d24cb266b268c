from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, String, Table, UniqueConstraint

from dianji.core.columns import ChatText, Id, Moment, belongs_to, metadata
from dianji.core.erasable import erasable
from dianji.core.tombstones import tombstones_of

reminders = Table(
    "reminders",
    metadata,
    Column("seq", Id, primary_key=True),
    belongs_to("companion_id", "companions.id"),
    Column("id", String, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("delivered_at", Moment),
    # These follow from its plans and their sources: see settling.py.
    Column("state", String, nullable=False),
    Column("plan", BigInteger, nullable=False),
    Column("at", Moment, nullable=False),
    Column("changed_at", Moment, nullable=False),
    UniqueConstraint("companion_id", "id"),
    Index(None, "companion_id", "state", "at", "seq"),
    Index(None, "companion_id", "changed_at"),
    sqlite_autoincrement=True,
)

# A cancelled reminder loses its edition, and with it its words.
editions = Table(
    "reminder_editions",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("reminder_seq", "reminders.seq", unique=True),
    sqlite_autoincrement=True,
)
texts = erasable("reminder_texts", editions.c.number, ChatText)

# Each change made in the chat adds a plan, so that it can be undone with the reply that made it.
plans = Table(
    "reminder_plans",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("reminder_seq", "reminders.seq", index=True),
    Column("timing", JSON, nullable=False),  # a `Timing`
    Column("cancels", Boolean, nullable=False),
    sqlite_autoincrement=True,
)

sources = Table(
    "reminder_sources",
    metadata,
    belongs_to("plan", "reminder_plans.number", primary_key=True),
    belongs_to("message_seq", "messages.seq", primary_key=True, index=True),
    Column("marked", Boolean, nullable=False),  # the bubble whose marker made the plan
)

# The messages that show a reminder: its cards, and the last bubble of each delivery.
showings = Table(
    "reminder_showings",
    metadata,
    belongs_to("message_seq", "messages.seq", primary_key=True),
    belongs_to("reminder_seq", "reminders.seq", index=True),
    Column("late_for", Moment),
)

# All that is left of an erased reminder. It keeps an export from bringing it back.
reminder_tombstones = tombstones_of("reminder_tombstones")
