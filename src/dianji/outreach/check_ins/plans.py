"""Plans to ask about once their time has passed: those in memory, and those only mentioned."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, tzinfo
from functools import cache

from sqlalchemy import bindparam

from dianji.chat import messages
from dianji.chat.messages import Message
from dianji.core.database import Db
from dianji.core.words import Language
from dianji.memory import things
from dianji.memory.reading import plans, sentences
from dianji.memory.tables import things as rows
from dianji.memory.things import Thing
from dianji.outreach.check_ins import mentions
from dianji.outreach.check_ins.mentions import AFTER_A_TIME, LONGEST
from dianji.outreach.check_ins.pacing import DAY, HOUR, Chance
from dianji.recall.terms import shadow
from dianji.replies.occasions import Occasion

FRESH = 3 * DAY  # after that, asking is no longer timely
LOOKED_AHEAD = 45 * DAY
MOST = 50

_ASK: dict[Language, str] = {"en": "How did it go? “{text}”", "zh": "“{text}”——后来怎么样啦？"}
_AROUND_NOW = (
    things.SELECT.where(things.OWN, rows.c.place == "memory", rows.c.kind == "experience")
    .where(rows.c.at.between(bindparam("first"), bindparam("last")), rows.c.at > rows.c.said_at)
    .order_by(rows.c.at)
    .limit(MOST)
)


def chances(
    db: Db, companion_id: int, typed: Sequence[Message], zone: tzinfo, language: Language
) -> list[Chance]:
    """`typed` are the user's latest messages, but for those that memory speaks for."""
    span = {"companion": companion_id, "first": db.now - LONGEST, "last": db.now + LOOKED_AHEAD}
    known = [each for each in things.fetch(db, _AROUND_NOW, span) if _was_upcoming(each)]
    sources = things.sources_of(db, [each.seq for each in known])
    said = messages.by_seq(db, {seq for seqs in sources.values() for seq in seqs})
    found = []
    for thing in known:
        told = [said[seq] for seq in sources[thing.seq] if seq in said and said[seq].role == "user"]
        found.append(_remembered(thing, told, zone, language))
    return found + [chance for each in typed for chance in _mentioned(each, zone, language)]


def _was_upcoming(plan: Thing) -> bool:
    """One that was learnt afterwards, as from an import, never was."""
    return _end(plan) - plan.at <= LONGEST and plan.created_at < _end(plan)


def _end(plan: Thing) -> datetime:
    return plan.content.until or plan.at + (HOUR if plan.content.certainty == "exact" else DAY)


def _remembered(plan: Thing, told: Sequence[Message], zone: tzinfo, language: Language) -> Chance:
    text, over = plan.content.text, _end(plan)
    day = plan.at.astimezone(zone).date()
    if plan.content.certainty == "exact":
        over = max(over, plan.at + AFTER_A_TIME)
    elif plan.content.certainty == "day":
        said = [each for m in told for each in mentions.dated(m.typed, m.at.astimezone(zone))]
        ends = [mentions.over(shadow(text), day, zone), *(s.over for s in said if s.last == day)]
        over = max(filter(None, ends), default=over)
    plain = _ASK[language].format(text=text)
    latest = max(told, key=lambda each: each.at, default=None)
    occasion = Occasion("plan", text, plan.at, message=latest, thing=plan, plain=plain)
    return Chance(f"plan:thing:{plan.seq}", over, over + FRESH, occasion)


def _mentioned(message: Message, zone: tzinfo, language: Language) -> Iterator[Chance]:
    said_at = message.at.astimezone(zone)
    for sentence, first, last, over, is_plan in mentions.dated(message.typed, said_at):
        sure = plans.read(sentences.bare(sentence), said_at)
        if sure or is_plan:
            plain = _ASK[language].format(text=sure.text) if sure else ""
            at = datetime.combine(first, time(), zone)
            occasion = Occasion("plan", sentence, at, message=message, plain=plain)
            yield Chance(f"plan:message:{message.seq}:{last}", over, over + FRESH, occasion)


def as_changed(planned: Sequence[Chance], typed: Sequence[Message], zone: tzinfo) -> list[Chance]:
    """A plan that was moved to another day, or called off, ends when that was said."""
    found = sorted(planned, key=_told_at)
    topic = cache(lambda text, day: mentions.topic(shadow(text), day))
    for message in reversed(typed):
        today = message.at.astimezone(zone).date()
        for change in mentions.changes(message.typed, today):
            open_ = [n for n, each in enumerate(found) if _told_at(each) < message.at < each.end]
            named = (n for n in open_ if change.topic & topic(found[n].occasion.text, today))
            for number in named if change.topic else open_[-1:]:
                plan = found[number]
                day = (plan.occasion.at or plan.start).astimezone(zone).date()
                over = change.new_hour and mentions.over(change.new_hour, day, zone)
                start = max(plan.start, over or plan.start)
                end = start + FRESH if over else message.at
                found[number] = plan._replace(start=start, end=end)
    return found[::-1]


def after_a_journey(plan: Chance, zone_changed_at: datetime | None) -> Chance:
    """Read in a zone to the west of where it was told, "tomorrow" may be a day too early."""
    if zone_changed_at and _told_at(plan) < zone_changed_at < plan.start + DAY:
        return plan._replace(start=plan.start + DAY, end=plan.end + DAY)
    return plan


def _told_at(plan: Chance) -> datetime:
    message, thing = plan.occasion.message, plan.occasion.thing
    return message.at if message else thing.said_at if thing else plan.start
