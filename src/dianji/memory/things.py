"""A remembered thing of any kind, and reading things from the database."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Select, bindparam, select

from dianji.core.database import Db
from dianji.core.errors import NotFound
from dianji.memory.claims import Certainty
from dianji.memory.reading import keys
from dianji.memory.tables import contents, sources, things, versions
from dianji.memory.words import Author, Doubt, Kind, Status

# Where a thing is listed. One that is hidden, rejected or only a repeat has no place.
Place = Literal["memory", "inbox"]


class Content(BaseModel):
    """What one version of a thing says."""

    model_config = ConfigDict(frozen=True)

    text: str  # a fact's value, a highlight's note, a relation's reason
    subject: str = ""
    attribute: str = ""  # or a relation's type
    since: datetime | None = None
    until: datetime | None = None
    ends: bool = False
    resumes: bool = False  # nobody said it: it takes a value up again after a stay
    certainty: Certainty = "unknown"
    importance: int = 3
    confidence: float = 1
    cues: tuple[str, ...] = ()
    about: tuple[int, ...] = ()  # by seq: a highlight's message, or a relation's two things

    def but(self, **changed: object) -> "Content":
        return Content.model_validate(self.model_dump() | changed)

    @cached_property
    def keys(self) -> keys.Keys:
        return keys.read(self.subject, self.attribute, self.text)


class Version(NamedTuple):
    author: Author
    content: Content


class Thing(NamedTuple):
    seq: int
    id: str
    kind: Kind
    status: Status
    doubt: Doubt | None
    version: int
    confirmed: bool
    pinned: bool
    said_at: datetime
    created_at: datetime
    trashed_at: datetime | None
    cut_at: datetime | None
    bucket: int
    hidden: bool
    chosen: bool
    place: Place | None
    at: datetime
    valid_at: datetime | None
    invalid_at: datetime | None
    expired_at: datetime | None
    author: Author
    content: Content

    def tense(self, now: datetime) -> Literal["past", "present", "future"]:
        if self.invalid_at and (self.invalid_at <= now or self.invalid_at == self.valid_at):
            return "past"
        return "future" if self.valid_at and self.valid_at > now else "present"


OWN = things.c.companion_id == bindparam("companion")
WORDINGS = versions.join(contents, contents.c.id == versions.c.number)
SELECT: Select[*tuple[Any, ...]] = (
    select(*things.c[Thing._fields[:-2]], versions.c.author, contents.c.content)
    .select_from(things)
    .join(versions, versions.c.number == things.c.version)
    .join(contents, contents.c.id == versions.c.number)
)
_BY_SEQ = SELECT.where(things.c.seq.in_(bindparam("seqs")))
_BY_ID = SELECT.where(OWN, things.c.id.in_(bindparam("ids")))
_IN_BUCKETS = SELECT.where(OWN, things.c.bucket.in_(bindparam("buckets")))
_ON_MESSAGES = (
    select(sources.c.thing_seq).where(sources.c.message_seq.in_(bindparam("seqs"))).distinct()
)
_SOURCES = (
    select(sources.c.thing_seq, sources.c.message_seq)
    .where(sources.c.thing_seq.in_(bindparam("seqs")))
    .order_by(sources.c.thing_seq, sources.c.message_seq)
)


def fetch(db: Db, query: Select[*tuple[Any, ...]], given: Mapping[str, object]) -> list[Thing]:
    """`query` is built on `SELECT`."""
    rows = db.execute(query, given)
    return [Thing._make((*row[:-1], Content.model_validate_json(row[-1]))) for row in rows]


def by_seq(db: Db, seqs: Collection[int]) -> dict[int, Thing]:
    """In the order of `seqs`, without those that have been erased."""
    found = {each.seq: each for each in fetch(db, _BY_SEQ, {"seqs": list(seqs)})} if seqs else {}
    return {seq: found[seq] for seq in seqs if seq in found}


def get(db: Db, seq: int) -> Thing:
    return by_seq(db, [seq])[seq]


def by_id(db: Db, companion_id: int, ids: Collection[str]) -> dict[str, Thing]:
    found = fetch(db, _BY_ID, {"companion": companion_id, "ids": list(ids)}) if ids else []
    return {each.id: each for each in found}


def named(db: Db, companion_id: int, kind: Kind, id: str) -> Thing:
    thing = by_id(db, companion_id, [id]).get(id)
    if thing is None or thing.kind != kind:
        raise NotFound("thing_not_found", f"There is no {kind} with the id {id}.")
    return thing


def in_buckets(db: Db, companion_id: int, buckets: Iterable[int]) -> list[Thing]:
    found = fetch(db, _IN_BUCKETS, {"companion": companion_id, "buckets": list(set(buckets))})
    return sorted(found, key=lambda each: each.seq)


def on_messages(db: Db, message_seqs: Collection[int]) -> Sequence[int]:
    """The things that have any of these messages as a source."""
    return db.scalars(_ON_MESSAGES, {"seqs": list(message_seqs)}).all()


def sources_of(db: Db, seqs: Collection[int]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {seq: [] for seq in seqs}
    for thing_seq, message_seq in db.execute(_SOURCES, {"seqs": list(seqs)}):
        found[thing_seq].append(message_seq)
    return found


def wordings(db: Db, numbers: Collection[int]) -> dict[int, Version]:
    """By the number of each version."""
    rows = db.execute(
        select(versions.c.number, versions.c.author, contents.c.content)
        .select_from(WORDINGS)
        .where(versions.c.number.in_(numbers))
    )
    return {number: Version(by, Content.model_validate_json(said)) for number, by, said in rows}
