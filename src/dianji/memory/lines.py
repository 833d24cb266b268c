"""The stored facts of a time line, found through short hashes of their keys."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import blake2s

from sqlalchemy import bindparam, func, select

from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.memory import things
from dianji.memory.tables import things as rows
from dianji.memory.things import OWN, Content, Thing
from dianji.memory.time_line import Statement

SPEAKERS = {"user": -2, "companion": -1}

_ONE_OF_EACH_SUBJECT = (
    select(rows.c.subject_number, func.min(rows.c.seq))
    .where(OWN, rows.c.subject_bucket == bindparam("bucket"))
    .group_by(rows.c.subject_number)
)


def bucket(companion: Companion, key: str) -> int:
    return int.from_bytes(blake2s(key.encode(), key=companion.term_key, digest_size=2).digest())


def subject_number(db: Db, companion: Companion, subject_key: str) -> int | None:
    """What the facts of one subject have in common. None for a new subject."""
    if subject_key in SPEAKERS:
        return SPEAKERS[subject_key]
    given = {"companion": companion.id, "bucket": bucket(companion, subject_key)}
    numbers = {seq: number for number, seq in db.execute(_ONE_OF_EACH_SUBJECT, given)}
    samples = things.by_seq(db, numbers).values()
    return next((numbers[s.seq] for s in samples if s.content.keys.subject == subject_key), None)


def read(db: Db, companion: Companion, line_keys: Iterable[str]) -> dict[str, list[Thing]]:
    """Every fact on each of these lines, whatever its status, oldest first."""
    wanted = set(line_keys)
    found = defaultdict(list)
    if wanted:
        for each in things.in_buckets(db, companion.id, (bucket(companion, k) for k in wanted)):
            if each.kind == "fact":
                found[each.content.keys.line].append(each)
    return {key: found[key] for key in wanted}


def of(db: Db, companion: Companion, content: Content) -> list[Thing]:
    key = content.keys.line
    return read(db, companion, [key])[key]


def with_kin(
    db: Db, companion: Companion, named: Sequence[Thing], *, history: bool = False
) -> list[Thing]:
    """With every other statement of each fact's value; with `history`, of any value."""
    keys = [each.content.keys for each in named if each.kind == "fact"]
    found = read(db, companion, (key.line for key in keys))
    kin = [
        each
        for key in keys
        for each in found[key.line]
        if history or each.content.keys.value == key.value
    ]
    return list({each.seq: each for each in (*named, *kin)}.values())


def statement(fact: Thing) -> Statement:
    said = fact.content
    times = fact.said_at, said.since, said.until
    return Statement(fact.seq, said.keys.value, *times, said.ends, fact.hidden, fact.cut_at)


def statements(line: Iterable[Thing]) -> list[Statement]:
    """Those that count."""
    return [statement(each) for each in line if each.status == "active" and each.chosen]
