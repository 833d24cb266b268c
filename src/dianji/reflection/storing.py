"""Turns an answer into things. Writes need the account's lock."""

from collections.abc import Sequence
from dataclasses import replace

from dianji.core.database import Db
from dianji.memory import experiences, facts, relations, things
from dianji.memory.claims import FactClaim
from dianji.memory.keeping import Origin
from dianji.memory.learning import Learner
from dianji.memory.things import Content, Thing
from dianji.memory.tracing import Seen, Words
from dianji.reflection.placing import Claimed, Placed, words_of
from dianji.reflection.showing import Shown

SURE = 0.7  # a relation with less confidence is a candidate
_RETOLD = 0.6  # of a thing's telling words


def store(db: Db, shown: Shown, placed: Placed) -> None:
    companion, said = shown.companion, shown.sitting.shown
    handles, known = dict(placed.handles), list(shown.known)
    for each in sorted(placed.claims, key=lambda each: each.seen.new[-1].position):
        if thing := _learn(db, shown, each):
            handles.setdefault(each.label, thing)
            known.append(thing)
    for fact, words, seen in placed.endings:
        _learner(shown, seen).end(db, things.get(db, fact.seq), words)
    # They may have been accepted, rejected or replaced since.
    standing = {seq: t for seq, t in things.by_seq(db, [t.seq for t in known]).items() if t.place}

    def origin(text: str) -> Origin:
        grounds = [*placed.grounds[text], *_retold(text, known)]
        return Origin("reflection", min(said[-1].at, db.now), [m.seq for m in said], grounds)

    for link in placed.links:
        ends = {handles[end].seq: None for end in link.ends if end in handles}
        if len(ends) == 2 and all(seq in standing for seq in ends):
            one, other = (standing[seq] for seq in ends)
            content = Content(text=link.reason, attribute=link.type, confidence=link.confidence)
            whence = origin(words_of(link))
            whence = whence if link.confidence >= SURE else replace(whence, doubt="unsure")
            relations.write(db, companion, (one, other), content, whence)
    if placed.diary:
        experiences.write_diary(db, companion, placed.diary, said[-1].at, origin(placed.diary))


def _learner(shown: Shown, seen: Seen, lenders: Sequence[int] = ()) -> Learner:
    sources = [*(each.seq for each in seen.new), *lenders]
    return Learner(shown.companion, shown.cast.user_name, "reflection", seen, sources)


def _learn(db: Db, shown: Shown, claimed: Claimed) -> Thing | None:
    learner, claim = _learner(shown, claimed.seen, claimed.lenders), claimed.claim
    replaced = list(things.by_seq(db, [each.seq for each in claimed.replaces]).values())
    if not replaced or not isinstance(claim, FactClaim):
        outcome = learner.learn(db, claim)
        return outcome.thing if outcome else None
    learner, claim = replace(learner, decides=True), _on_the_line_of(replaced[0], claim)
    line = facts.content_of(claim).keys.line
    unmatched = [each for each in replaced if each.content.keys.line != line]
    if any(each.confirmed for each in unmatched):
        learner = replace(learner, doubt="conflict")
    outcome = learner.learn(db, claim)
    if outcome is None:
        return None
    # What waits for review must not end anything before it is accepted.
    learner = replace(
        learner, doubt=outcome.thing.doubt if outcome.thing.place == "inbox" else None
    )
    for each in unmatched:
        if each.seq != outcome.thing.seq:
            learner.end(db, each, claim.value, claim.valid_at)
    return outcome.thing


def _on_the_line_of(old: Thing, claim: FactClaim) -> FactClaim:
    """An unknown word for an attribute that holds one value: then the rules can do the rest."""
    was, new = old.content.keys, facts.content_of(claim).keys
    if was.attribute.single and new.subject == was.subject and not new.attribute.known:
        return replace(claim, attribute=was.attribute.key if was.ends else old.content.attribute)
    return claim


def _retold(text: str, known: Sequence[Thing]) -> list[int]:
    """Even where the sitting has the same words: an erased fact must not live on in the diary."""
    words = Words(text).all
    telling = {each.seq: Words(each.content.text).telling for each in known}
    return [seq for seq, own in telling.items() if own and len(own & words) >= _RETOLD * len(own)]
