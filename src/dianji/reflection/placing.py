"""Finds where in a sitting each line of an answer comes from.

A reply's markers rest on the few messages that it answers. A sitting may have hundreds, so each
claim is given only those that it draws on. This is slow, and is done before any lock is taken.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dianji.chat.messages import Message, in_order
from dianji.memory import facts, tracing
from dianji.memory.claims import ExperienceClaim, FactClaim
from dianji.memory.reading.markers import read_remember
from dianji.memory.things import Thing
from dianji.memory.tracing import Seen, Words
from dianji.reflection.answers import MOST_LINES, Answer, Link, Remark
from dianji.reflection.showing import Shown
from dianji.reflection.wording import INSTRUCTIONS, language_of

_MOST_TELLERS = 3


class Claimed(NamedTuple):
    label: str
    claim: FactClaim | ExperienceClaim
    replaces: list[Thing]
    seen: Seen
    lenders: list[int]  # the messages that gave it only its attribute or its cues


class Ended(NamedTuple):
    fact: Thing
    words: str
    seen: Seen


@dataclass(frozen=True)
class Placed:
    handles: dict[str, Thing]
    claims: list[Claimed]
    endings: list[Ended]
    links: list[Link]
    diary: str
    grounds: dict[str, list[int]]  # of the diary entry and each relation, by its words


def words_of(link: Link) -> str:
    return f"{link.type} {link.reason}"


def place(shown: Shown, answer: Answer) -> Placed:
    placer = _Placer(shown)
    claims = [each for remark in answer.remarks for each in placer.claims(remark)]
    endings = [
        Ended(fact, each.words, placer.seen(each.words, fact.content.text))
        for each in answer.endings
        for fact in placer.facts([each.handle])
    ]
    whole = Seen(shown.sitting.shown, things=shown.known)
    grounds = {
        text: tracing.trace(whole, text, "", (), 0).grounds
        for text in (answer.diary, *map(words_of, answer.links))
    }
    return Placed(placer.handles, claims[:MOST_LINES], endings, answer.links, answer.diary, grounds)


class _Placer:
    def __init__(self, shown: Shown) -> None:
        self._shown = shown
        self._said = shown.sitting.shown
        self._words = {each.seq: Words(each.text) for each in self._said}
        self._instructions = INSTRUCTIONS[language_of(self._said)]
        self.handles = {f"K{number}": each for number, each in enumerate(shown.known, 1)}

    def facts(self, handles: Sequence[str]) -> list[Thing]:
        named = (self.handles[each] for each in handles if each in self.handles)
        return [each for each in named if (each.kind, each.status) == ("fact", "active")]

    def claims(self, remark: Remark) -> list[Claimed]:
        zone, found = self._shown.cast.zone, []
        claims = read_remember(remark.body, self._said[-1].at.astimezone(zone))
        for number, claim in enumerate(claims[:MOST_LINES]):
            if isinstance(claim, FactClaim):
                seen = self.seen(claim.value, f"{claim.subject} {claim.attribute}")
            else:
                seen = self.seen(claim.text, "")
            # "Yesterday" counts from its own message: a sitting can pass midnight.
            again = read_remember(remark.body, seen.new[-1].at.astimezone(zone))
            dated = again[number] if len(again) == len(claims) else claim
            replaces, lenders = self.facts(remark.replaces), self._lenders(claim, seen)
            found.append(Claimed(remark.label, dated, replaces, seen, lenders))
        return found

    def _lenders(self, claim: FactClaim | ExperienceClaim, seen: Seen) -> list[int]:
        own = list(claim.cues)
        if isinstance(claim, FactClaim) and not facts.content_of(claim).keys.attribute.known:
            own.append(claim.attribute)
        if not own:
            return []
        # No share of the words is enough, so the trace holds the lenders alone.
        return tracing.trace(Seen(seen.new, self._said), " ".join(own), "", (), math.inf).sources

    def seen(self, text: str, about: str) -> Seen:
        """`about` only tells apart messages that hold as much of `text`."""
        claimed, hint = Words(text), Words(about)
        by_user = [each for each in self._said if each.role == "user"]
        tellers = (
            self._holding(claimed, hint, by_user, _MOST_TELLERS)
            or self._holding(claimed, hint, self._said, 1)
            or self._said[-1:]
        )
        lenders = self._holding(Words(f"{text} {about}"), hint, self._said, len(self._said))
        spent = self._shown.sitting.spent
        return Seen(
            in_order(tellers),
            [*(each for each in in_order(lenders) if each not in tellers), *spent],
            things=self._shown.known,
            instructions=self._instructions,
            spent=frozenset(each.seq for each in spent),
        )

    def _holding(
        self, claimed: Words, hint: Words, among: Sequence[Message], most: int
    ) -> list[Message]:
        """A few messages that between them hold what they can of the words; the earliest first."""
        missing, taken = set(claimed.all), list[Message]()

        def held(message: Message) -> tuple[int, int]:
            words = self._words[message.seq]
            # A value such as "A" or "无" has no terms.
            count = len(missing & words.all) if claimed.all else claimed.folded in words.folded
            return count, len(hint.all & words.all)

        while among and len(taken) < most:
            best = max(among, key=held)
            own = self._words[best.seq].all
            if not held(best)[0] or (taken and not missing & own & claimed.telling):
                break
            taken.append(best)
            missing -= own
        return taken
