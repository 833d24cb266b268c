from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Date, Float, Integer, String, Table, false

from dianji.core.columns import Id, belongs_to, metadata


def _model_columns() -> list[Column[Any]]:
    return [
        Column("use_built_in", Boolean, nullable=False),
        Column("preset", String),
        Column("url", String),
        Column("name", String),
        Column("sealed_key", String),
        Column("budget", Integer),
        Column("temperature", Float),
        Column("sees", String, nullable=False, server_default="auto"),
        # It came with an export, and answers only once its user has saved it.
        Column("waits", Boolean, nullable=False, server_default=false()),
    ]


# An account's own model. It is kept while the built-in one is chosen, so its key is not lost.
models = Table(
    "models",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("account_id", "accounts.id", unique=True),
    *_model_columns(),
)

companion_models = Table(
    "companion_models",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True),
    *_model_columns(),
)

traits = Table(
    "model_traits",
    metadata,
    belongs_to("account_id", "accounts.id", primary_key=True),
    Column("model", String, primary_key=True),
    Column("token_ratio", Float, nullable=False),
    Column("bare_reasoning", Boolean, nullable=False),
    Column("plain", Boolean, nullable=False),
    Column("blind", Boolean, nullable=False, server_default=false()),
)

# Sums over an account's calls, by the day in its own zone.
daily_usage = Table(
    "daily_usage",
    metadata,
    belongs_to("account_id", "accounts.id", primary_key=True),
    Column("day", Date, primary_key=True),
    Column("calls", Integer, nullable=False),
    Column("unreported_calls", Integer, nullable=False),
    Column("input_tokens", BigInteger, nullable=False),
    Column("output_tokens", BigInteger, nullable=False),
    Column("cached_tokens", BigInteger, nullable=False),
    # The input of those calls that said how much of it was cached.
    Column("rated_tokens", BigInteger, nullable=False),
)
