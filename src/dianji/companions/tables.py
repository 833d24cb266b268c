from sqlalchemy import JSON, Column, LargeBinary, String, Table, UniqueConstraint

from dianji.core.columns import Id, Moment, belongs_to, metadata

companions = Table(
    "companions",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("account_id", "accounts.id"),
    Column("slug", String, nullable=False),
    Column("name", String, nullable=False),
    Column("persona", String, nullable=False),
    Column("user_name", String, nullable=False),
    Column("greetings", JSON, nullable=False),
    # Keys the hashes that stand for words in this companion's index.
    Column("term_key", LargeBinary, nullable=False),
    Column("created_at", Moment, nullable=False),
    UniqueConstraint("account_id", "slug"),
    sqlite_autoincrement=True,
)
