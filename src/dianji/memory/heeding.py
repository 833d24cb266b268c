"""Remembering because the user says so, with no model. Writes need the account's lock."""

from zoneinfo import ZoneInfo

from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.errors import Conflict
from dianji.memory import experiences, facts
from dianji.memory.claims import FactClaim
from dianji.memory.keeping import Origin, Outcome
from dianji.memory.reading.statements import asked_to_remember, read_statement


def heed(db: Db, companion: Companion, message: Message) -> None:
    """Act on a "remember that…" in what the user has just sent."""
    if message.kind != "sticker" and not message.kept_out and asked_to_remember(message.typed):
        remember(db, companion, message)


def remember(db: Db, companion: Companion, message: Message) -> list[Outcome]:
    if message.kept_out:
        raise Conflict("kept_out", "This message is kept out of prompts. Let it in first.")
    text = asked_to_remember(message.typed) or message.told
    said_at = message.at.astimezone(ZoneInfo(companion.time_zone))
    origin = Origin("user", min(message.at, db.now), [message.seq])
    return [
        facts.write(db, companion, claim, origin)
        if isinstance(claim, FactClaim)
        else experiences.write(db, companion, claim, origin)
        for claim in read_statement(text, said_at, message.role)
    ]
