"""How long every companion is to leave the user alone. Writes need the account's lock."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam, or_, select, update

from dianji.accounts.tables import accounts
from dianji.core.columns import Moment
from dianji.core.database import Db

AFTER_ACTIVITY = timedelta(hours=1)

_THIS = accounts.c.id == bindparam("account")
_UNTIL = bindparam("until", type_=Moment)
_EXTEND = (
    update(accounts)
    .where(_THIS, or_(accounts.c.hushed_until.is_(None), accounts.c.hushed_until < _UNTIL))
    .values(hushed_until=_UNTIL)
)


def extend(db: Db, account_id: int, until: datetime | None = None) -> None:
    """By default for an hour from now, as after a chat or an import."""
    db.execute(_EXTEND, {"account": account_id, "until": until or db.now + AFTER_ACTIVITY})


def until(db: Db, account_id: int) -> datetime:
    """Now, if it is over."""
    stored = db.scalar(select(accounts.c.hushed_until).where(_THIS), {"account": account_id})
    return max(stored or db.now, db.now)
