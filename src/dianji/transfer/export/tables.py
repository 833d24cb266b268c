from sqlalchemy import BigInteger, Column, Table

from dianji.core.columns import belongs_to, metadata

# Unseen companions that hold what a whole import has yet to hand to the one that they join.
merges = Table(
    "merges",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True, autoincrement=False),
    Column("joins", BigInteger, nullable=False),  # which may have been erased since
)
