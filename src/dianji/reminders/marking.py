"""What a `remind` marker does. Writes need the account's lock."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.recall.cues import subject_terms
from dianji.recall.terms import fold, terms
from dianji.reminders import heeding, keeping, reminders
from dianji.reminders.keeping import Origin
from dianji.reminders.reading import corrections
from dianji.reminders.reading.markers import Marked, read_remind
from dianji.reminders.reminders import Reminder
from dianji.reminders.schedules import Timing
from dianji.reminders.tables import reminders as rows

MOST = 8  # for each reply
_SAME_TIME = timedelta(minutes=5)
_NEAR = timedelta(hours=1)
_HALF_A_DAY = timedelta(hours=12)
_ALIKE = 0.5
_READ_CHARACTERS = 2000


@dataclass
class ReminderMarkers:
    """The markers of one version of a reply."""

    companion: Companion
    answered: Sequence[Message]
    shown: Collection[int]  # the reminders that its prompt held
    lenders: Callable[[str], Collection[int]]  # the other messages that a text has its words from
    _refusal: str | None = None
    _count: int = 0
    _paired: set[int] = field(default_factory=set)

    def apply(self, db: Db, body: str, bubble: int) -> None:
        self._count += 1
        if self._count > MOST:
            return
        marked = read_remind(body, self._said_at)
        try:
            if marked.handle is None and not marked.cancels:
                self._set(db, marked, bubble)
            else:
                self._change(db, marked, bubble)
        except Invalid as refused:
            self._refusal = refused.code

    def unmet(self, db: Db) -> str | None:
        """The code of why a reminder that was asked for, or promised, has not been stored."""
        if self._refusal or not any(heeding.asked_for(self.companion, m) for m in self.answered):
            return self._refusal
        is_full = reminders.count_open(db, self.companion.account_id) >= keeping.MOST_OPEN
        is_met = not is_full or reminders.on_messages(db, [each.seq for each in self.answered])
        return None if is_met else "too_many_reminders"

    @property
    def _said_at(self) -> datetime:
        return self.answered[-1].at.astimezone(ZoneInfo(self.companion.time_zone))

    def _origin(self, bubble: int, text: str = "") -> Origin:
        return Origin([*(each.seq for each in self.answered), *self.lenders(text)], bubble)

    def _set(self, db: Db, marked: Marked, bubble: int) -> None:
        timings = marked.timings(self._said_at)
        if not (marked.text and timings):
            raise Invalid("unreadable", "The marker names no time, or no words.")
        for timing in timings:
            if self._is_set(db, marked.text, timing):
                continue
            alike = [each for each in self._in_prompt(db) if _alike(each.text, marked.text)]
            waiting = [each for each in alike if each.state == "waiting"]
            if len(waiting) == 1 and corrections.hints_at_a_change(self.answered[-1].typed):
                self._move(db, waiting[0], marked, bubble)
            elif timing.at >= db.now - keeping.SLACK or not alike:  # or it copies an old marker
                origin = self._origin(bubble, marked.text)
                made = keeping.create(db, self.companion, marked.text, timing, origin)
                self._paired.add(made.seq)

    def _is_set(self, db: Db, text: str, timing: Timing) -> bool:
        """By the rule, for the messages being answered, or at some earlier turn."""
        is_asked = _alike(text, " ".join(each.text[:_READ_CHARACTERS] for each in self.answered))
        fresh = reminders.on_messages(db, [each.seq for each in self.answered])
        fresh = [each for each in fresh if each.state != "undone" and each.seq not in self._paired]
        for each in sorted(fresh, key=lambda each: abs(each.timing.at - timing.at)):
            off = abs(each.timing.at - timing.at)
            # Other words that the user did say are another reminder, however near in time.
            is_near = off <= _SAME_TIME or (not is_asked and (off <= _NEAR or off == _HALF_A_DAY))
            if is_near or _alike(each.text, text) or not each.text:
                self._paired.add(each.seq)
                return True
        own = rows.c.companion_id == self.companion.id
        ahead = rows.c.state.in_(("waiting", "paused", "cancelled")) & (rows.c.at > db.now)
        for each in reminders.where(db, own, rows.c.seq.in_(self.shown) | ahead):
            if each.state == "undone" or not _same_time(each.timing, timing):
                continue
            # The request for one that was cancelled may still be in the window.
            if not is_asked if each.state == "cancelled" else _alike(each.text, text):
                return True
        return False

    def _in_prompt(self, db: Db) -> list[Reminder]:
        found = reminders.by_seq(db, self.shown)
        return [each for each in found if each.stands and each.seq not in self._paired]

    def _change(self, db: Db, marked: Marked, bubble: int) -> None:
        known = self._in_prompt(db)
        if marked.handle is not None:
            known = [each for each in known if each.seq == marked.handle]
        else:
            waiting = [each for each in known if each.state == "waiting"]
            known = [each for each in waiting if not marked.text or _alike(each.text, marked.text)]
        if len(known) != 1:
            if marked.handle not in self.shown and not marked.cancels:
                self._set(db, marked, bubble)  # with a handle that it made up
        elif not marked.cancels:
            self._move(db, known[0], marked, bubble)
        elif known[0].state == "waiting":
            keeping.replan(db, known[0], None, self._origin(bubble))

    def _move(self, db: Db, reminder: Reminder, marked: Marked, bubble: int) -> None:
        before, now = reminder.timing, self._said_at
        timing = next(iter(marked.timings(now)), None)
        if marked.when is None or timing is None:
            raise Invalid("unreadable", "The marker names no time.")
        is_reworded = bool(marked.text) and not _alike(reminder.text, marked.text)
        if not (marked.when.repetition or marked.says_once or before.schedule.repeat == "once"):
            just_came = reminder.changed_at == reminder.delivered_at and timing.at < before.at
            if just_came and timing.local.date() == now.date():
                timing = corrections.snoozed(before, timing.at)
            else:
                timing = corrections.at_another_hour(before.schedule, timing.local.time(), now)
        self._paired.add(reminder.seq)
        if is_reworded:  # as a new one, so that the old words return with another version
            keeping.create(
                db, self.companion, marked.text, timing, self._origin(bubble, marked.text)
            )
            keeping.replan(db, reminder, None, self._origin(bubble))
        elif not _is_unchanged(reminder, timing):
            keeping.replan(db, reminder, timing, self._origin(bubble))


def _is_unchanged(reminder: Reminder, timing: Timing) -> bool:
    before, after = reminder.timing.schedule, timing.schedule
    is_same_rule = (before.repeat, before.every, before.days) == (
        after.repeat,
        after.every,
        after.days,
    )
    return is_same_rule and abs(reminder.at - (timing.due_at or timing.at)) < timedelta(minutes=1)


def _same_time(stored: Timing, new: Timing) -> bool:
    """Also if `new` is one of the times of a reminder that repeats."""
    if stored.schedule.repeat == "once" and new.schedule.repeat != "once":
        return False
    if abs((stored.due_at or stored.at) - new.at) <= _SAME_TIME:
        return True
    later = (each for each in stored.schedule.times(new.local.date()) if each >= new.local)
    return next(later, None) == new.local


def _alike(one: str, other: str) -> bool:
    """Whether either has most of its telling words in the other."""
    for text, rest in ((one, other), (other, one)):
        weights, there = subject_terms(text), terms(fold(rest))
        shared = sum(weight for term, weight in weights.items() if term in there)
        if shared > _ALIKE * sum(weights.values()):
            return True
    return fold(one) == fold(other)
