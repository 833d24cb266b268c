"""Hands things to the index. Every thing is there, whatever its status, until it is erased."""

from collections.abc import Mapping, Sequence
from zoneinfo import ZoneInfo

from dianji.chat import messages
from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.core.words import Language
from dianji.index import store
from dianji.memory import things
from dianji.memory.lines import SPEAKERS
from dianji.memory.things import Thing
from dianji.recall.thing_words import thing_digest


def add(db: Db, companion: Companion, *new: Thing) -> None:
    kept = highlighted(db, new)
    store.add(db, companion, "thing", [_entry(companion, each, kept) for each in new])


def _entry(companion: Companion, thing: Thing, kept: Mapping[int, Message]) -> store.Entry:
    said_on = thing.said_at.astimezone(ZoneInfo(companion.time_zone)).date()
    text = _findable(thing, kept)
    is_companions = thing.kind == "fact" and thing.content.keys.subject == "companion"
    return store.Entry(
        thing.seq,
        to_microseconds(thing.at),
        not is_companions,
        thing_digest(text, thing.content.cues, companion.term_key, said_on),
    )


def remove(db: Db, companion: Companion, seqs: Sequence[int]) -> None:
    store.remove(db, companion.id, "thing", seqs)


def texts_to_encode(db: Db, seqs: Sequence[int]) -> dict[int, str]:
    found = list(things.by_seq(db, seqs).values())
    kept = highlighted(db, found)
    return {each.seq: plain(each, kept) for each in found}


def highlighted(db: Db, some: Sequence[Thing]) -> dict[int, Message]:
    """The messages of the highlights among `some`, by their own seq."""
    seqs = [each.content.about[0] for each in some if each.kind == "highlight"]
    return messages.by_seq(db, seqs, hidden_too=True) if seqs else {}


def plain(thing: Thing, kept: Mapping[int, Message], language: Language | None = None) -> str:
    """A thing in one line, without its times. With `language`, a known attribute is in that."""
    said = thing.content
    if thing.kind == "highlight":
        # Erased a moment ago, if it is missing.
        return kept[said.about[0]].told if said.about[0] in kept else ""
    named = "" if thing.kind != "fact" or said.keys.subject in SPEAKERS else f"{said.subject} · "
    label = said.keys.attribute.label(language) if language and thing.kind == "fact" else None
    return named + ": ".join(filter(None, (label or said.attribute, said.text)))


def _findable(thing: Thing, kept: Mapping[int, Message]) -> str:
    said = thing.content
    more = [said.text] if thing.kind == "highlight" else []
    if thing.kind == "fact":
        more += said.keys.attribute.cues
    return "\n".join([plain(thing, kept), *more])
