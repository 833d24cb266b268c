"""The tools that recall a companion's memory, and propose a fact for it."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from dianji.chat import messages
from dianji.companions.companions import Companion
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.core.schemas import Body, View
from dianji.memory import facts, references, results, things
from dianji.memory.claims import FactClaim
from dianji.memory.keeping import Origin
from dianji.memory.schemas import Sources, Text, Word
from dianji.recall.excerpt import excerpt
from dianji.recall.query import Query
from dianji.tools import guards, sizes
from dianji.tools.caller import Shown
from dianji.tools.reading import Words
from dianji.tools.tool import Answer, Call, Plan

_ITEM_BYTES = 1000
_MOST_SLUGS = 50

Whose = Annotated[str | None, Field(max_length=64, description="A slug. Or else the usual one.")]


class Recalling(Body):
    query: Words
    companion: Whose = None
    limit: int = Field(8, ge=1, le=20, description="At most 20.")


class Proposing(Body):
    subject: Word = Field("user", description="`user`, `companion` or a name.")
    attribute: Word = Field(description="Such as `lives in` or `likes`.")
    value: Text
    companion: Whose = None
    sources: Sources | None = Field(None, description="Ids of the recalled messages that say it.")


class Remembered(View):
    id: str
    kind: str
    role: str | None
    at: datetime
    strong: bool
    text: str


class Recollection(View):
    companion: str
    other_companions: list[str]
    items: list[Remembered]


class Proposed(View):
    companion: str
    status: Literal["candidate", "known"]


def recall(call: Call, wanted: Recalling, companion: Companion) -> Answer:
    """Never from pages, which have a scope of their own."""
    db, account = call.db, call.caller.account
    query = Query(wanted.query, at=to_microseconds(db.now))
    asked = call.recaller.ask(db, account, companion, query)
    said, known = asked.messages(wanted.limit, wait=True), asked.things(wanted.limit)
    items = sizes.fitting(
        Remembered.model_validate(
            dict(each) | {"text": excerpt(each.text, query.text, _ITEM_BYTES)}
        )
        for each in results.fused(db, account, wanted.query, said, known, ())[: wanted.limit]
    )
    ids = {(each.kind, each.id) for each in items}
    known = [each for each in known if (each.thing.kind, each.thing.id) in ids]
    held = [each.message for each in said if ("message", each.message.id) in ids]
    texts = {m.seq: m.text for m in (*held, *(each.message for each in known)) if m}
    shown = Shown(messages=list(texts), things=[each.thing.seq for each in known])

    def is_current(db: Db) -> bool:
        still = {m.seq: m.text for m in messages.by_seq(db, texts).values() if not m.kept_out}
        in_view = [seq for seq, thing in things.by_seq(db, shown.things).items() if thing.place]
        return still == texts and set(in_view) == set(shown.things)

    reached = guards.companions_in_reach(db, call.caller, "memory.read")
    others = [each.slug for each in reached if each.id != companion.id][:_MOST_SLUGS]
    result = Recollection(companion=companion.slug, other_companions=others, items=items)
    return Answer(result, shown, is_current=is_current)


def propose(call: Call, wanted: Proposing, companion: Companion) -> Plan:
    claim = FactClaim(wanted.subject, wanted.attribute, wanted.value)
    references.sources(call.db, companion, wanted.sources)

    def commit(db: Db) -> Answer:
        sources = [each.seq for each in references.sources(db, companion, wanted.sources)]
        _, fact = facts.write(db, companion, claim, Origin("tool", db.now, sources, doubt="unsure"))
        waits = fact.status == "candidate"
        result = Proposed(companion=companion.slug, status="candidate" if waits else "known")
        return Answer(result, Shown(things=[fact.seq]))

    line = f"{claim.subject} · {claim.attribute}: {claim.value}"
    return Plan("fact", companion.name, "", line, commit)
