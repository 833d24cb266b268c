"""What memory should hold after any changes, worked out in the plainest way."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

SINGLE_VALUED = ("home", "job")
TICK = timedelta(microseconds=1)


@dataclass(frozen=True, eq=False)
class Wording:
    text: str
    since: datetime | None = None
    until: datetime | None = None
    no_longer: bool = False


@dataclass(eq=False)
class Thing:
    id: str
    kind: str
    said_at: datetime
    wording: Wording
    sources: set[str]
    attribute: str = ""
    ends: tuple["Thing", ...] = ()  # of a relation
    stands: bool = True  # until it is undone
    trashed: object = None  # the occasion
    ended_by_erased: datetime | None = None

    @property
    def line(self):
        """The facts of one line exclude each other."""
        return self.attribute, self.attribute in SINGLE_VALUED or self.wording.text

    @property
    def start(self):
        return self.wording.since or self.said_at


@dataclass
class Stretch:
    """One value's time."""

    facts: list[Thing]
    end: datetime | None = None


@dataclass
class Memory:
    messages: dict[str, str] = field(default_factory=dict)  # "there", "trashed" or "erased"
    things: list[Thing] = field(default_factory=list)  # in the order told

    def is_hidden(self, thing):
        return bool(
            thing not in self.things
            or thing.trashed
            or any(self.messages[id] != "there" for id in thing.sources)
            or any(map(self.is_hidden, thing.ends))
        )

    def listed(self, kind):
        standing = (t for t in self.things if t.stands and all(end.stands for end in t.ends))
        return [each for each in standing if each.kind == kind and not self.is_hidden(each)]

    def with_kin(self, thing, *, history=False):
        if thing.kind != "fact":
            return [thing]
        line = (each for each in self.things if each.kind == "fact" and each.line == thing.line)
        return [each for each in line if history or each.wording.text == thing.wording.text]

    def true_at(self, at, stretches):
        """What is in the trash is not true, though it still ends what it replaced."""
        return sorted(
            (each.facts[0].attribute, each.facts[0].wording.text)
            for each in stretches
            if (each.end is None or at < each.end)
            and any(fact.start <= at and not self.is_hidden(fact) for fact in each.facts)
        )

    def stretches(self):
        facts = [each for each in self.things if each.kind == "fact" and each.stands]
        lines = dict.fromkeys(each.line for each in facts)
        return [s for line in lines for s in _walk([f for f in facts if f.line == line])]

    def ends(self):
        return {fact: each.end for each in self.stretches() for fact in each.facts}

    def erase(self, things):
        """Whatever stays ends where it did. Answers all that went."""
        gone = [t for t in self.things if t in things or any(end in things for end in t.ends)]
        before = self.ends()
        called_off = [t for t in before if _is_called_off(t, self._line_of(t))]
        self.things = [each for each in self.things if each not in gone]
        while moved := [fact for fact, end in self.ends().items() if end != before[fact]]:
            for fact in moved:
                fact.ended_by_erased = before[fact] - TICK * (fact in called_off)
        return gone

    def _line_of(self, fact):
        return [t for t in self.things if t.kind == "fact" and t.stands and t.line == fact.line]


def _denied_since(fact, line):
    """The dates of each "no longer" that was told after it."""
    later = (each.wording for each in line[line.index(fact) :])
    return [each.until for each in later if each.no_longer and each.text == fact.wording.text]


def _is_called_off(fact, line):
    is_plan = fact.start > max(each.said_at for each in line)
    is_denied = any(at <= fact.start for at in _denied_since(fact, line))
    is_dropped = is_plan and (is_denied or _is_put_off(fact, line))
    return is_dropped or fact.ended_by_erased == fact.start - TICK


def _is_put_off(plan, line):
    """The very next thing to start is the same value, told later and with no end either."""
    starts = (each for each in line if each.start > plan.start and not each.wording.no_longer)
    following = min(starts, key=lambda each: each.start, default=None)
    return (
        following in line[line.index(plan) :]
        and following.wording.text == plan.wording.text
        and not (plan.wording.until or following.wording.until or plan.ended_by_erased)
    )


def _days_of(fact, line):
    said, start = fact.wording, (fact.start, "starts", fact)
    ends = [said.until] if said.until else []
    if fact.ended_by_erased and fact.ended_by_erased >= fact.start:
        ends.append(fact.ended_by_erased)
    if said.since is None:  # "no longer, since May" corrects an undated "it is so"
        ends += [at for at in _denied_since(fact, line) if at <= fact.start]
    if ends and min(ends) <= fact.start:
        return [start, (fact.start, "stops at once", fact)]
    return [start, (min(ends), "ends", fact)] if ends else [start]


def _walk(line):
    """Through the days: each value lasts until another begins, or it is said to have ended."""
    stretches, days = [], []
    for fact in line:
        said = fact.wording
        if said.no_longer:
            days.append((said.until, "ends", fact))
        elif _is_called_off(fact, line):
            stretches.append(Stretch([fact], fact.start))
        else:
            days += _days_of(fact, line)
    current = None
    for at, what, fact in sorted(days, key=lambda each: each[:2]):
        is_current = current and current.facts[0].wording.text == fact.wording.text
        if what == "starts" and is_current:
            current.facts.append(fact)
        elif what == "starts":
            if current:
                current.end = at
            stretches.append(current := Stretch([fact]))
        elif is_current:
            current.end, current = at, None
    return stretches
