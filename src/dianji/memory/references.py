"""Turns the ids that a caller names into what they stand for, or refuses them all."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from dianji.chat import messages
from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.errors import Problem
from dianji.memory import things
from dianji.memory.things import Thing

T = TypeVar("T")


def sources(db: Db, companion: Companion, ids: Sequence[str] | None) -> list[Message]:
    """Only a message that may be in a prompt can be a source."""
    seqs = messages.seqs_by_id(db, companion.id, ids) if ids else {}
    found = messages.by_seq(db, seqs.values()).values() if seqs else ()
    return all_of(ids or (), {each.id: each for each in found if not each.kept_out}, "message")


def remembered(db: Db, companion: Companion, ids: Sequence[str]) -> list[Thing]:
    found = things.by_id(db, companion.id, ids)
    in_view = {id: each for id, each in found.items() if each.chosen and not each.hidden}
    return all_of(ids, in_view, "remembered thing")


def all_of(ids: Collection[str], found: Mapping[str, T], what: str) -> list[T]:
    if missing := [id for id in dict.fromkeys(ids) if id not in found]:
        listed = ", ".join(missing[:10]) + (", …" if len(missing) > 10 else "")
        raise Problem("missing_refs", f"There is no {what} with the id {listed}.")
    return [found[id] for id in dict.fromkeys(ids)]
