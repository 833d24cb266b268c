"""The tools that an account has switched off, for every caller."""

from sqlalchemy import bindparam, delete, select

from dianji.core.database import Db
from dianji.tools.tables import disabled

_OFF = select(disabled.c.name).where(disabled.c.account_id == bindparam("account"))


def off(db: Db, account_id: int) -> set[str]:
    return set(db.scalars(_OFF, {"account": account_id}))


def put(db: Db, account_id: int, name: str, *, enabled: bool) -> None:
    if enabled:
        own = disabled.c.account_id == account_id
        db.execute(delete(disabled).where(own, disabled.c.name == name))
    else:
        row = {"account_id": account_id, "name": name}
        db.execute(db.upsert(disabled).on_conflict_do_nothing(), row)
