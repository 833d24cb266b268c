"""English phrases that count from today, or from the date that follows them."""

from dianji.recall.dates import days
from dianji.recall.dates.days import Amount, Days, Now, Part, Unit
from dianji.recall.dates.numerals import ENGLISH_AMOUNT, english_amount
from dianji.recall.dates.rules import Match, Prefix, Rule, any_of, followed, preceded

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_UNITS: dict[str, Unit] = {"day": "day", "week": "week", "month": "month", "year": "year"}
_PARTS: dict[str, Part] = {
    **dict.fromkeys(("early", "beginning", "start"), "early"),
    **dict.fromkeys(("mid", "middle"), "mid"),
    **dict.fromkeys(("late", "end"), "late"),
}
_NAMED_DAYS = {
    **dict.fromkeys(("today", "tonight", "tonite"), 0),
    **dict.fromkeys(("this morning", "this afternoon", "this evening"), 0),
    **dict.fromkeys(("tomorrow", "tmr", "tmrw"), 1),
    "yesterday": -1,
    "last night": -1,
    "the night before last": -2,
}
_NTH = {"first": 0, "second": 1, "third": 2, "fourth": 3, "1st": 0, "2nd": 1, "3rd": 2, "4th": 3}

SHIFTS = {"last": -1, "this past": -1, "this": 0, "next": 1, "this coming": 1}
SHIFT = f"(?P<shift>{any_of(SHIFTS)})"
WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_SHORT_WEEKDAY = "(?:mon|tues?|wed|thu(?:rs?)?|fri)"
_UNIT = "(?P<unit>day|week|fortnight|month|year)s?"
_COUNTED = f"(?P<amount>{ENGLISH_AMOUNT})(?: and a half)? {_UNIT}(?: and a half)?"


def _counted(found: Match) -> tuple[Amount, Unit]:
    low, high = english_amount(found["amount"] or "a")
    if " and a half" in found[0]:
        low, high = low + 0.5, high + 0.5
    if found["unit"] == "fortnight":
        return (2 * low, 2 * high), "week"
    return (low, high), _UNITS[found["unit"]]


def _named_day(found: Match, now: Now) -> Days | None:
    if found[0] == "last night" and preceded(found, r"\b(?:the|our|my|their) "):
        return None
    return days.shifted(now.today, "day", _NAMED_DAYS[found[0]])


def _from_now(found: Match, now: Now) -> Days | None:
    # "I haven't swum in two years" and "wrote it in a week" tell how long, not when.
    if preceded(found, r"\b(?:ha(?:ve|s|d)(?:n'?t| not)|first time|finished|wrote)\b[^,.!?]*"):
        return None
    return days.away(now.today, *_counted(found), 1)


def _weekends_ago(found: Match, now: Now) -> Days:
    low, high = english_amount(found["amount"])
    earliest, latest = days.weekend(now.today, -int(high)), days.weekend(now.today, -round(low))
    return Days(earliest.first, latest.last)


def _stretch(found: Match, now: Now) -> Days | None:
    if found["unit"] == "day" and not found["amount"] and found["way"] != "past":
        return None  # "the next day" counts from some other day
    sign = 1 if found["way"] in ("next", "coming") else -1
    if not found["amount"] and found[0].endswith("s"):
        return days.within(now.today, days.FEW, _counted(found)[1], sign)
    return days.within(now.today, *_counted(found), sign)


def _whole(now: Now, name: str, offset: int) -> Days:
    if name == "weekend":
        return days.weekend(now.today, offset)
    return days.shifted(now.today, _UNITS[name], offset)


def _shifted(found: Match, now: Now) -> Days | None:
    if found["shift"] != "this" and followed(found, r" of\b"):
        return None  # "last week of school"
    coming = found["shift"] == "this coming" and found["unit"] == "weekend"
    offset = int(now.today.weekday() >= 5) if coming else SHIFTS[found["shift"]]
    return _whole(now, found["unit"], offset)


def _day_of_week(found: Match, now: Now) -> Days:
    return days.weekday(now.today, _WEEKDAYS.index(found["day"][:3]), SHIFTS[found["shift"]])


def _weekday(found: Match, now: Now) -> Days | None:
    number, shift, today = _WEEKDAYS.index(found["day"][:3]), found["shift"], now.today
    if not shift:
        return None if preceded(found, r"\b(?:every|each|black) ") else now.pick_weekday(number)
    if shift == "next":
        return days.weekday(today, number, 1)
    if SHIFTS[shift] < 0:
        return days.weekday(today, number, -(number >= today.weekday()))
    if shift == "this coming":
        return days.weekday(today, number, number <= today.weekday())
    # At the weekend "this Tuesday" is usually a plan.
    plan = now.lean is not days.Lean.BACK and number < 5 <= today.weekday()
    return days.weekday(today, number, plan)


def _part(found: Match, whole: Days) -> Days:
    return days.part(whole, _PARTS[found["part"]])


def _half(found: Match, whole: Days) -> Days:
    middle = days.plus(whole.first, (whole.last - whole.first).days // 2)
    return Days(whole.first, middle) if found["nth"] == "first" else Days(middle, whole.last)


def _week_of(found: Match, anchor: Days) -> Days:
    week = days.shifted(anchor.first, "week", 0)
    return Days(week.first, max(week.last, anchor.last))


def _nth_week(found: Match, whole: Days) -> Days | None:
    if (whole.last - whole.first).days < 27:
        return None
    nth = _NTH.get(found["nth"])
    week = days.run(
        days.plus(whole.last, -6) if nth is None else days.plus(whole.first, 7 * nth), 7
    )
    if found["unit"] == "week":
        return week
    number = 5 if found["unit"] == "weekend" else _WEEKDAYS.index(found["unit"][:3])
    first = days.plus(week.first, (number - week.first.weekday()) % 7)
    return days.run(first, 2 if found["unit"] == "weekend" else 1)


def _beside(found: Match, anchor: Days) -> Days:
    sign, edge = (-1, anchor.first) if found["side"] == "before" else (1, anchor.last)
    name, neighbour = found["unit"], days.plus(edge, sign)
    if name in ("day", "night"):
        return days.run(neighbour)
    if name in _UNITS:
        return Days(*sorted((neighbour, days.away(edge, (0, 1), _UNITS[name], sign)[sign > 0])))
    if name == "weekend":
        if sign < 0:
            return days.weekend(edge, -1)
        return days.weekend(edge, edge.weekday() >= 5)
    number = _WEEKDAYS.index(name[:3])
    return days.run(days.plus(neighbour, sign * (sign * (number - neighbour.weekday()) % 7)))


def _counted_beside(found: Match, anchor: Days) -> Days:
    if found["side"] == "before":
        return days.away(anchor.first, *_counted(found), -1)
    return days.away(anchor.last, *_counted(found), 1)


RULES: tuple[Rule, ...] = (
    (any_of(_NAMED_DAYS), _named_day),
    ("the other (?:day|night)", lambda _, now: days.away(now.today, (1, 7), "day", -1)),
    (f"{_COUNTED} (?:ago|back)", lambda found, now: days.away(now.today, *_counted(found), -1)),
    (f"(?P<amount>{ENGLISH_AMOUNT}) weekends? ago", _weekends_ago),
    (f"in (?:about |around )?{_COUNTED}", _from_now),
    (
        f"{_COUNTED} from (?:now|today)",
        lambda found, now: days.away(now.today, *_counted(found), 1),
    ),
    (
        rf"(?:the |these |this (?=past (?!weekend)))(?P<way>past|last|next|coming) "
        rf"(?:(?P<amount>{ENGLISH_AMOUNT}) )?{_UNIT}\b(?! of\b)",
        _stretch,
    ),
    (rf"(?P<way>past|last|next) (?P<amount>{ENGLISH_AMOUNT}) {_UNIT}\b(?! of\b)", _stretch),
    (f"{SHIFT} (?P<unit>weekend|week|month|year)", _shifted),
    (
        "the (?P<unit>weekend|week|month|year) (?:before (?P<back>last)|after next)"
        rf"(?! (?:week|month|year|{WEEKDAY}))",
        lambda found, now: _whole(now, found["unit"], -2 if found["back"] else 2),
    ),
    ("(?:(?<=over )|(?<=on )|(?<=at )|(?<=during ))the weekend", lambda _, now: now.pick_weekend()),
    (
        "(?<= of )the (?P<unit>week|month|year)",
        lambda found, now: _whole(now, found["unit"], 0) if now.expected else None,
    ),
    (f"(?P<day>{WEEKDAY}) (?:of )?{SHIFT} week", _day_of_week),
    (f"{SHIFT} week,? (?:on )?(?P<day>{WEEKDAY})", _day_of_week),
    (f"{SHIFT} (?P<day>{WEEKDAY}|{_SHORT_WEEKDAY})", _weekday),
    (f"(?P<shift>)(?P<day>{WEEKDAY}|(?<=on ){_SHORT_WEEKDAY})", _weekday),
)

PREFIXES: tuple[Prefix, ...] = (
    ("(?P<part>early|mid|late)(?: in |[ -])", _part),
    ("(?:the )?(?P<part>beginning|start|middle|end) of ", _part),
    ("(?:the )?(?P<nth>first|second) half of ", _half),
    ("the week of ", _week_of),
    (
        f"(?:the )?(?P<nth>{any_of(_NTH)}|last|final) (?P<unit>weekend|week|{WEEKDAY}) (?:of|in) ",
        _nth_week,
    ),
    (
        f"(?:the )?(?P<unit>day|night|weekend|week|month|{WEEKDAY}) (?P<side>before|after) ",
        _beside,
    ),
    (f"{_COUNTED} (?P<side>before|after) ", _counted_beside),
    (
        r"the (?P<day>\d\d?)(?:st|nd|rd|th) of (?=(?:last|this|next) month)",
        lambda found, whole: days.day_of(whole, int(found["day"])),
    ),
)
