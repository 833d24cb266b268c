from sqlalchemy import BigInteger, Column, Integer, String, Table, UniqueConstraint

from dianji.accounts.tables import push_channels
from dianji.core.columns import ChatText, Id, Moment, belongs_to, metadata
from dianji.core.erasable import erasable

# A sealed `Address`. It never changes: a new address is a new channel.
addresses = erasable("push_addresses", push_channels.c.id, ChatText)

# How far each channel has been told of each chat.
deliveries = Table(
    "push_deliveries",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("channel_id", "push_channels.id"),
    belongs_to("companion_id", "companions.id", index=True),
    Column("told", BigInteger, nullable=False, default=0),  # the seq of a message
    Column("wanted", BigInteger, nullable=False),  # likewise
    Column("tries", Integer, nullable=False),
    Column("failed_at", Moment),
    Column("failure", String),  # a code
    UniqueConstraint("channel_id", "companion_id"),
    sqlite_autoincrement=True,
)

trials = Table(
    "push_trials",
    metadata,
    Column("id", Id, primary_key=True),
    belongs_to("account_id", "accounts.id", index=True),
    Column("at", Moment, nullable=False),
)
