from fastapi import APIRouter, Response

from dianji.accounts.accounts import Account
from dianji.accounts.gate import Caller
from dianji.chat import messages
from dianji.chat.schemas import MessageId
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.parts import TheDatabase
from dianji.core.schemas import Items
from dianji.memory import experiences, facts, heeding, highlights, presenting, references, relations
from dianji.memory.claims import ExperienceClaim, FactClaim
from dianji.memory.keeping import Origin, Outcome
from dianji.memory.schemas import NewExperience, NewFact, NewHighlight, NewRelation
from dianji.memory.things import Content
from dianji.memory.views import (
    Decided,
    DecidedFact,
    ExperienceView,
    HighlightView,
    RelationView,
    ThingView,
)
from dianji.memory.words import Doubt

router = APIRouter()


@router.post("/facts")
def add_fact(slug: str, body: NewFact, account: Caller, database: TheDatabase) -> DecidedFact:
    """Decides whether it adds, updates or ends a fact, or is known already."""
    claim = FactClaim(**body.model_dump(exclude={"sources"}))
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        decision, fact = facts.write(db, companion, claim, _by_user(db, companion, body.sources))
        return DecidedFact(decision=decision, fact=presenting.view(db, account.language, fact))


@router.post("/experiences", status_code=201, response_model=ExperienceView)
def add_experience(
    slug: str, body: NewExperience, response: Response, account: Caller, database: TheDatabase
) -> ThingView:
    """200 for one that is there already."""
    claim = ExperienceClaim(**body.model_dump(exclude={"sources", "candidate"}))
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        origin = _by_user(db, companion, body.sources, "unsure" if body.candidate else None)
        return _added(db, account, response, experiences.write(db, companion, claim, origin))


@router.post("/highlights", status_code=201, response_model=HighlightView)
def add_highlight(
    slug: str, body: NewHighlight, response: Response, account: Caller, database: TheDatabase
) -> ThingView:
    """200 for a message that is a highlight already."""
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        [message] = references.sources(db, companion, [body.message])
        outcome = highlights.write(db, companion, message, body.note, Origin("user", db.now))
        return _added(db, account, response, outcome)


@router.post("/relations", status_code=201, response_model=RelationView)
def add_relation(
    slug: str, body: NewRelation, response: Response, account: Caller, database: TheDatabase
) -> ThingView:
    """200 for one that is there already."""
    content = Content(
        attribute=body.type,
        text=body.reason,
        confidence=body.confidence,
        since=body.valid_at,
        until=body.invalid_at,
    )
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        ends = references.remembered(db, companion, [body.from_, body.to])
        origin = _by_user(db, companion, body.sources)
        outcome = relations.write(db, companion, (ends[0], ends[-1]), content, origin)
        return _added(db, account, response, outcome)


@router.post("/messages/{id}/remember")
def remember_message(
    slug: str, id: MessageId, account: Caller, database: TheDatabase
) -> Items[Decided]:
    """As facts or an experience if a rule can read it, and otherwise as a note."""
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        outcomes = heeding.remember(db, companion, messages.named(db, companion.id, id))
        items = [
            Decided(decision=decision, thing=presenting.view(db, account.language, thing))
            for decision, thing in outcomes
        ]
    return Items(items=items)


def _by_user(
    db: Db, companion: Companion, sources: list[str] | None, doubt: Doubt | None = None
) -> Origin:
    seqs = [each.seq for each in references.sources(db, companion, sources)]
    return Origin("user", db.now, seqs, doubt=doubt, names_sources=True)


def _added(db: Db, account: Account, response: Response, outcome: Outcome) -> ThingView:
    response.status_code = 200 if outcome.decision == "none" else 201
    return presenting.view(db, account.language, outcome.thing)
