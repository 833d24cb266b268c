from sqlalchemy import Boolean, Column, Integer, String, Table

from dianji.core.columns import Moment, belongs_to, metadata

# A mark for each message, since an import can land between any two.
reflected = Table(
    "reflected_messages",
    metadata,
    belongs_to("message_seq", "messages.seq", primary_key=True),
    belongs_to("companion_id", "companions.id", index=True),
)

# The columns are explained in `state.py`.
states = Table(
    "reflections",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True),
    Column("run_until", Moment),
    Column("run_at", Moment),
    Column("done", Integer, nullable=False),
    Column("live_at", Moment),
    Column("failures", Integer, nullable=False),
    Column("passed_over", Integer, nullable=False),
    Column("halvings", Integer, nullable=False),
    Column("is_waiting", Boolean, nullable=False),
    Column("problem_code", String),
    Column("problem_detail", String),
)
