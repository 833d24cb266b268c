"""Keeping a message as a favourite. A highlight holds no copy of its text."""

from dataclasses import replace

from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.memory import editing, keeping
from dianji.memory.keeping import Origin, Outcome
from dianji.memory.schemas import ThingChange
from dianji.memory.things import Content


def write(db: Db, companion: Companion, message: Message, note: str, origin: Origin) -> Outcome:
    """Call under the account's lock."""
    content = Content(text=note, about=(message.seq,))
    for known in keeping.alike(db, companion, "highlight", content):
        if known.place and note and origin.author == "user":
            return Outcome("none", editing.edit(db, companion, known, ThingChange(note=note)))
        # A model does not bring back one that the user took away.
        if known.place or (known.chosen and origin.author != "user"):
            return Outcome("none", known)
    origin = replace(origin, said_at=message.at, sources=[message.seq, *origin.sources])
    return Outcome("add", keeping.add(db, companion, "highlight", content, origin))
