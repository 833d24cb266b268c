"""Empties SQLite's log after an erasure: until then it holds the pages as they were before."""

import asyncio
import logging

from sqlalchemy.exc import DBAPIError

from dianji.core.database import Database
from dianji.core.erasable import SCRUB

log = logging.getLogger(__name__)

# In seconds. The shortest also lets a run of erasures share one scrub.
SHORTEST_PAUSE, LONGEST_PAUSE = 0.05, 1.0


async def keep_scrubbing(database: Database) -> None:
    """Also at the start, for an erasure that the last run had no time to follow up."""
    if not database.is_sqlite:
        return
    with database.signals.listen(SCRUB) as listener:
        while True:
            await _scrub(database)
            while not await listener.wait(3600):
                pass


async def _scrub(database: Database) -> None:
    pause, reported = SHORTEST_PAUSE, False
    while True:
        await asyncio.sleep(pause)
        try:
            if await asyncio.to_thread(database.empty_log):
                return
        except DBAPIError:
            if not reported:
                log.exception("Cannot empty the database's log, and will keep trying")
            reported = True
        pause = min(2 * pause, LONGEST_PAUSE)
