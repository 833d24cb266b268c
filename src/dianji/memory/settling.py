"""Works out again where things are listed and when they hold. Writes need the account's lock."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from sqlalchemy import bindparam, or_, select, update

from dianji.chat.tables import messages
from dianji.companions.companions import Companion
from dianji.core import events
from dianji.core.database import Db
from dianji.memory import lines, things, time_line
from dianji.memory.tables import grounds, sources
from dianji.memory.tables import things as rows
from dianji.memory.things import Place, Thing
from dianji.memory.time_line import Span

_SETTLED = ("hidden", "chosen", "place", "at", "valid_at", "invalid_at", "expired_at")
_SAVE = update(rows).where(rows.c.seq == bindparam("thing"))
_RESTING = select(grounds.c.thing_seq).where(grounds.c.ground_seq.in_(bindparam("seqs")))
_GROUNDS = select(grounds).where(grounds.c.thing_seq.in_(bindparam("seqs")))
_IS_HIDDEN = or_(messages.c.trashed_at.is_not(None), messages.c.kept_out)
_OUT_OF_VIEW = (
    select(sources.c.thing_seq, _IS_HIDDEN.label("hidden"), messages.c.chosen)
    .join(messages)
    .where(
        sources.c.thing_seq.in_(bindparam("seqs")),
        or_(_IS_HIDDEN, ~messages.c.chosen),
    )
)


def with_dependants(db: Db, seqs: Iterable[int]) -> set[int]:
    """These things, and all that rest on them."""
    found, new = set[int](), set(seqs)
    while new:
        found |= new
        new = set(db.scalars(_RESTING, {"seqs": list(new)})) - found
    return found


def after_messages(db: Db, companion: Companion, message_seqs: Collection[int]) -> None:
    """Call when messages have gone out of view, or come back."""
    if seqs := things.on_messages(db, message_seqs):
        settle(db, companion, seqs)


def settle(
    db: Db, companion: Companion, seqs: Iterable[int], *, left_lines: Iterable[str] = ()
) -> None:
    """`left_lines` are time lines that have lost a fact."""
    stored = things.by_seq(db, sorted(with_dependants(db, seqs)))
    settled = _with_visibility(db, stored)
    for line in lines.read(db, companion, [*left_lines, *_lines_of(stored)]).values():
        stored |= {each.seq: each for each in line}
        settled |= _laid_out([settled.get(each.seq, each) for each in line], db.now)
    _save(db, companion, stored, settled)


def settle_but_for_lines(db: Db, companion: Companion, seqs: Collection[int]) -> list[str]:
    """For many new things in a row. Answers the time lines to `settle` once all are there."""
    stored = things.by_seq(db, sorted(seqs))
    _save(db, companion, stored, _with_visibility(db, stored))
    return _lines_of(stored)


def _lines_of(some: dict[int, Thing]) -> list[str]:
    return [each.content.keys.line for each in some.values() if each.kind == "fact"]


def _save(
    db: Db, companion: Companion, stored: dict[int, Thing], settled: dict[int, Thing]
) -> None:
    changed = [
        {"thing": seq} | {name: getattr(each, name) for name in _SETTLED}
        for seq, each in settled.items()
        if each != stored[seq]
    ]
    if changed:
        db.execute(_SAVE, changed)
    events.publish(db, companion.account_id, "memory", companion.id)


def _with_visibility(db: Db, stored: dict[int, Thing]) -> dict[int, Thing]:
    given = {"seqs": list(stored)}
    out_of_view = db.execute(_OUT_OF_VIEW, given).all()
    hidden = {row.thing_seq for row in out_of_view if row.hidden}
    unchosen = {row.thing_seq for row in out_of_view if not row.chosen}
    rests_on: dict[int, list[int]] = {seq: [] for seq in stored}
    for seq, ground in db.execute(_GROUNDS, given):
        rests_on[seq].append(ground)
    known = things.by_seq(db, set().union(*rests_on.values()) - set(stored))
    for seq, thing in stored.items():  # oldest first, so each comes after its grounds
        under = [known[ground] for ground in rests_on[seq]]
        known[seq] = thing = thing._replace(
            hidden=bool(thing.trashed_at) or seq in hidden or any(g.hidden for g in under),
            chosen=seq not in unchosen and all(g.chosen for g in under),
        )
        if thing.kind != "fact":
            span = Span(thing.content.since, thing.content.until)
            ends = [known[end] for end in thing.content.about if thing.kind == "relation"]
            known[seq] = _placed(thing, span, _place(thing, ends), db.now)
    return {seq: known[seq] for seq in stored}


def _laid_out(line: Sequence[Thing], now: datetime) -> dict[int, Thing]:
    spans = time_line.lay_out(lines.statements(line))
    placed = {}
    for fact in line:
        said, place = lines.statement(fact), _place(fact)
        as_said = Span(None, said.end) if said.ends else Span(said.start, said.until)
        if place == "memory" and fact.seq not in spans:
            place = None
        placed[fact.seq] = _placed(fact, spans.get(fact.seq, as_said), place, now)
    return placed


def _place(thing: Thing, ends: Sequence[Thing] = ()) -> Place | None:
    statuses = {each.status for each in (thing, *ends)}
    if thing.hidden or not thing.chosen or statuses & {"rejected", "replaced"}:
        return None
    if thing.status == "candidate":
        return "inbox"
    return "memory" if statuses == {"active"} else None


def _placed(thing: Thing, span: Span, place: Place | None, now: datetime) -> Thing:
    is_dropped = thing.status in ("rejected", "replaced") or not thing.chosen
    # A fact that is known to end is no longer believed as it was first written.
    has_ended = thing.kind == "fact" and span.invalid_at is not None
    expired_at = thing.expired_at if thing.hidden else None
    if is_dropped or has_ended:
        expired_at = thing.expired_at or now
    at = span.valid_at or span.invalid_at or thing.said_at
    return thing._replace(place=place, at=at, expired_at=expired_at, **span._asdict())
