"""Check-ins, reminders and push; cards, lore and imports."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("accounts", sa.Column("hushed_until", sa.BigInteger(), nullable=True))
    op.add_column(
        "replies",
        sa.Column("writes_first", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
