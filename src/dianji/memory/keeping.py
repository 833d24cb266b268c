"""Storing a thing of any kind, and each change to it. Writes need the account's lock."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, insert, update

from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.memory import core_memory, indexing, lines, settling, things
from dianji.memory.tables import changes, contents, grounds, sources, versions
from dianji.memory.tables import things as rows
from dianji.memory.things import Content, Thing
from dianji.memory.words import Action, Author, Decision, Doubt, Kind, Status
from dianji.recall.terms import bare, fold


@dataclass(frozen=True)
class Origin:
    """Where a claim comes from."""

    author: Author
    said_at: datetime
    sources: Collection[int] = ()
    grounds: Collection[int] = ()
    bubble: int | None = None  # the one that carried its marker
    doubt: Doubt | None = None
    names_sources: bool = False  # the caller chose them, so they count for a repeat too
    may_replace: bool = True  # or else it waits for review if it would


class Outcome(NamedTuple):
    decision: Decision
    thing: Thing


class State(NamedTuple):
    """What a change changes, and undoing it puts back."""

    status: Status
    version: int
    confirmed: bool

    @classmethod
    def of(cls, thing: Thing) -> "State":
        return cls(thing.status, thing.version, thing.confirmed)


_UPDATE = update(rows).where(rows.c.seq == bindparam("thing"))


def add(
    db: Db,
    companion: Companion,
    kind: Kind,
    content: Content,
    origin: Origin,
    *,
    action: Action = "add",
    pinned: bool = False,
) -> Thing:
    status: Status = "candidate" if origin.doubt else "active"
    confirmed = origin.author == "user" and not origin.doubt
    row = {
        "companion_id": companion.id,
        "id": secrets.token_hex(8),
        "kind": kind,
        "status": status,
        "doubt": origin.doubt,
        "confirmed": confirmed,
        "pinned": pinned,
        "said_at": origin.said_at,
        "created_at": db.now,
        "at": origin.said_at,
    }
    seq = db.execute(insert(rows).returning(rows.c.seq), row).scalar_one()
    add_sources(db, seq, origin.sources, origin.bubble)
    if origin.grounds:
        db.execute(
            insert(grounds), [{"thing_seq": seq, "ground_seq": g} for g in {*origin.grounds}]
        )
    state = State(status, add_version(db, seq, origin.author, content), confirmed)
    action = "propose" if origin.doubt else action
    _log(db, companion, seq, action, origin.author, state._replace(status="rejected"), state)
    use_version(db, companion, seq, kind, state.version, content)
    settling.settle(db, companion, [seq])
    thing = things.get(db, seq)
    indexing.add(db, companion, thing)
    if origin.author == "user":
        core_memory.rewrite(db, companion.id)
    return thing


def add_sources(db: Db, seq: int, messages: Collection[int], bubble: int | None = None) -> None:
    new = [{"thing_seq": seq, "message_seq": m, "marked": m == bubble} for m in set(messages)]
    if new:
        db.execute(db.upsert(sources).on_conflict_do_nothing(), new)


def add_version(db: Db, seq: int, author: Author, content: Content) -> int:
    version = {"thing_seq": seq, "author": author}
    number = db.execute(insert(versions).returning(versions.c.number), version).scalar_one()
    written = content.model_dump_json(exclude_defaults=True)
    db.execute(insert(contents), {"id": number, "content": written})
    return int(number)


def change(db: Db, companion: Companion, thing: Thing, action: Action, state: State) -> Thing:
    """A change by the user, which can be undone."""
    _log(db, companion, thing.seq, action, "user", State.of(thing), state)
    return put(db, companion, thing, state)


def put(db: Db, companion: Companion, thing: Thing, state: State) -> Thing:
    mark(db, thing, status=state.status, confirmed=state.confirmed)
    if is_reworded := state.version != thing.version:
        _, content = things.wordings(db, [state.version])[state.version]
        use_version(db, companion, thing.seq, thing.kind, state.version, content)
    left = [thing.content.keys.line] if thing.kind == "fact" else []
    settling.settle(db, companion, [thing.seq], left_lines=left)
    thing = things.get(db, thing.seq)
    if is_reworded:
        indexing.remove(db, companion, [thing.seq])
        indexing.add(db, companion, thing)
    core_memory.rewrite(db, companion.id)
    return thing


def mark(db: Db, thing: Thing, **columns: object) -> None:
    db.execute(_UPDATE, {"thing": thing.seq, **columns})


def alike(db: Db, companion: Companion, kind: Kind, content: Content) -> list[Thing]:
    """The things of this kind that are about the same, whatever their status."""
    key = _key(kind, content)
    found = things.in_buckets(db, companion.id, [lines.bucket(companion, key)])
    return [each for each in found if each.kind == kind and _key(kind, each.content) == key]


def _key(kind: Kind, content: Content) -> str:
    if kind == "fact":
        return content.keys.line
    if content.about:
        return f"{content.about} {fold(content.attribute)}"
    return bare(fold(content.text)) or content.text


def use_version(
    db: Db, companion: Companion, seq: int, kind: Kind, version: int, content: Content
) -> None:
    columns = {"version": version, "bucket": lines.bucket(companion, _key(kind, content))}
    if kind == "fact":
        subject = content.keys.subject
        columns |= {
            "importance": content.importance,
            "subject_bucket": lines.bucket(companion, subject),
            "subject_number": lines.subject_number(db, companion, subject) or version,
        }
    db.execute(_UPDATE, {"thing": seq, **columns})


def _log(
    db: Db, companion: Companion, seq: int, action: Action, author: Author, old: State, new: State
) -> None:
    change = {"companion_id": companion.id, "thing_seq": seq, "action": action, "author": author}
    db.execute(insert(changes), change | {"at": db.now, "before": old, "after": new})
