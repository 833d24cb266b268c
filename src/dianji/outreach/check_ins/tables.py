from sqlalchemy import BigInteger, Column, ForeignKey, Index, String, Table, Time

from dianji.core.columns import Id, Moment, belongs_to, metadata

# Each time that a model was asked to check in. The quota counts those that were sent.
check_ins = Table(
    "check_ins",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("account_id", "accounts.id"),
    # The row outlives its companion, or erasing one would give the account's quota back.
    Column("companion_id", Id, ForeignKey("companions.id", ondelete="SET NULL")),
    Column("at", Moment, nullable=False),
    Column("occasion", String, nullable=False),  # its kind and a number, never words
    Column("outcome", String, nullable=False),
    Column("message_seq", BigInteger),  # its first bubble
    Index(None, "account_id", "at"),
    Index(None, "companion_id", "at"),
)

paces = Table(
    "check_in_paces",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True, autoincrement=False),
    Column("frequency", String),  # null until the user chooses
    Column("planned_at", Moment),
)

quiet_hours = Table(
    "quiet_hours",
    metadata,
    belongs_to("account_id", "accounts.id", primary_key=True, autoincrement=False),
    Column("start", Time, nullable=False),
    Column("end", Time, nullable=False),
)
