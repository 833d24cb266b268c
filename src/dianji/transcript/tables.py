from sqlalchemy import BigInteger, Column, Table

from dianji.core.columns import Moment, belongs_to, metadata

# How far the user has read each chat, on any device.
read_marks = Table(
    "read_marks",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True),
    Column("at", Moment, nullable=False),
    Column("seq", BigInteger, nullable=False),
)
