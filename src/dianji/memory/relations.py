"""Typed links between remembered things."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import bindparam

from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.memory import keeping, things
from dianji.memory.keeping import Origin, Outcome
from dianji.memory.tables import grounds
from dianji.memory.tables import things as rows
from dianji.memory.things import Content, Thing

MOST_SHOWN = 100

_TOUCHING = (
    things.SELECT.join(grounds, grounds.c.thing_seq == rows.c.seq)
    .where(grounds.c.ground_seq.in_(bindparam("seqs")))
    .limit(MOST_SHOWN)
)


def write(
    db: Db, companion: Companion, ends: tuple[Thing, Thing], content: Content, origin: Origin
) -> Outcome:
    """Call under the account's lock. `content` has its type, its reason and its confidence."""
    if ends[0].seq == ends[1].seq or any(each.kind == "relation" for each in ends):
        detail = "A relation links two different facts, experiences, highlights or diary entries."
        raise Invalid("invalid", detail)
    content = content.but(about=[each.seq for each in ends])
    for known in keeping.alike(db, companion, "relation", content):
        # A model does not propose again what was rejected or trashed.
        if known.place or origin.author != "user":
            return Outcome("none", known)
    origin = replace(origin, grounds=[*content.about, *origin.grounds])
    return Outcome("add", keeping.add(db, companion, "relation", content, origin))


def of(db: Db, seqs: Collection[int]) -> list[Thing]:
    """The active relations that have one of these things at an end, the surest first."""
    found = {
        each.seq: each
        for each in things.fetch(db, _TOUCHING, {"seqs": list(seqs)})
        if (each.kind, each.place) == ("relation", "memory") and {*each.content.about} & {*seqs}
    }
    return sorted(found.values(), key=lambda each: (-each.content.confidence, each.seq))
