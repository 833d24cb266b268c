"""Takes in what a model claims, as far as it can be trusted. Writes need the account's lock."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from sqlalchemy import bindparam, select

from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.memory import bearing, experiences, facts, keeping, lines, things, tracing
from dianji.memory.claims import ExperienceClaim, FactClaim
from dianji.memory.keeping import Origin, Outcome
from dianji.memory.tables import spent
from dianji.memory.things import Thing
from dianji.memory.tracing import Seen, Trace, Words
from dianji.memory.words import Author, Doubt
from dianji.recall.terms import fold
from dianji.recall.topics import topics

C = TypeVar("C", FactClaim, ExperienceClaim)

# The share of a claim's words that the user must have said. An experience is retold more freely.
_OF_A_VALUE, _OF_AN_EXPERIENCE = 0.6, 0.3
_SAME_EXPERIENCE = 0.6

_SPENT = select(spent.c.message_seq).where(spent.c.message_seq.in_(bindparam("seqs")))


def spent_among(db: Db, seqs: Collection[int]) -> frozenset[int]:
    return frozenset(db.scalars(_SPENT, {"seqs": list(seqs)}))


def with_spent(db: Db, seen: Seen) -> Seen:
    seqs = [each.seq for each in (*seen.new, *seen.recent, *seen.recalled)]
    return replace(seen, spent=spent_among(db, seqs))


@dataclass(frozen=True)
class Learner:
    companion: Companion
    user_name: str
    author: Author
    seen: Seen
    # Sources of every claim: for a marker, the messages being answered and its own bubble.
    sources: Sequence[int] = ()
    bubble: int | None = None
    doubt: Doubt | None = None  # of every claim
    decides: bool = False  # it was shown the old fact, and says that this replaces it

    def learn(self, db: Db, claim: FactClaim | ExperienceClaim) -> Outcome | None:
        """None for a claim that is dropped."""
        if isinstance(claim, FactClaim):
            return self._fact(db, replace(claim, subject=self._subject(claim.subject)))
        return self._experience(db, claim)

    def end(self, db: Db, fact: Thing, words: str, at: datetime | None = None) -> Outcome | None:
        """`words` are the user's, and end a fact that they need not name."""
        said = fact.content
        claim = FactClaim(said.subject, said.attribute, said.text, ended=True, invalid_at=at)
        traced = tracing.trace(self.seen, words, "", (), _OF_A_VALUE)
        content = facts.content_of(claim)
        alike = [f for f in lines.of(db, self.companion, content) if facts.says(f, content)]
        if said.ends or self._was_refused(db, alike, traced):
            return None
        origin = self._origin(db, traced._replace(grounds=[fact.seq]), unsure=False)
        return facts.write(db, self.companion, claim, origin)

    def _fact(self, db: Db, claim: FactClaim) -> Outcome | None:
        content = facts.content_of(claim)
        subject = "" if content.subject in lines.SPEAKERS else content.subject
        about = subject if content.keys.attribute.known else f"{subject} {content.attribute}"
        traced = tracing.trace(self.seen, claim.value, about, claim.cites, _OF_A_VALUE)
        new = self.seen.by_user(self.seen.new)
        is_stated = bearing.state([each.text for each in new], content, self.seen.new[-1].at)
        if is_stated or (content.ends and bearing.tell_of_its_end([m.text for m in new], content)):
            traced = traced._replace(said_by_user=traced.said_by_user or new, is_copy=False)
            is_sure = True
        else:
            is_sure = not (content.ends and content.until is None) and not traced.is_copy
        if traced.is_copy and not content.ends:
            return None
        alike = [f for f in lines.of(db, self.companion, content) if facts.says(f, content)]
        if self._was_refused(db, alike, traced):
            return None
        texts = [each.text for each in traced.said_by_user]
        is_denied = not content.ends and bearing.deny(texts, content)
        origin = self._origin(db, traced, unsure=claim.unsure or is_denied or not is_sure)
        is_mild = content.ends or content.until or not content.keys.attribute.single
        if not (self.decides or is_mild or is_stated or bearing.tell_of_a_change(texts)):
            origin = replace(origin, may_replace=False)
        return facts.write(db, self.companion, self._with_own_cues(claim, traced), origin)

    def _with_own_cues(self, claim: C, traced: Trace) -> C:
        """A name taken from elsewhere would outlive an erasure there. "Seafood" tells nothing."""
        seen: Seen = self.seen
        own = [*seen.new, *(each for each in seen.recent if each.seq in traced.sources)]
        cues = [c for c in claim.cues if topics(fold(c)) or not any(tracing.lenders(seen, c, own))]
        return replace(claim, cues=tuple(cues))

    def _experience(self, db: Db, claim: ExperienceClaim) -> Outcome | None:
        traced = tracing.trace(self.seen, claim.text, "", claim.cites, _OF_AN_EXPERIENCE)
        if traced.is_copy:
            return None
        words = Words(claim.text)
        told = things.on_messages(db, [each.seq for each in traced.said_by_user or self.seen.new])
        retold = [
            each
            for each in things.by_seq(db, told).values()
            if (each.kind, each.chosen) == ("experience", True)
            and words.share_in([Words(each.content.text)]) >= _SAME_EXPERIENCE
        ]
        if known := next((each for each in retold if each.place), None):
            return Outcome("none", known)
        alike = keeping.alike(db, self.companion, "experience", experiences.content_of(claim))
        if self._was_refused(db, [*retold, *alike], traced):
            return None
        origin = self._origin(db, traced, unsure=claim.unsure)
        return experiences.write(db, self.companion, self._with_own_cues(claim, traced), origin)

    def _origin(self, db: Db, traced: Trace, *, unsure: bool) -> Origin:
        doubt: Doubt | None = self.doubt if traced.said_by_user else "companion_said"
        said_at = max(each.at for each in traced.said_by_user or self.seen.new)
        sources = [*self.sources, *traced.sources] or [each.seq for each in self.seen.new]
        return Origin(
            self.author,
            min(said_at, db.now),
            sources,
            traced.grounds,
            self.bubble,
            "unsure" if unsure else doubt,
        )

    def _was_refused(self, db: Db, alike: Sequence[Thing], traced: Trace) -> bool:
        """What was rejected or trashed comes back only when the user says it anew."""
        refused = [each.seq for each in alike if each.status == "rejected" or each.hidden]
        if not refused:
            return False
        old = set().union(*things.sources_of(db, refused).values())
        return all(each.seq in old for each in traced.said_by_user)

    def _subject(self, name: str) -> str:
        speakers = {fold(self.companion.name): "companion", fold(self.user_name): "user"}
        return speakers.get(fold(name), name)
