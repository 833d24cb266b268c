"""An account's companions: making, finding and changing them."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from sqlalchemy import Select, bindparam, insert, select, update

from dianji.accounts.tables import accounts
from dianji.companions.schemas import SLUG, CompanionChange, NewCompanion
from dianji.companions.tables import companions
from dianji.core import events
from dianji.core.database import Db
from dianji.core.errors import Conflict, NotFound


@dataclass(frozen=True)
class Companion:
    id: int
    account_id: int
    slug: str
    name: str
    persona: str
    user_name: str
    greetings: list[str]
    term_key: bytes = field(repr=False)
    time_zone: str  # the account's


_SELECT: Select[*tuple[Any, ...]] = select(
    *(companions.c[each.name] for each in fields(Companion)[:-1]), accounts.c.time_zone
).join(accounts)
_OWN = _SELECT.where(companions.c.account_id == bindparam("account")).order_by(companions.c.id)
_BY_SLUG = _OWN.where(companions.c.slug == bindparam("slug"))
_BY_ID = _SELECT.where(companions.c.id == bindparam("id"))


def create(
    db: Db, account_id: int, new: NewCompanion, *, greetings: Sequence[str] = ()
) -> Companion:
    if db.execute(_BY_SLUG, {"account": account_id, "slug": new.slug}).first():
        raise Conflict("slug_taken", f"You already have a companion with the slug {new.slug}.")
    db.execute(
        insert(companions).values(
            account_id=account_id,
            slug=new.slug,
            name=new.name,
            persona=new.persona or "",
            user_name=new.user_name or "",
            greetings=list(greetings),
            term_key=os.urandom(16),
            created_at=db.now,
        )
    )
    companion = by_slug(db, account_id, new.slug)
    events.publish(db, account_id, "companion", companion.id)
    return companion


def by_slug(db: Db, account_id: int, slug: str) -> Companion:
    if not re.fullmatch(SLUG, slug):
        raise NotFound("companion_not_found", "A slug is 1 to 32 of a-z, 0-9 and _.")
    row = db.execute(_BY_SLUG, {"account": account_id, "slug": slug}).first()
    if row is None:
        # Another account's companion must look exactly like a missing one.
        raise NotFound("companion_not_found", f"There is no companion with the slug {slug}.")
    return Companion(*row)


def get(db: Db, companion_id: int) -> Companion:
    return Companion(*db.execute(_BY_ID, {"id": companion_id}).one())


def of_account(db: Db, account_id: int) -> list[Companion]:
    return [Companion(*row) for row in db.execute(_OWN, {"account": account_id})]


def change(
    db: Db, companion: Companion, wanted: CompanionChange, *, greetings: Sequence[str] | None = None
) -> Companion:
    values = wanted.model_dump(exclude_none=True)
    if greetings is not None:
        values["greetings"] = list(greetings)
    if values:
        db.execute(update(companions).where(companions.c.id == companion.id).values(values))
        events.publish(db, companion.account_id, "companion", companion.id)
    return get(db, companion.id)
