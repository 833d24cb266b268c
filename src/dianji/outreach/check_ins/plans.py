"""Plans to ask about once their time has passed: those in memory, and those only mentioned."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta, tzinfo

from sqlalchemy import bindparam

from dianji.chat import messages
from dianji.chat.messages import Message
from dianji.core.database import Db
from dianji.core.words import Language
from dianji.memory import things
from dianji.memory.reading import plans, sentences
from dianji.memory.tables import things as rows
from dianji.memory.things import Thing
from dianji.outreach.check_ins.pacing import DAY, HOUR, Chance
from dianji.recall.dates.clocks import clocks
from dianji.recall.terms import shadow
from dianji.replies.occasions import Occasion

FRESH = 3 * DAY  # after that, asking is no longer timely
LOOKED_AHEAD = 45 * DAY
LONGEST = 14 * DAY
MOST = 50
_SENTENCES, _CHARACTERS = 12, 200
_AFTER_A_TIME, _AFTER_A_PART_OF_THE_DAY = 3 * HOUR, 4 * HOUR

_ASK: dict[Language, str] = {"en": "How did it go? “{text}”", "zh": "“{text}”——后来怎么样啦？"}
_NO_PLAN = re.compile(
    r"\b(was|were|went|had|did|last|remind|birthday|anniversary|weather"
    r"|(see|talk to|text|tell) (you|ya|u)|(talk|chat) (more )?tomorrow)\b"
    r"|[天周末午上早晚]再?[见聊说][吧啦哦呀咯~]?\W*$|提醒|叫我|生日|纪念日|天气|上个?(周|星期|礼拜)"
)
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
        over = max(over, plan.at + _AFTER_A_TIME)
    elif plan.content.certainty == "day":
        about_it = [s for m in told for s, _, last in _dated(m, zone) if last == day]
        over = _over("\n".join([text, *about_it]), day, zone) or over
    plain = _ASK[language].format(text=text)
    occasion = Occasion(
        "plan", text, plan.at, message=next(iter(told), None), thing=plan, plain=plain
    )
    return Chance(f"plan:thing:{plan.seq}", over, over + FRESH, occasion)


def _mentioned(message: Message, zone: tzinfo, language: Language) -> Iterator[Chance]:
    """Loosely read, since the model is shown the words and may choose silence."""
    said_at = message.at.astimezone(zone)
    for sentence, first, last in _dated(message, zone):
        sure = plans.read(sentences.bare(sentence), said_at)
        timed = _over(sentence, last, zone)
        is_ahead = first > said_at.date() or (timed and timed - _AFTER_A_TIME > said_at)
        if sure or (is_ahead and not _NO_PLAN.search(shadow(sentence))):
            over = timed or datetime.combine(last + DAY, time(), zone)
            plain = _ASK[language].format(text=sure.text) if sure else ""
            at = datetime.combine(first, time(), zone)
            occasion = Occasion("plan", sentence, at, message=message, plain=plain)
            yield Chance(f"plan:message:{message.seq}:{last}", over, over + FRESH, occasion)


def _dated(message: Message, zone: tzinfo) -> Iterator[tuple[str, date, date]]:
    """Its sentences that name days to come, with the first and the last of those."""
    today = message.at.astimezone(zone).date()
    for sentence in sentences.split(message.typed[: _SENTENCES * _CHARACTERS])[:_SENTENCES]:
        if len(sentence) > _CHARACTERS or sentences.tells_nothing(sentence):
            continue
        span = plans.days_named(shadow(sentence), today, ahead=True)
        if span and today <= span.last <= span.first + LONGEST:
            yield sentence, span.first, span.last


def _over(text: str, day: date, zone: tzinfo) -> datetime | None:
    """When all that a text sets for a day is surely over, if it names a time."""

    def ends() -> Iterator[datetime]:
        for clock in clocks(shadow(text)):
            length = _AFTER_A_PART_OF_THE_DAY if clock.hour is None else _AFTER_A_TIME
            # "At 8" may be in the evening, and asking early is worse than asking late.
            doubt = timedelta(hours=0 if clock.certain or clock.hour == 12 else 12)
            yield clock.on(day).replace(tzinfo=zone) + length + doubt

    return max(ends(), default=None)
