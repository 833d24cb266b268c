"""Tells another chat with the same words in the same minute from a chat that is here already.

An id made from content has no speaker in it, so that a renamed contact's chat is known again. A
message therefore notes its conversation's cast. When one with another cast has a line's id, the
lines around it decide: the same chat agrees line after line, and another only here and there.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import cycle

from sqlalchemy import bindparam, select

from dianji.chat import hiding
from dianji.chat.messages import OWN
from dianji.chat.tables import messages
from dianji.companions.companions import Companion
from dianji.core.clock import from_microseconds
from dianji.core.database import Db
from dianji.transfer.history.ids import derived, hashed
from dianji.transfer.history.survey import Spooled, Survey
from dianji.transfer.importer import Order
from dianji.transfer.pacing import Pace

_LONG_RUN = 4  # of known lines in a row
_OPENING_RUN = 2  # will do at the start, where a later export overlaps an earlier one
_ZONES_APART = timedelta(days=2)
_CAST = 8  # the last characters of a message's `conversation`

_CONVERSATIONS = select(messages.c.id, messages.c.conversation).where(
    OWN, hiding.SHOWN, messages.c.id.in_(bindparam("ids"))
)


@dataclass
class _Overlap:
    """Of one conversation with what is here."""

    lines: int = 0
    run: int = 0
    known: int = 0
    in_runs: int = 0

    def note(self, *, is_known: bool) -> None:
        self.lines += 1
        self.known += is_known
        self.run = self.run + 1 if is_known else 0
        enough = _OPENING_RUN if self.run == self.lines else _LONG_RUN
        if self.run >= enough:
            self.in_runs += enough if self.run == enough else 1

    @property
    def is_by_chance(self) -> bool:
        return self.known < self.lines and 2 * self.in_runs < self.known


class Coincidences:
    def __init__(self, survey: Survey, salts: Sequence[bytes]) -> None:
        self._threads = survey.threads
        self._salts = salts
        self._casts: list[str] = []
        self._marks: list[list[str]] = []
        for thread in survey.threads:
            keys = [survey.speakers[each].key for each in thread.said]  # as they first spoke
            # An earlier export may have ended before the others spoke.
            counts = (len(keys), *range(1, min(len(keys), _LONG_RUN)))
            casts = ["\n".join(sorted(keys[:count])) for count in counts]
            self._casts.append(casts[0])
            self._marks.append([hashed(salt, cast)[:_CAST] for cast in casts for salt in salts])
        self._overlaps = defaultdict[int, _Overlap](_Overlap)

    def conversation(self, place: int) -> str | None:
        """What its messages are stored with."""
        thread = self._threads[place]
        return (thread.id or "") + self._marks[place][0] if thread.is_by_content else thread.id

    def study(self, order: Order, companion: Companion, shares: Iterable[list[Spooled]]) -> None:
        database = order.database
        with database.read() as db:
            if not self._may_overlap(db, companion):
                return
        pace = Pace(database)
        for share in shares:
            order.progress("comparing", 0)  # where it can be cancelled
            lines = [each for each in share if self._threads[each.conversation].is_by_content]
            with database.read() as db:
                pace.give_way(db)
                known = known_ids(db, companion, lines)
            for each in lines:
                self._overlaps[each.conversation].note(is_known=not known.isdisjoint(each.ids))

    @property
    def are_possible(self) -> bool:
        return any(each.known for each in self._overlaps.values())

    def told_apart(self, db: Db, companion: Companion, share: list[Spooled]) -> list[Spooled]:
        """Where another chat has a line's id, the line gets one of its own."""
        overlaps = self._overlaps
        doubtful = [each for each in share if overlaps[each.conversation].is_by_chance]
        asked = {"companion": companion.id, "ids": [id for each in doubtful for id in each.ids]}
        holders = {id: held or "" for id, held in db.execute(_CONVERSATIONS, asked)}
        return [
            self._with_own_ids(each, holders) if overlaps[each.conversation].known else each
            for each in share
        ]

    def _with_own_ids(self, line: Spooled, holders: dict[str, str]) -> Spooled:
        cast, marks = self._casts[line.conversation], self._marks[line.conversation]
        own = [derived(id, salt, cast) for id, salt in zip(line.ids, cycle(self._salts))]
        # What was erased has no holder, and so stays erased whichever chat it was from.
        held = [holders[id][-_CAST:] for id in line.ids if id in holders]
        is_anothers = held and all(each and each not in marks for each in held)
        return line._replace(ids=own if is_anothers else line.ids + own)

    def _may_overlap(self, db: Db, companion: Companion) -> bool:
        threads = [each for each in self._threads if each.is_by_content and each.said]
        if not threads:
            return False
        first = from_microseconds(min(each.first_at for each in threads)) - _ZONES_APART
        last = from_microseconds(max(each.last_at for each in threads)) + _ZONES_APART
        imported = (OWN, messages.c.at.between(first, last), messages.c.conversation.is_not(None))
        found = select(messages.c.seq).where(*imported).limit(1)
        return db.execute(found, {"companion": companion.id}).first() is not None


def held(db: Db, companion: Companion, survey: Survey, lines: Sequence[Spooled]) -> int:
    """How many of the lines it has, but for those that it has by chance."""
    known, overlaps = known_ids(db, companion, lines), defaultdict[int, _Overlap](_Overlap)
    for each in lines:
        overlaps[each.conversation].note(is_known=not known.isdisjoint(each.ids))
    return sum(
        overlap.known
        for place, overlap in overlaps.items()
        if not (survey.threads[place].is_by_content and overlap.is_by_chance)
    )


def known_ids(db: Db, companion: Companion, lines: Iterable[Spooled]) -> set[str]:
    ids = [id for each in lines for id in each.ids]
    return hiding.known_ids(db, companion.id, ids, hidden_too=False)
