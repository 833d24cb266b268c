"""The days of a month on which something was said."""

from calendar import monthrange
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import pairwise

from sqlalchemy import select

from dianji.chat.hiding import ABOVE_FLOOR
from dianji.chat.messages import IN_VIEW, NEWEST_FIRST, OWN
from dianji.chat.tables import messages
from dianji.core.database import Db
from dianji.transcript.schemas import Calendar, Day

_OLDEST_FIRST = (messages.c.at, messages.c.seq)


def month(db: Db, companion_id: int, year: int, number: int, zone: tzinfo) -> Calendar:
    """One look into the index for each day, however much was said on it."""
    start = date(year, number, 1)
    days = [start + timedelta(days=each) for each in range(monthrange(year, number)[1] + 1)]
    midnights = [datetime.combine(day, time(), zone) for day in days]
    ids, times = (select(column).where(OWN, IN_VIEW).limit(1) for column in messages.c["id", "at"])
    looks = [
        times.where(ABOVE_FLOOR).order_by(*_OLDEST_FIRST),
        times.order_by(*NEWEST_FIRST),
        *(
            ids.where(messages.c.at >= since, messages.c.at < until).order_by(*_OLDEST_FIRST)
            for since, until in pairwise(midnights)
        ),
    ]
    query = select(*(each.scalar_subquery() for each in looks))
    first, last, *firsts = db.execute(query, {"companion": companion_id}).one()
    return Calendar(
        first=first and first.astimezone(zone).date(),
        last=last and last.astimezone(zone).date(),
        days=[Day(date=day, message=id) for day, id in zip(days, firsts, strict=False) if id],
    )
