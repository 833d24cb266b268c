"""What one call is shown: the shares of its budget, and the known things that bear on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from dianji.accounts.accounts import Account
from dianji.chat import messages
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.core.tokens import tokens
from dianji.core.words import SITTING_GAP
from dianji.memory import core_memory, things
from dianji.memory.learning import spent_among
from dianji.memory.recalling import Recaller, user_name
from dianji.memory.things import Thing
from dianji.providers.prompts import Prompt
from dianji.recall.query import Query
from dianji.reflection.sittings import Sitting
from dianji.reflection.wording import CUT, INSTRUCTIONS, Cast
from dianji.replies.budget import shorten

FRAME_TOKENS = 30  # the tags and the dates

# However much a model can read, it overlooks more the more it is given.
_MOST_TOKENS = 10_000
_PERSONA_TOKENS, _KNOWN_TOKENS, _LEAST_CHAT_TOKENS = 200, 900, 200
_QUERIES, _HITS = 6, 20


@dataclass(frozen=True)
class Frame:
    """What is the same for every sitting."""

    cast: Cast
    for_known: int  # tokens
    for_chat: int

    @classmethod
    def of(cls, account: Account, companion: Companion, budget: int, halvings: int = 0) -> "Frame":
        budget = min(budget, _MOST_TOKENS)
        persona = companion.macros(companion.persona).strip()
        persona = shorten(persona, min(_PERSONA_TOKENS, budget // 12), CUT)
        cast = Cast(companion.name, persona, user_name(account, companion), account.zone)
        fixed = max(tokens(cast.system(language)) for language in INSTRUCTIONS) + FRAME_TOKENS
        room = max(budget - fixed, 0) >> halvings
        for_known = min(_KNOWN_TOKENS, room // 4)
        return cls(cast, for_known, max(room - for_known, _LEAST_CHAT_TOKENS))


@dataclass(frozen=True)
class Shown:
    companion: Companion
    cast: Cast
    sitting: Sitting
    known: Sequence[Thing]  # a handle is a place in this list, from 1

    @property
    def prompt(self) -> Prompt:
        return self.cast.prompt(self.sitting.shown, self.known)

    def is_still_there(self, db: Db) -> bool:
        """False once any of it has been trashed, erased, edited or kept out."""
        seqs = [each.seq for each in self.sitting.messages]
        known = things.by_seq(db, [each.seq for each in self.known]).values()
        now = {(m.seq, m.edition) for m in messages.by_seq(db, seqs).values() if not m.kept_out}
        return (
            now == {(each.seq, each.edition) for each in self.sitting.messages}
            and not spent_among(db, [each.seq for each in self.sitting.shown])
            and sum(each.chosen and not each.hidden for each in known) == len(self.known)
            # An edit erases the persona that it replaces.
            and companions.get(db, self.companion.id) == self.companion
        )


def gather(
    db: Db, recaller: Recaller, account: Account, companion: Companion, frame: Frame, it: Sitting
) -> Shown:
    # What its markers wrote, so that it is not written again; then what recall finds; and last
    # the most important facts, which a change in other words or another language may concern.
    own = sorted(things.on_messages(db, [each.seq for each in it.shown]))
    hits = [
        [hit.id for hit in recaller.ask(db, account, companion, query).thing_hits(_HITS)]
        for query in _queries(it)
    ]
    core = [each.seq for each in core_memory.best(db, companion.id)]
    wanted = [*own, *filter(None, chain(*zip_longest(*hits, core)))]
    known, room = list[Thing](), frame.for_known
    for thing in things.by_seq(db, dict.fromkeys(wanted)).values():
        cost = tokens(frame.cast.known(len(known) + 1, thing))
        if cost <= room and _was_known(thing, it):
            known.append(thing)
            room -= cost
    return Shown(companion, frame.cast, it, known)


def _queries(sitting: Sitting) -> list[Query]:
    said = [each.text for each in sitting.shown if each.role == "user"]
    size, at = -(-len(said) // _QUERIES), to_microseconds(sitting.shown[-1].at)
    return [Query("\n".join(said[n : n + size]), at=at) for n in range(0, len(said), size)]


def _was_known(thing: Thing, sitting: Sitting) -> bool:
    """At the time of the sitting: an old one must neither end nor foretell what came later."""
    if thing.kind not in ("fact", "experience") or thing.place is None:
        return False
    start, end = sitting.shown[0].at, sitting.shown[-1].at + SITTING_GAP
    was_over = thing.kind == "fact" and thing.tense(start) == "past" and thing.said_at < start
    return min(thing.at, thing.said_at) <= end and not was_over
