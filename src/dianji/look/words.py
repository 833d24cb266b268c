"""The parts of the look that the user typed. Replacing one erases it."""

from typing import Literal

from sqlalchemy import delete, insert, select

from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.look.tables import editions, words

Part = Literal["status", "kaomoji"]


def read(db: Db, account_id: int, name: Part) -> str | None:
    text: str | None = db.scalar(
        select(words.c.content)
        .join(editions, editions.c.number == words.c.id)
        .where(editions.c.account_id == account_id, editions.c.name == name)
    )
    return text


def write(db: Db, account_id: int, name: Part, text: str | None) -> None:
    if text == read(db, account_id, name):
        return
    db.execute(delete(editions).filter_by(account_id=account_id, name=name))
    scrub_afterwards(db)
    if text is not None:
        edition = insert(editions).values(account_id=account_id, name=name)
        number = db.scalar(edition.returning(editions.c.number))
        db.execute(insert(words).values(id=number, content=text))
