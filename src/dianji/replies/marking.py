"""What a reply's markers do, and how those that survive are shown to the model again."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from functools import cached_property

from sqlalchemy import bindparam, select

from dianji.accounts.accounts import Account
from dianji.chat import messages
from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.memory import highlights, learning, things, tracing
from dianji.memory.claims import TEXT_CHARACTERS, ExperienceClaim, FactClaim
from dianji.memory.keeping import Origin
from dianji.memory.learning import Learner
from dianji.memory.reading.markers import read_remember, write_remember
from dianji.memory.recalling import user_name
from dianji.memory.tables import sources
from dianji.memory.things import Thing
from dianji.memory.tracing import Seen
from dianji.reminders.marking import ReminderMarkers
from dianji.replies.cleaning import Marker
from dianji.replies.wording import Cast

MOST_CLAIMS = 16  # for each bubble

_HANDLE = re.compile(r"\s*#(\d{1,3})\b[\s|｜:：]*")
_MARKED = (
    select(sources.c.message_seq, sources.c.thing_seq)
    .where(sources.c.message_seq.in_(bindparam("seqs")), sources.c.marked)
    .order_by(sources.c.thing_seq)
)


@dataclass(frozen=True)
class Marking:
    """`seen` is still all there: a trash or an erasure of any of it starts the reply over."""

    account: Account
    companion: Companion
    seen: Seen
    shown_reminders: Collection[int] = ()

    @cached_property
    def reminders(self) -> ReminderMarkers:
        return ReminderMarkers(
            self.companion,
            self.seen.new,
            self.shown_reminders,
            lambda text: tracing.lenders(self.seen, text, self.seen.new)[0],
        )

    def apply(self, db: Db, markers: Sequence[Marker], bubble: int) -> None:
        """Call under the account's lock."""
        if not markers or not messages.by_seq(db, [bubble]):
            return
        said_at = self.seen.new[-1].at.astimezone(self.account.zone)
        bodies = [each.body for each in markers if each.name == "remember"]
        claims = [claim for body in bodies for claim in read_remember(body, said_at)]
        learner = Learner(
            self.companion,
            user_name(self.account, self.companion),
            "companion",
            learning.with_spent(db, self.seen),
            [*(each.seq for each in self.seen.new), bubble],
            bubble,
        )
        for claim in claims[:MOST_CLAIMS]:
            learner.learn(db, claim)
        for favourite in [each.body for each in markers if each.name == "fav"][:1]:
            self._keep(db, favourite, bubble)
        for body in (each.body for each in markers if each.name == "remind"):
            self.reminders.apply(db, body, bubble)

    def _keep(self, db: Db, body: str, bubble: int) -> None:
        handle = _HANDLE.match(body)
        named = self.seen.cited([int(handle[1])]) if handle else self.seen.new[-1:]
        note = body[handle.end() if handle else 0 :].strip()
        shown = [each.content.text for each in self.seen.things if each.kind == "highlight"]
        is_copy = note in shown or f"[[fav: {note}]]" in self.seen.instructions
        if named and len(note) <= TEXT_CHARACTERS and not is_copy:
            lent_by, grounds = tracing.lenders(self.seen, note, named)
            origin = Origin("companion", db.now, [bubble, *lent_by], grounds, bubble)
            highlights.write(db, self.companion, named[0], note, origin)


def surviving(db: Db, bubbles: Collection[int]) -> dict[int, list[Thing]]:
    """For each bubble, what its markers wrote that still stands."""
    pairs = db.execute(_MARKED, {"seqs": list(bubbles)}).all() if bubbles else []
    found = things.by_seq(db, [seq for _, seq in pairs])
    by_bubble = defaultdict(list)
    for bubble, seq in pairs:
        thing = found.get(seq)
        if thing and thing.status in ("active", "candidate") and not thing.hidden:
            by_bubble[bubble].append(thing)
    return by_bubble


def written(message: Message, marked: Sequence[Thing], cast: Cast) -> str:
    """A model that saw none of its markers would stop writing them."""
    text = f"[[sticker: {message.text}]]" if message.kind == "sticker" else message.text
    return " ".join([text, *(_marker(each, cast.now.tzinfo or UTC) for each in marked)])


def _marker(thing: Thing, zone: tzinfo) -> str:
    said = thing.content
    if thing.kind == "highlight":
        return f"[[fav: {said.text}]]"
    claim: FactClaim | ExperienceClaim
    if thing.kind == "fact":
        claim = FactClaim(said.subject, said.attribute, said.text, said.ends)
    else:
        claim = ExperienceClaim(said.text, said.certainty)
    claim = replace(
        claim,
        valid_at=said.since,
        invalid_at=said.until,
        importance=said.importance,
        cues=said.cues,
        unsure=thing.status == "candidate",
    )
    return f"[[remember: {write_remember(claim, zone)}]]"
