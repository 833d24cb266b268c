from sqlalchemy import Boolean, Column, Float, Integer, String, Table

from dianji.core.columns import Id, belongs_to, metadata

# An account's own model. It is kept while the built-in one is chosen, so its key is not lost.
models = Table(
    "models",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("account_id", "accounts.id", unique=True),
    Column("use_built_in", Boolean, nullable=False),
    Column("preset", String),
    Column("url", String),
    Column("name", String),
    Column("sealed_key", String),
    Column("budget", Integer),
    Column("temperature", Float),
)

traits = Table(
    "model_traits",
    metadata,
    belongs_to("account_id", "accounts.id", primary_key=True),
    Column("model", String, primary_key=True),
    Column("token_ratio", Float, nullable=False),
    Column("bare_reasoning", Boolean, nullable=False),
    Column("plain", Boolean, nullable=False),
)
