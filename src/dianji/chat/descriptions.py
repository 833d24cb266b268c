"""What each version of a reply saw in a picture. Writes need the account's lock."""

from sqlalchemy import insert, select

from dianji.chat import messages, rewriting
from dianji.chat.tables import description_texts, descriptions
from dianji.chat.tables import messages as rows
from dianji.companions.companions import Companion
from dianji.core.database import Db

LONGEST = 600


def add(db: Db, picture: int, bubble: int, text: str) -> None:
    added = insert(descriptions).values(picture_seq=picture, bubble_seq=bubble)
    number = db.execute(added.returning(descriptions.c.number)).scalar_one()
    db.execute(
        insert(description_texts).values(id=number, content=" ".join(text.split())[:LONGEST])
    )


def follow_chosen(db: Db, companion: Companion, reply_id: int) -> None:
    """Give the pictures that a reply described the words of its chosen version, or none."""
    found = db.execute(
        select(descriptions.c.picture_seq, rows.c.chosen, description_texts.c.content)
        .join_from(descriptions, rows, rows.c.seq == descriptions.c.bubble_seq)
        .join(description_texts, description_texts.c.id == descriptions.c.number)
        .where(rows.c.reply_id == reply_id)
    ).all()
    wanted = {seq: "" for seq, _, _ in found} | {seq: text for seq, chosen, text in found if chosen}
    for seq, picture in messages.by_seq(db, wanted, hidden_too=True).items():
        if picture.description != wanted[seq]:
            rewriting.describe(db, companion, picture, wanted[seq])
