"""Keeping a message as a favourite. A highlight holds no copy of its text."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import bindparam

from dianji.chat import rewriting
from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.memory import editing, keeping, things
from dianji.memory.keeping import Origin, Outcome
from dianji.memory.schemas import ThingChange
from dianji.memory.tables import sources
from dianji.memory.tables import things as rows
from dianji.memory.things import Content

_OF_MESSAGES = things.SELECT.join(sources, sources.c.thing_seq == rows.c.seq).where(
    sources.c.message_seq.in_(bindparam("seqs")), rows.c.kind == "highlight"
)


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
    rewriting.announce(db, companion, message.seq)
    return Outcome("add", keeping.add(db, companion, "highlight", content, origin))


def of_messages(db: Db, seqs: Collection[int]) -> dict[int, str]:
    """The id of each message's highlight, if it has one."""
    found = things.fetch(db, _OF_MESSAGES, {"seqs": list(seqs)})
    return {each.content.about[0]: each.id for each in found if each.place}
