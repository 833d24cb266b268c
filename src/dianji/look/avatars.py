"""A companion's avatar, for a card that brings one or takes one along."""

from sqlalchemy import select

from dianji.companions.companions import Companion
from dianji.core import events
from dianji.core.database import Db
from dianji.look import choosing
from dianji.look.choosing import Replacement
from dianji.pictures.encoded import Encoded
from dianji.pictures.pictures import Purpose
from dianji.pictures.tables import contents, pictures

SIDE = choosing.SIDES[Purpose.AVATAR]


def number(db: Db, companion: Companion) -> int | None:
    own = select(pictures.c.number).filter_by(companion_id=companion.id, purpose=Purpose.AVATAR)
    return db.scalars(own).first()


def content(db: Db, companion: Companion) -> bytes | None:
    return db.scalars(select(contents.c.content).filter_by(id=number(db, companion))).first()


def put(db: Db, companion: Companion, picture: Encoded) -> None:
    """Call under the account's lock."""
    replacement = Replacement(Purpose.AVATAR, None, picture)
    choosing.replace(db, companion.account_id, companion.id, replacement)
    events.publish(db, companion.account_id, "look", companion.id)
