"""What a companion's card holds that no model is sent: notes, credits and unknown fields."""

import json
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import delete, insert, select

from dianji.companions.tables import card_words, cards, companions
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards

Json = dict[str, Any]


@dataclass(frozen=True)
class Kept:
    """`rest` is the card in the shape of V2 and V3, without the fields that can be edited."""

    rest: Json = field(default_factory=lambda: {"data": {}})
    fingerprint: str = ""


def read(db: Db, companion_id: int) -> Kept | None:
    row = db.execute(
        select(card_words.c.content, cards.c.fingerprint)
        .join(cards, cards.c.number == card_words.c.id)
        .where(cards.c.companion_id == companion_id)
    ).first()
    return Kept(json.loads(row.content), row.fingerprint) if row else None


def write(db: Db, companion_id: int, kept: Kept) -> None:
    if db.execute(delete(cards).where(cards.c.companion_id == companion_id)).rowcount:
        scrub_afterwards(db)
    added = insert(cards).values(companion_id=companion_id, fingerprint=kept.fingerprint)
    number = db.scalar(added.returning(cards.c.number))
    db.execute(insert(card_words).values(id=number, content=as_text(kept.rest)))


def fingerprints(db: Db, account_id: int) -> dict[int, str]:
    """By companion."""
    own = select(*cards.c["companion_id", "fingerprint"]).join(companions)
    rows = db.execute(own.where(companions.c.account_id == account_id))
    return {row.companion_id: row.fingerprint for row in rows}


def as_text(document: object) -> str:
    return json.dumps(document, ensure_ascii=False)
