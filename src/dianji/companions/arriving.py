"""A companion that an import is still filling. Writes need the account's lock.

It counts as trashed, which keeps everything away from it, but is not listed in the trash.
"""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import update

from dianji.companions import companions
from dianji.companions.companions import ARRIVING, Companion
from dianji.companions.schemas import NewCompanion
from dianji.companions.tables import companions as rows
from dianji.core import events
from dianji.core.database import Db


def create(db: Db, account_id: int, new: NewCompanion, greetings: Sequence[str]) -> Companion:
    """The answer has the slug that it is to get."""
    companions.check_free(db, account_id, new.slug)
    unnamed = new.model_copy(update={"slug": secrets.token_hex(16)})
    companion = companions.create(db, account_id, unnamed, greetings=greetings)
    db.execute(update(rows).where(rows.c.id == companion.id).values(trashed_at=ARRIVING))
    return replace(companion, slug=new.slug)


def show(db: Db, companion: Companion) -> None:
    """One that has been given another time of trashing goes straight to the trash."""
    companions.check_free(db, companion.account_id, companion.slug)
    this = update(rows).where(rows.c.id == companion.id)
    db.execute(this.values(slug=companion.slug, trashed_at=companion.trashed_at))
    companions.check_in_later(db, companion)
    events.publish(db, companion.account_id, "companions", companion.id)
