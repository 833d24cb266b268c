"""Lets a live chat go first."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from dianji.chat.tables import AWAITS, messages
from dianji.core.database import Database, Db

# In seconds: enough for a message that has just arrived to get as far as its provider.
PAUSE = 0.2
_LOOKS = 5  # in a pause, which ends early once the message has its answer

# The `+ 0` keeps SQLite from walking back through all messages instead of the few that await.
_AWAITING = select(messages.c.seq + 0).where(AWAITS)


class Pace:
    """For one long piece of work, which asks between its shares."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._newest = 0
        with database.read() as db:
            self.is_wanted(db)

    def is_wanted(self, db: Db) -> bool:
        """Whether anyone has asked for a reply since the last look."""
        before = self._newest
        self._newest = max([before, *db.scalars(_AWAITING)])
        return self._newest > before

    def give_way(self, db: Db) -> None:
        """Call it outside a transaction."""
        if self.is_wanted(db):
            self._pause(db)

    @contextmanager
    def writing(self, account_id: int) -> Iterator[Db]:
        # It looks under the lock, as the message may be what it has just waited for.
        with self._database.write(account_id) as db:
            if not self.is_wanted(db):
                yield db
                return
        with self._database.read() as db:
            self._pause(db)
        with self._database.write(account_id) as db:
            yield db

    def _pause(self, db: Db) -> None:
        for _ in range(_LOOKS):
            time.sleep(PAUSE / _LOOKS)
            if self._newest not in db.scalars(_AWAITING).all():
                return
