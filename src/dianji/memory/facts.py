"""Decides what a claimed fact does, and then writes it. Writes need the account's lock."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.memory import keeping, lines, settling, things, time_line
from dianji.memory.claims import FactClaim
from dianji.memory.keeping import Origin, Outcome
from dianji.memory.reading import keys
from dianji.memory.things import Content, Thing
from dianji.memory.time_line import Effect, Statement

_NEW = sys.maxsize  # stands for the seq that a claim does not have yet
_CLOCK_SKEW = timedelta(hours=1)
_LATELY = timedelta(days=31)


def content_of(claim: FactClaim) -> Content:
    read = keys.read(claim.subject, claim.attribute, claim.value)
    has_both_ends = claim.valid_at is not None and claim.invalid_at is not None
    ends = (claim.ended or read.ends or claim.invalid_at is not None) and not has_both_ends
    return Content(
        subject=read.subject if read.subject in lines.SPEAKERS else claim.subject,
        attribute=claim.attribute,
        text=claim.value,
        # In "no longer, since May", May is the end.
        since=None if ends else claim.valid_at,
        until=claim.invalid_at or (claim.valid_at if ends else None),
        ends=ends,
        importance=claim.importance or read.attribute.importance,
        cues=claim.cues,
    )


def write(db: Db, companion: Companion, claim: FactClaim, origin: Origin) -> Outcome:
    content = _reworded(db, companion, claim, origin.said_at) or content_of(claim)
    line = {each.seq: each for each in lines.of(db, companion, content)}
    standing = lines.statements(line.values())
    if _is_latest_news(content, standing, origin.said_at):
        content = content.but(since=None)
    if _is_only_bounded(content, standing, origin.said_at):
        content = content.but(ends=False)
    times = origin.said_at, content.since, content.until
    new = Statement(_NEW, content.keys.value, *times, content.ends)
    effect = time_line.effect(standing, new)
    if effect.decision == "none" and not _is_worth_keeping(new, standing, effect, origin):
        return Outcome("none", _repeated(db, line[effect.about], content, origin))

    replaced = [line[seq] for seq in effect.shortens]
    if origin.author != "user" and any(_must_be_asked(each, new, origin) for each in replaced):
        origin = replace(origin, doubt="conflict")
    waiting = [each for each in line.values() if each.place == "inbox" and says(each, content)]
    if origin.doubt and waiting:
        return Outcome("none", waiting[0])
    for each in waiting:
        keeping.mark(db, each, status="replaced")
    action = "add" if effect.decision == "none" else effect.decision
    pinned = any(each.pinned for each in replaced)
    fact = keeping.add(db, companion, "fact", content, origin, action=action, pinned=pinned)
    if origin.doubt:
        return Outcome("add", fact)
    resume(db, companion, fact, effect)
    return Outcome(effect.decision, fact if effect.about == _NEW else things.get(db, effect.about))


def effect_of(db: Db, companion: Companion, candidate: Thing) -> Effect:
    standing = lines.statements(lines.of(db, companion, candidate.content))
    return time_line.effect(standing, lines.statement(candidate))


def against(db: Db, companion: Companion, candidates: Sequence[Thing]) -> dict[int, list[Thing]]:
    """For each candidate, the facts that accepting it would end."""
    found = lines.read(db, companion, (each.content.keys.line for each in candidates))
    ended = {}
    for each in candidates:
        line = found[each.content.keys.line]
        effect = time_line.effect(lines.statements(line), lines.statement(each))
        ended[each.seq] = [fact for fact in line if fact.seq in effect.shortens]
    return ended


def resume(db: Db, companion: Companion, fact: Thing, effect: Effect) -> None:
    """A year abroad must not lose the home that it interrupts, even one that is told later."""
    if effect.resumes:
        _resume(db, companion, things.get(db, effect.resumes), fact.content.until)
    if fact.content.until or fact.invalid_at is None:
        return
    line = lines.of(db, companion, fact.content)
    stays_end = {f.content.until for f in line if f.place == "memory" and f.at == fact.invalid_at}
    for each in line:
        if each.content.resumes and each.status == "active" and each.content.since in stays_end:
            keeping.mark(db, each, status="replaced")
            _resume(db, companion, fact, each.content.since)


def _resume(db: Db, companion: Companion, old: Thing, since: datetime | None) -> None:
    again = old.content.but(since=since, resumes=True)
    origin = Origin(old.author, old.said_at, grounds=[old.seq])
    resumed = keeping.add(db, companion, "fact", again, origin, pinned=old.pinned)
    keeping.mark(db, resumed, confirmed=old.confirmed, cut_at=old.cut_at)
    settling.settle(db, companion, [resumed.seq])


def says(fact: Thing, content: Content) -> bool:
    """Of a fact on the same line: whether it says the same, whatever the times."""
    return (fact.content.keys.value, fact.content.ends) == (content.keys.value, content.ends)


def _reworded(db: Db, companion: Companion, claim: FactClaim, now: datetime) -> Content | None:
    """The claim reworded, if it ends a stored value or, as a dated plan, will replace one.

    Words deny a value only if that is stored: "No Longer Human" is a novel.
    """
    is_ahead = claim.valid_at is not None and claim.valid_at > now
    if is_ahead and (attribute := keys.once_begun(claim.attribute)):
        return content_of(replace(claim, attribute=attribute))
    said = content_of(claim)
    for attribute, value in keys.denied(
        claim.attribute, claim.value, ended=said.ends, has_start=said.since is not None
    ):
        denial = content_of(replace(claim, attribute=attribute, value=value, ended=True))
        line = lines.statements(lines.of(db, companion, denial))
        if any(each.value == denial.keys.value for each in line):
            return denial
    return None


def _is_latest_news(said: Content, standing: Sequence[Statement], now: datetime) -> bool:
    """Whether "since this month" would fall behind another value that was only told this month."""
    if said.since is None or said.until or not now - _LATELY <= said.since <= now:
        return False
    undated = (each for each in standing if each.since is None and not each.ends)
    return any(s.value != said.keys.value and said.since <= s.said_at <= now for s in undated)


def _is_only_bounded(said: Content, standing: Sequence[Statement], now: datetime) -> bool:
    """Of a value that is not known, "until June" says that it holds now."""
    if not (said.ends and said.until and said.until > now + _CLOCK_SKEW):
        return False
    spans = time_line.lay_out(standing)
    own = (spans[s.seq] for s in standing if s.seq in spans and s.value == said.keys.value)
    return not any(span.invalid_at is None or span.invalid_at > now for span in own)


def _is_worth_keeping(
    new: Statement, standing: Sequence[Statement], effect: Effect, origin: Origin
) -> bool:
    """It changes nothing today, but its date can place news that is told later."""
    if effect.about == _NEW:
        return True
    dated = new.value, new.since, new.until
    is_told = any((s.value, s.since, s.until) == dated and not s.hidden for s in standing)
    return origin.author == "user" and bool(new.since or new.until) and not is_told


def _must_be_asked(old: Thing, new: Statement, origin: Origin) -> bool:
    # Two values in one breath may well both be true.
    is_rival = not new.ends and (old.said_at, old.valid_at) == (new.said_at, new.start)
    return old.confirmed or is_rival or not origin.may_replace


def _repeated(db: Db, fact: Thing, said: Content, origin: Origin) -> Thing:
    """It gains no source unasked, or erasing a mere repeat would take the fact along."""
    if origin.author != "user" or said.ends:
        return fact
    if origin.names_sources:
        keeping.add_sources(db, fact.seq, origin.sources)
    keeping.mark(db, fact, confirmed=True)
    return things.get(db, fact.seq)
