"""Trashing, restoring and erasing things, with what rests on them. Needs the account's lock."""

from collections.abc import Collection, Iterable
from datetime import datetime

from sqlalchemy import delete, select, update

from dianji.chat import rewriting
from dianji.companions.companions import Companion
from dianji.core import tombstones
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.memory import indexing, keeping, lines, settling, things, time_line
from dianji.memory.tables import sources, spent, thing_tombstones
from dianji.memory.tables import things as rows
from dianji.memory.things import Thing


def set_trashed(db: Db, companion: Companion, seqs: Collection[int], at: datetime | None) -> None:
    """None restores them. Settle them afterwards."""
    these = rows.c.seq.in_(seqs), rows.c.trashed_at.is_(None) == (at is not None)
    db.execute(update(rows).where(*these).values(trashed_at=at))
    _tell_bubbles(db, companion, things.by_seq(db, seqs).values())


def hidden(db: Db, seqs: Collection[int]) -> set[int]:
    return set(db.scalars(select(rows.c.seq).where(rows.c.seq.in_(seqs), rows.c.hidden)))


def erase(db: Db, companion: Companion, seqs: Iterable[int]) -> set[int]:
    """Every version of each. The answer includes what went with them."""
    going = things.by_seq(db, settling.with_dependants(db, seqs))
    if not going:
        return set()
    keys = [each.content.keys.line for each in going.values() if each.kind == "fact"]
    for line in lines.read(db, companion, keys).values():
        cuts = time_line.cuts(lines.statements(line), going)
        for fact in (each for each in line if each.seq in cuts):
            keeping.mark(db, fact, cut_at=cuts[fact.seq])
    extracted = [s for s, t in going.items() if t.kind in ("fact", "experience") and t.chosen]
    theirs = select(sources.c.message_seq).where(sources.c.thing_seq.in_(extracted)).distinct()
    db.execute(db.upsert(spent).from_select(["message_seq"], theirs).on_conflict_do_nothing())
    indexing.remove(db, companion, list(going))
    tombstones.leave(db, thing_tombstones, rows, rows.c.seq.in_(going))
    db.execute(delete(rows).where(rows.c.seq.in_(going)))
    settling.settle(db, companion, (), left_lines=keys)
    _tell_bubbles(db, companion, going.values())
    scrub_afterwards(db)
    return set(going)


def _tell_bubbles(db: Db, companion: Companion, some: Iterable[Thing]) -> None:
    """A bubble shows whether its message is highlighted."""
    for thing in some:
        if thing.kind == "highlight":
            rewriting.announce(db, companion, thing.content.about[0])
