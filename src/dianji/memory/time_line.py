"""What a line of statements makes true, and when. A line holds one value at a time.

The result depends on the statements' times and not on when they arrived, so old news, plans and
rollbacks need no cases of their own.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from dianji.memory.words import Decision

_TICK = timedelta(microseconds=1)


class Statement(NamedTuple):
    seq: int
    value: str
    said_at: datetime
    since: datetime | None = None  # as stated; otherwise it is true from when it was said
    until: datetime | None = None
    ends: bool = False  # it says only "no longer"
    hidden: bool = False  # it still ends what it replaced, as it will once it is erased
    cut_at: datetime | None = None  # one tick before its start, for a plan that was called off

    @property
    def start(self) -> datetime:
        return self.since or self.said_at

    @property
    def end(self) -> datetime:
        """Of one that `ends`."""
        return self.until or self.said_at


class Span(NamedTuple):
    valid_at: datetime | None  # None when only its end was ever told
    invalid_at: datetime | None

    def holds(self, at: datetime) -> bool:
        has_begun = self.valid_at is not None and self.valid_at <= at
        return has_begun and (self.invalid_at is None or at < self.invalid_at)


class Effect(NamedTuple):
    decision: Decision
    about: int  # the statement that stands for the value afterwards
    shortens: tuple[int, ...] = ()
    resumes: int | None = None  # the value that a stay with both ends only interrupts


@dataclass
class _Run:
    """Statements of one value with nothing between them."""

    statements: list[Statement] = field(default_factory=list)
    end: datetime | None = None
    called_off: bool = False


def lay_out(statements: Sequence[Statement]) -> dict[int, Span]:
    """A span for each run, under the first statement made of it. The others are repeats."""
    spans = {}
    for run in _runs(statements):
        if seen := [each for each in run.statements if not each.hidden]:
            spans[min(seen).seq] = Span(seen[0].start, run.end)
    known = {each.value for each in statements if not (each.ends or each.hidden)}
    for each in sorted(statements):
        if each.ends and not each.hidden and each.value not in known:
            spans[each.seq] = Span(None, each.end)
            known.add(each.value)
    return spans


def effect(statements: Sequence[Statement], new: Statement) -> Effect:
    """What adding `new` would do."""
    before, after = lay_out(statements), lay_out([*statements, new])
    value_of = {each.seq: each.value for each in (*statements, new)}
    shortened = tuple(seq for seq in before if seq in after and _is_cut(before[seq], after[seq]))
    own = [seq for seq in after if value_of[seq] == new.value]
    at = new.end if new.ends else new.start
    begun = [seq for seq in own if (after[seq].valid_at or at) <= at]
    about = max(begun or own, key=lambda seq: (after[seq].valid_at or at, seq))
    if ended := [seq for seq in shortened if value_of[seq] == new.value]:
        if not (new.ends or new.until):  # a plan that is put off
            return Effect("update", about, shortened)
        return Effect("delete", ended[0], shortened)
    if new.ends or before == after:
        return Effect("none", about)
    stay = [seq for seq in shortened if new.until and before[seq].holds(new.until)]
    is_vacant = new.until and not any(span.holds(new.until) for span in after.values())
    decision: Decision = "update" if shortened or about != new.seq else "add"
    return Effect(decision, about, shortened, stay[0] if stay and is_vacant else None)


def cuts(statements: Sequence[Statement], erased: Collection[int]) -> dict[int, datetime]:
    """The `cut_at` that statements need, so that none becomes true again once `erased` are gone."""
    ends = _ends(statements)
    left = [each for each in statements if each.seq not in erased]
    needed: dict[int, datetime] = {}
    while True:  # a new cut replaces an old one, which may have ended another statement too
        now = _ends([each._replace(cut_at=needed.get(each.seq, each.cut_at)) for each in left])
        moved = {seq for seq in now if now[seq] != ends[seq]} - needed.keys()
        if not (more := {seq: end for seq in moved if (end := ends[seq])}):
            return needed
        needed |= more


def _ends(statements: Sequence[Statement]) -> dict[int, datetime | None]:
    """Each as a `cut_at` would say it."""
    return {
        each.seq: run.end and run.end - _TICK * run.called_off
        for run in _runs(statements)
        for each in run.statements
    }


def _is_cut(before: Span, after: Span) -> bool:
    end = after.invalid_at
    return end is not None and (before.invalid_at is None or end < before.invalid_at)


class _Point(NamedTuple):
    at: datetime
    order: tuple[int, int]
    starts: bool
    statement: Statement


def _runs(statements: Sequence[Statement]) -> list[_Run]:
    endings = [each for each in statements if each.ends]
    runs, points = [], [_Point(each.end, (each.seq, 0), False, each) for each in endings]
    for each in statements:
        if each.ends:
            continue
        denials = [e for e in endings if (e.value, e.seq > each.seq) == (each.value, True)]
        if _is_called_off(each, denials) or _is_put_off(each, statements):
            runs.append(_Run([each], each.start, called_off=True))
        else:
            points += _points(each, denials)
    current = None
    for point in sorted(points, key=lambda point: point[:2]):
        is_same = current is not None and current.statements[0].value == point.statement.value
        if current and point.starts != is_same:
            current.end, current = point.at, None
        if point.starts:
            if current is None:
                runs.append(current := _Run())
            current.statements.append(point.statement)
    return runs


def _is_called_off(plan: Statement, denials: Sequence[Statement]) -> bool:
    if plan.cut_at and plan.start - plan.cut_at == _TICK:
        return True
    return plan.since is not None and any(
        plan.said_at <= each.said_at < plan.start and each.end <= plan.start for each in denials
    )


def _is_put_off(plan: Statement, statements: Sequence[Statement]) -> bool:
    """Whether the same value has since been planned for a later day, with nothing between."""
    if plan.start <= plan.said_at or plan.until or plan.cut_at:
        return False
    later = [each for each in statements if not each.ends and each.start > plan.start]
    following = min(later, key=lambda each: each.start, default=None)
    if following is None or (following.value, following.until) != (plan.value, None):
        return False
    return following.seq > plan.seq and following.said_at < plan.start


def _points(statement: Statement, denials: Sequence[Statement]) -> Iterator[_Point]:
    start = statement.start
    yield _Point(start, (statement.seq, 0), True, statement)
    ends = [statement.until] if statement.until else []
    if statement.cut_at and statement.cut_at >= start:  # or it has been given a later date since
        ends.append(statement.cut_at)
    if statement.since is None:  # "I gave it up last month" outranks yesterday's "I like it"
        ends += [each.end for each in denials if each.end <= start <= each.said_at]
    if ends and (end := min(ends)) > start:
        yield _Point(end, (0, 0), False, statement)  # before whatever starts just then
    elif ends:
        yield _Point(start, (statement.seq, 1), False, statement)
