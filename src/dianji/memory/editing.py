"""What the user does to a stored thing: edit, pin, review, undo. Writes need the account's lock."""

from sqlalchemy import select, update

from dianji.companions.companions import Companion
from dianji.core import events
from dianji.core.database import Db
from dianji.core.errors import Conflict, Invalid, NotFound
from dianji.memory import core_memory, facts, keeping, lines, references, things
from dianji.memory.keeping import State
from dianji.memory.schemas import Review, ThingChange
from dianji.memory.tables import changes
from dianji.memory.things import Content, Thing
from dianji.memory.words import Action, Kind

_TIMES = {"valid_at": "since", "invalid_at": "until"}
_WEIGHT = {"importance": "importance", "cues": "cues"}
# For each kind: the fields that a caller may change, and their names in `Content`.
_FIELDS: dict[Kind, dict[str, str]] = {
    "fact": {"subject": "subject", "attribute": "attribute", "value": "text", **_TIMES, **_WEIGHT},
    "experience": {"text": "text", "certainty": "certainty", **_TIMES, **_WEIGHT},
    "highlight": {"note": "text"},
    "relation": {"type": "attribute", "reason": "text", "confidence": "confidence", **_TIMES},
    "diary": {"text": "text"},
}


def edit(db: Db, companion: Companion, thing: Thing, wanted: ThingChange) -> Thing:
    """The old wording stays as a version. Editing a candidate accepts it."""
    given = {
        name: value
        for name, value in wanted.model_dump(exclude_unset=True).items()
        if value is not None or name in _TIMES
    }
    pinned = given.pop("pinned", None) if thing.kind == "fact" else None
    if foreign := sorted(set(given) - set(_FIELDS[thing.kind])):
        raise Invalid("invalid", f"{', '.join(foreign)}: not a field of this {thing.kind}")
    if thing.hidden:
        raise Conflict("in_trash", "This is in the trash. Restore it first.")
    content = _changed(thing, {_FIELDS[thing.kind][name]: value for name, value in given.items()})
    if "invalid_at" in given and thing.cut_at:
        thing = _with_cut_as_words(db, thing)
    if "invalid_at" not in given and thing.kind == "fact":
        content = _still_ended(db, companion, thing, content)
    if content != thing.content:
        version = keeping.add_version(db, thing.seq, "user", content)
        thing = _activate(db, companion, thing, "edit", version, content)
    elif given and thing.status == "candidate":
        thing = _activate(db, companion, thing, "accept", thing.version, content)
    if pinned is not None:
        _pin(db, companion, thing, pinned)
    return things.get(db, thing.seq)


def _changed(thing: Thing, fields: dict[str, object]) -> Content:
    old = thing.content
    # An experience that moves takes its end along, and gains a certainty with its first date.
    if thing.kind == "experience" and fields.get("since", old.since) != old.since:
        certainty = "day" if old.certainty == "unknown" else old.certainty
        fields = {"until": None, "certainty": certainty} | fields
    new = old.but(**fields)
    if new.since and new.until and new.until < new.since:
        raise Invalid("invalid", "invalid_at must not lie before valid_at")
    if thing.kind == "fact" and new.since is None and "until" in fields:
        # Ended before it was told: only its end is known.
        return new.but(ends=new.until is not None and new.until < thing.said_at)
    if new.since is None:
        return new.but(certainty="unknown")
    return new.but(ends=False) if new.until else new


def _with_cut_as_words(db: Db, fact: Thing) -> Thing:
    """An end that an erased fact left becomes a wording, so that an undo can bring it back."""
    content = fact.content.but(until=fact.invalid_at)
    version = keeping.add_version(db, fact.seq, fact.author, content)
    keeping.mark(db, fact, cut_at=None, version=version)
    return things.get(db, fact.seq)


def _still_ended(db: Db, companion: Companion, fact: Thing, new: Content) -> Content:
    """Mending a word must not free a fact from the "no longer" that named the old one."""
    old, end = fact.content.keys, fact.invalid_at
    if end is None or new.until or (new.keys.line, new.keys.value) == (old.line, old.value):
        return new
    is_replaced = any(f.valid_at == end and f.seq != fact.seq for f in lines.of(db, companion, new))
    return new if is_replaced else new.but(until=max(end, new.since or end))


def _activate(
    db: Db, companion: Companion, thing: Thing, action: Action, version: int, content: Content
) -> Thing:
    effect = None
    if thing.kind == "fact" and thing.status != "active":
        effect = facts.effect_of(db, companion, thing._replace(content=content))
    thing = keeping.change(db, companion, thing, action, State("active", version, confirmed=True))
    if effect:
        facts.resume(db, companion, thing, effect)
    return thing


def _pin(db: Db, companion: Companion, fact: Thing, pinned: bool) -> None:
    others = [f for f in core_memory.best(db, companion.id) if f.pinned and f.seq != fact.seq]
    if pinned and core_memory.tokens([*others, fact]) > core_memory.CAP:
        detail = f"Core memory holds {core_memory.CAP} tokens. Unpin or shorten a fact first."
        raise Conflict("core_full", detail)
    keeping.mark(db, fact, pinned=pinned)
    core_memory.rewrite(db, companion.id)
    events.publish(db, companion.account_id, "memory", companion.id)


def review(db: Db, companion: Companion, wanted: Review) -> None:
    """One that has been decided already, on another device perhaps, is left as it is."""
    if set(wanted.accept) & set(wanted.reject):
        raise Invalid("invalid", "A candidate cannot be both accepted and rejected.")
    for thing in references.remembered(db, companion, [*wanted.accept, *wanted.reject]):
        if thing.status == "candidate" and thing.id in wanted.accept:
            _activate(db, companion, thing, "accept", thing.version, thing.content)
        elif thing.status == "candidate":
            keeping.change(db, companion, thing, "reject", State("rejected", thing.version, False))


def roll(db: Db, companion: Companion, change_id: int, *, back: bool) -> None:
    """Undo a change, or make an undone one again."""
    this = (changes.c.id == change_id, changes.c.companion_id == companion.id)
    change = db.execute(select(changes).where(*this)).first()
    if change is None:
        raise NotFound("change_not_found", f"There is no change with the id {change_id}.")
    if change.undone == back:
        return
    thing, before, after = things.get(db, change.thing_seq), change.before, change.after
    now, wanted = (State(*after), State(*before)) if back else (State(*before), State(*after))
    if (thing.status, thing.version) != (now.status, now.version):
        raise Conflict("changed_since", "This has been changed since. Undo the later change first.")
    db.execute(update(changes).where(*this).values(undone=back))
    keeping.put(db, companion, thing, wanted)
