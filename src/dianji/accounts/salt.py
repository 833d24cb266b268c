"""The secret that an account's ids made from content are hashed with.

Without it, a tombstone would confirm a guess at the erased words. It is exported and never
rotated, or the next import would bring erased messages back. Writes need the account's lock.
"""

import os

from sqlalchemy import insert, select

from dianji.accounts.tables import salts
from dianji.core.database import Db

BYTES = 16


def of(db: Db, account_id: int) -> bytes:
    """Made on first use."""
    if known := all_of(db, account_id):
        return known[0]
    salt = os.urandom(BYTES)
    adopt(db, account_id, salt)
    return salt


def all_of(db: Db, account_id: int) -> list[bytes]:
    """Its own first, then those that came with exports, whose ids must be recognised too."""
    own = select(salts.c.salt).where(salts.c.account_id == account_id)
    return list(db.scalars(own.order_by(salts.c.number)))


def adopt(db: Db, account_id: int, salt: bytes) -> None:
    if salt not in all_of(db, account_id):
        db.execute(insert(salts).values(account_id=account_id, salt=salt))
