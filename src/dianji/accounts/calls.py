"""The limits on calls to models.

A call is reserved when it is promised and stamped when it is made. A reserved call counts until
then, and a made one for 60 seconds more, so no 60 seconds ever hold more than the limit.
"""

from dataclasses import dataclass, fields
from datetime import datetime, timedelta, tzinfo

from sqlalchemy import ColumnElement, delete, func, insert, or_, select, update

from dianji.accounts.accounts import Account, server_zone
from dianji.accounts.tables import calls
from dianji.core import options
from dianji.core.clock import day_around
from dianji.core.database import SERVER, Db
from dianji.core.errors import OverLimit
from dianji.core.settings import Settings

MINUTE = timedelta(seconds=60)
KEPT = timedelta(days=2)

_REACHED = {
    "minute_limit": {
        "en": "The limit of {n} model calls a minute is reached. Try again in a moment.",
        "zh": "已达到每分钟 {n} 次模型调用的上限，请稍后再试。",
    },
    "day_limit": {
        "en": "The limit of {n} model calls a day is reached. It starts again at midnight.",
        "zh": "已达到每天 {n} 次模型调用的上限，过了零点会重新计算。",
    },
    "server_limit": {
        "en": "The server's model has had its {n} calls for today. Wait, or add your own model.",
        "zh": "服务器的模型今天已用完 {n} 次调用。请等到明天，或添加自己的模型。",
    },
}


@dataclass(frozen=True)
class Limits:
    calls_per_minute: int
    calls_per_day: int
    server_calls_per_day: int


def limits(db: Db, settings: Settings) -> Limits:
    changed = options.read(db)
    return Limits(*(int(changed.get(f.name, getattr(settings, f.name))) for f in fields(Limits)))


def reserve(db: Db, settings: Settings, account: Account, *, on_server_model: bool) -> int:
    """Call under the account's lock."""
    allowed = limits(db, settings)
    own = calls.c.account_id == account.id

    def refuse(code: str, limit: int, until: datetime) -> OverLimit:
        detail = _REACHED[code][account.language].format(n=limit)
        return OverLimit(code, detail, seconds=(until - db.now).total_seconds())

    def check_day(code: str, limit: int, whose: ColumnElement[bool], zone: tzinfo) -> None:
        start, end = day_around(db.now, zone)
        if db.execute(select(func.count()).where(whose, _since(start))).scalar_one() >= limit:
            raise refuse(code, limit, end)

    check_day("day_limit", allowed.calls_per_day, own, account.zone)
    if on_server_model:
        db.lock(SERVER)
        everyone = calls.c.on_server_model.is_(True)
        check_day("server_limit", allowed.server_calls_per_day, everyone, server_zone())
    recent = db.scalars(select(calls.c.at).where(own, _since(db.now - MINUTE))).all()
    if len(recent) >= allowed.calls_per_minute:
        times = [db.now, *sorted((at or db.now for at in recent), reverse=True)]
        raise refuse(
            "minute_limit", allowed.calls_per_minute, times[allowed.calls_per_minute] + MINUTE
        )

    call = {"account_id": account.id, "on_server_model": on_server_model}
    return int(db.execute(insert(calls).returning(calls.c.id), call).scalar_one())


def make(
    db: Db,
    settings: Settings,
    account: Account,
    *,
    on_server_model: bool,
    reserved: int | None = None,
) -> None:
    """Count a call that is about to be made, using up its reservation if it has one that fits."""
    stamp = update(calls).values(at=db.now)
    fits = (
        calls.c.id == reserved,
        calls.c.at.is_(None),
        calls.c.on_server_model == on_server_model,
    )
    if not db.execute(stamp.where(*fits)).rowcount:
        release(db, account.id, reserved)
        call = reserve(db, settings, account, on_server_model=on_server_model)
        db.execute(stamp.where(calls.c.id == call))


def release(db: Db, account_id: int, reserved: int | None) -> None:
    """Give back a reservation if it was not used, and drop calls too old to count."""
    unused = (calls.c.id == reserved) & calls.c.at.is_(None)
    old = (calls.c.account_id == account_id) & (calls.c.at < db.now - KEPT)
    db.execute(delete(calls).where(or_(unused, old)))


def _since(start: datetime) -> ColumnElement[bool]:
    return or_(calls.c.at >= start, calls.c.at.is_(None))
