"""Keeps reflection out of the chat's way."""

import math
from datetime import datetime

from sqlalchemy import ColumnElement, func, or_, select

from dianji.accounts import calls
from dianji.accounts.accounts import Account, server_zone
from dianji.accounts.tables import calls as call_rows
from dianji.core.clock import day_around
from dianji.core.database import Db
from dianji.core.schemas import Notice
from dianji.core.settings import Settings
from dianji.core.tables import jobs
from dianji.reflection.notices import Code, notice
from dianji.replies import replies

SHARE = 0.5  # of each limit. Once this much is used, by anything, the rest is the chat's


def why_wait(
    db: Db, settings: Settings, account: Account, *, on_server_model: bool
) -> Notice | None:
    allowed, own = calls.limits(db, settings), call_rows.c.account_id == account.id
    today, servers_today = (day_around(db.now, zone)[0] for zone in (account.zone, server_zone()))
    limits: list[tuple[Code, int, ColumnElement[bool], datetime]] = [
        ("day_limit", allowed.calls_per_day, own, today),
        ("minute_limit", allowed.calls_per_minute, own, db.now - calls.MINUTE),
    ]
    if on_server_model:
        everyone = call_rows.c.on_server_model.is_(True)
        limits.insert(1, ("server_limit", allowed.server_calls_per_day, everyone, servers_today))
    for code, limit, whose, start in limits:
        since = or_(call_rows.c.at >= start, call_rows.c.at.is_(None))
        used = db.execute(select(func.count()).where(whose, since)).scalar_one()
        # A limit of one a minute must not stop it for ever.
        if used >= (math.ceil if code == "minute_limit" else math.floor)(limit * SHARE):
            return notice(code, account.language, n=limit)
    return None


def is_replying(db: Db, account_id: int) -> bool:
    under_way = select(jobs.c.id).where(jobs.c.account_id == account_id, jobs.c.kind == replies.JOB)
    return db.scalar(under_way.limit(1)) is not None
