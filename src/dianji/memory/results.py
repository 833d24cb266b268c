"""Recall and search as a person reads them: one list, with reasons."""

from collections.abc import Sequence

from dianji.accounts.accounts import Account
from dianji.companions.companions import Companion
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.memory import marks, things
from dianji.memory.finding import FoundThing
from dianji.memory.recalling import Recalled, Recaller
from dianji.memory.schemas import Search
from dianji.memory.things import Thing
from dianji.memory.views import RecalledView
from dianji.notes.searching import Passage
from dianji.recall.query import Query
from dianji.recall.why import explain

_RRF = 60


def fused(
    db: Db,
    account: Account,
    text: str,
    said: Sequence[Recalled],
    known: Sequence[FoundThing],
    written: Sequence[Passage],
) -> list[RecalledView]:
    """By reciprocal rank. A weak thing or page comes after every message, so it displaces none."""
    items = [
        RecalledView(
            **{name: getattr(each.message, name) for name in ("id", "role", "text", "at")},
            kind="message",
            score=1 / (_RRF + rank),
            strong=each.hit.strong,
            why=explain(each.hit, text, each.message.text, account.language),
        )
        for rank, each in enumerate(said, 1)
    ]
    items += [
        RecalledView(
            id=each.thing.id,
            kind=each.thing.kind,
            role=each.message.role if each.message else _whose(each.thing),
            text=each.text + marks.of(each.thing, db.now, account.zone, account.language),
            at=each.thing.at,
            score=1 / (_RRF + rank + (0 if each.hit.strong else len(said))),
            strong=each.hit.strong,
            why=explain(
                each.hit, text, " ".join([each.text, *each.thing.content.cues]), account.language
            ),
        )
        for rank, each in enumerate(known, 1)
    ]
    items += [
        RecalledView(
            id=page.id,
            kind="page",
            role="user",
            text=f"{page.title}\n{passage}".strip(),
            at=page.updated_at,
            score=1 / (_RRF + rank + (0 if hit.strong else len(said))),
            strong=hit.strong,
            why=explain(hit, text, f"{page.title}\n{passage}", account.language),
        )
        for rank, (hit, page, passage) in enumerate(written, 1)
    ]
    return sorted(items, key=lambda each: -each.score)


def _whose(thing: Thing) -> str | None:
    return thing.content.subject if thing.content.subject in ("user", "companion") else None


def searched(
    db: Db, recaller: Recaller, account: Account, companion: Companion, wanted: Search
) -> list[Thing]:
    """Those that hold every word, and then those that recall would find."""
    most = 2 * wanted.limit
    with recaller.indexes.open_things(db, companion) as live:
        holding = live.index.holding(wanted.q, most) or []
    asked = recaller.ask(db, account, companion, Query(wanted.q, at=to_microseconds(db.now)))
    seqs = [*holding, *(hit.id for hit in asked.thing_hits(most) if hit.strong)]
    return [each for each in things.by_seq(db, seqs).values() if each.place][: wanted.limit]
