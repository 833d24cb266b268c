"""Finding remembered things by what they say."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from dianji.chat.messages import Message
from dianji.core.database import Db
from dianji.memory import indexing, relations, things
from dianji.memory.things import Thing
from dianji.recall.dates import spans
from dianji.recall.query import Hit, Query
from dianji.recall.terms import fold

BRINGING_RELATED = 3  # the best hits
RELATED = 4

_PAST_WORDS = re.compile(
    r"\b(used? to|before|previous(ly)?|former(ly)?|earlier|back (then|when)|in the past|ever"
    r"|originally|(?<=my )(old|last|first|ex))\b"
    r"|以前|之前|从前|曾经?|原来|原先|过去|当时|那时|早先|起初|最早|小时候|上一[份个家任]"
    r"|(?<=[住做干学养待用开])过"
)
_PAST_TENSE = re.compile(r"\b(what|where|who|which|when|why|how)\b.{0,40}\b(did|was|were)\b")


@dataclass(frozen=True)
class FoundThing:
    hit: Hit
    thing: Thing
    text: str
    message: Message | None  # a highlight's


def subject_of(text: str) -> str:
    """Words that ask for the past say when, not what, and no fact holds them."""
    return _PAST_WORDS.sub("", fold(text))


def in_force(db: Db, hits: Sequence[Hit], query: Query, asked_at: datetime) -> list[FoundThing]:
    """What is no longer true comes only when the past is asked about."""
    found = things.by_seq(db, [hit.id for hit in hits])
    with_past = _asks_about_the_past(query, asked_at)
    kept = [
        (hit, found[hit.id])
        for hit in hits
        if hit.id in found and _may_come(found[hit.id], db.now, with_past)
    ]
    return described(db, kept)


def related(db: Db, best: Sequence[FoundThing], known: Collection[int]) -> list[FoundThing]:
    """What the relations of the best hits lead to."""
    hits = {each.thing.seq: each.hit for each in best[:BRINGING_RELATED]}
    led_to: dict[int, Hit] = {}
    for relation in relations.of(db, hits) if hits else ():
        for here, there in (relation.content.about, relation.content.about[::-1]):
            if here in hits and there not in known and relation.tense(db.now) == "present":
                led_to.setdefault(there, replace(hits[here], id=there, why=("relation",)))
    found = things.by_seq(db, led_to).values()
    kept = [(led_to[each.seq], each) for each in found if _may_come(each, db.now, False)]
    return described(db, kept[:RELATED])


def described(db: Db, found: Sequence[tuple[Hit, Thing]]) -> list[FoundThing]:
    kept = indexing.highlighted(db, [thing for _, thing in found])
    return [
        FoundThing(hit, thing, indexing.plain(thing, kept), _message(thing, kept))
        for hit, thing in found
    ]


def _message(thing: Thing, kept: dict[int, Message]) -> Message | None:
    return kept.get(thing.content.about[0]) if thing.kind == "highlight" else None


def _may_come(thing: Thing, now: datetime, with_past: bool) -> bool:
    if thing.place is None or thing.kind == "relation":
        return False
    if thing.kind != "fact" or thing.place == "inbox" or thing.tense(now) != "past":
        return True
    return with_past and thing.valid_at != thing.invalid_at  # or it never was true


def _asks_about_the_past(query: Query, asked_at: datetime) -> bool:
    text, today = fold(query.text), asked_at.astimezone(query.zone).date()
    if _PAST_WORDS.search(text) or _PAST_TENSE.search(text):
        return True
    return any((today - span.last).days > 7 for span in spans(text, today, looking_back=True))
