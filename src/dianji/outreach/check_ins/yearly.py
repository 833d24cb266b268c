"""Days that come round each year: birthdays and anniversaries, festivals, and old highlights."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, tzinfo

from sqlalchemy import or_, select

from dianji.chat import messages
from dianji.core.database import Db
from dianji.core.words import Language
from dianji.memory import indexing, things
from dianji.memory.reading import measures
from dianji.memory.tables import contents
from dianji.memory.tables import things as rows
from dianji.memory.things import Thing
from dianji.outreach.check_ins.pacing import DAY, Chance
from dianji.outreach.check_ins.plans import LOOKED_AHEAD
from dianji.recall.dates import festivals, spans
from dianji.recall.dates.numerals import chinese_number
from dianji.recall.terms import shadow
from dianji.replies.occasions import Occasion

YEARS_BACK = 10
MOST_FACTS = 200

# Only those that most speakers of a language keep. Each has its name in recall's table, and the
# number of its day among the days there.
_FESTIVALS: dict[Language, tuple[tuple[str, str, int, str], ...]] = {
    "en": (
        ("New Year's Day", "元旦", 0, "Happy New Year!"),
        ("Valentine's Day", "情人节", 0, "Happy Valentine's Day!"),
        ("Halloween", "万圣节", 0, "Happy Halloween!"),
        ("Christmas Day", "圣诞", 0, "Merry Christmas!"),
    ),
    "zh": (
        ("元旦", "元旦", 0, "元旦快乐！"),
        ("除夕", "除夕", 0, "除夕快乐，年夜饭吃什么呀？"),
        ("春节", "春节", 1, "过年好！"),
        ("元宵节", "元宵", 0, "元宵节快乐！"),
        ("端午节", "端午", 0, "端午安康！"),
        ("七夕", "七夕", 0, "七夕快乐！"),
        ("中秋节", "中秋", 0, "中秋快乐！"),
        ("冬至", "冬至", 0, "今天冬至，记得吃点热乎的。"),
    ),
}
_BIRTHDAY: dict[Language, str] = {"en": "Happy birthday!", "zh": "生日快乐！"}
_TODAY_IS: dict[Language, str] = {"en": "Today's the day! {text}", "zh": "就是今天啦！{text}"}

_YEARLY = re.compile(r"birthday|anniversary|生日|纪念日")
# Finds the facts worth reading among thousands, in their stored form.
_MAY_BE_YEARLY = re.compile(
    r'"attribute":"[^"]*(b(irth|day|orn)|dob|anniv|wedding|married|生[日辰]|出生|[纪紀]念|[结結]婚)',
    re.IGNORECASE,
)
_SAYS_LUNAR = re.compile(r"[农阴旧]历|lunar|[正腊冬]月|月[初廿]")
_N = r"\d\d?|[一二三四五六七八九十廿]{1,3}"
_LUNAR_DAYS = (
    rf"(?P<month>[正冬腊]|{_N})月初?(?P<day>{_N})",
    r"(?<!\d)(?P<month>\d\d?)[-/.](?P<day>\d\d?)(?![-/.]?\d)",
    r"(?P<day>\d\d?)[a-z]{2} (?:day )?of the (?P<month>\d\d?)[a-z]{2} (?:lunar )?month",
)
_LUNAR_MONTHS = {"正": "1", "冬": "11", "腊": "12"}


def anniversaries(db: Db, companion_id: int, zone: tzinfo, language: Language) -> Iterator[Chance]:
    today = db.now.astimezone(zone).date()
    stored = db.execute(
        select(rows.c.seq, contents.c.content)
        .join_from(rows, contents, contents.c.id == rows.c.version)
        .where(rows.c.companion_id == companion_id, rows.c.place == "memory", rows.c.kind == "fact")
    ).all()
    seqs = [seq for seq, content in stored if _MAY_BE_YEARLY.search(content)]
    for fact in things.by_seq(db, seqs[:MOST_FACTS]).values():
        keys = fact.content.keys
        is_true = fact.tense(db.now) == "present" and not fact.content.ends
        if not (is_true and keys.subject != "companion" and _YEARLY.search(keys.attribute.key)):
            continue
        text = indexing.plain(fact, {}, language)
        is_own = keys.subject == "user" and keys.attribute.key in ("birthday", "lunar birthday")
        plain = (_BIRTHDAY if is_own else _TODAY_IS)[language].format(text=text)
        for day in _days_of(fact, today):
            if today <= day <= today + LOOKED_AHEAD:
                occasion = Occasion("anniversary", text, thing=fact, plain=plain)
                yield _on(day, zone, f"anniversary:{fact.seq}", occasion)


def feasts(now: datetime, language: Language) -> Iterator[Chance]:
    """`now` is in the account's zone."""
    for name, known_as, number, greeting in _FESTIVALS[language]:
        for day in (now.date(), now.date() + DAY):
            if festivals.CHINESE[known_as](day.year).first + number * DAY == day:
                yield _on(day, now.tzinfo, "festival", Occasion("festival", name, plain=greeting))


def highlights(db: Db, companion_id: int, zone: tzinfo) -> Iterator[Chance]:
    today = db.now.astimezone(zone).date()
    for day in (today, today + DAY):
        years = range(day.year - YEARS_BACK, day.year)
        starts = [datetime.combine(_solar(y, day.month, day.day), time(), zone) for y in years]
        kept = things.SELECT.where(things.OWN, rows.c.place == "memory", rows.c.kind == "highlight")
        then = or_(*((rows.c.at >= each) & (rows.c.at < each + DAY) for each in starts))
        latest = kept.where(then).order_by(rows.c.at.desc()).limit(1)
        for thing in things.fetch(db, latest, {"companion": companion_id}):
            for message in messages.by_seq(db, thing.content.about).values():
                occasion = Occasion("highlight", message.told, thing.at, message=message)
                yield _on(day, zone, "highlight", occasion)


def _on(day: date, zone: tzinfo | None, key: str, occasion: Occasion) -> Chance:
    start = datetime.combine(day, time(), zone)
    return Chance(f"{key}:{day}", start, start + DAY, occasion)


def _days_of(fact: Thing, today: date) -> list[date]:
    """Around today. None if its value names no day."""
    value, years = shadow(fact.content.text[:200]), range(today.year - 1, today.year + 2)
    phrases = [value[s.start : s.end] for s in spans(value, today, looking_back=True)]
    written = next(filter(None, map(measures.day, [value, *phrases])), None)
    numbers = [int(each) for each in written.split("-")[-2:]] if written else None
    if not _SAYS_LUNAR.search(f"{fact.content.keys.attribute.key} {value}"):
        return [_solar(year, *numbers) for year in years] if numbers else []
    with suppress(ValueError):
        if numbers := _lunar_numbers(value) or numbers:
            return [_lunar(year, *numbers) for year in years]
    return []


def _lunar_numbers(value: str) -> list[int] | None:
    """A leap month counts as the month that it repeats."""
    value = re.sub(r"\d{4}[-/.年]", "", value)
    found = next(filter(None, (re.search(each, value) for each in _LUNAR_DAYS)), None)
    if not found:
        return None
    month = _LUNAR_MONTHS.get(found["month"], found["month"])
    return [chinese_number(month), chinese_number(found["day"].replace("廿", "二十"))]


def _solar(year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except ValueError:  # the 29th of February
        return date(year, month, day - 1)


def _lunar(year: int, month: int, day: int) -> date:
    try:
        return festivals.lunar(year, month, day)
    except ValueError:  # the 30th of a short month
        return festivals.lunar(year, month, day - 1)
