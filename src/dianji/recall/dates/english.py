"""English phrases that name a place in the calendar, and dates written in digits."""

from datetime import date
from functools import partial

from dianji.recall.dates import days, festivals
from dianji.recall.dates.days import Days, Lean, Now, Yearly
from dianji.recall.dates.english_relative import SHIFT, SHIFTS, WEEKDAY
from dianji.recall.dates.rules import Match, Rule, any_of, followed, preceded

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    form: number for number, name in enumerate(_NAMES.split(), 1) for form in (name, name[:3])
} | {"sept": 9}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_VERBS = ("may", "march", "mar", "fall", "spring")
_PEOPLE = ("april", "june", "august")

_NOT_A_QUANTITY = (
    r"(?![%$]|[.,:]\d| ?(?:am|pm|k|km|kg|m|miles?|meters?|metres?|steps|words|times|people|pieces"
    r"|dollars?|bucks|euros?|yuan|rmb|usd|calories|minutes?|hours?|days|weeks|months|years)\b)"
)
_NOT_A_THING = r"\b(?! (?:eggs?|tree|resolutions?))"
_MONTH = f"(?P<month>{any_of(_MONTHS)})"
_DAYS = r"(?P<day>\d\d?)(?:st|nd|rd|th)?(?:(?:[-–]| to )(?P<until>\d\d?)(?:st|nd|rd|th)?)?"
_YEAR = rf"(?:,? (?:of |in )?(?P<year>\d{{4}}\b{_NOT_A_QUANTITY}|(?:last|this|next) year))?"
_BEFORE = f"(?:{SHIFT} )?(?:{WEEKDAY},? )?"
_STRONG_CUE = r"\b(?:in|since|during|until|till|as of|throughout) "
_WEAK_CUE = r"\b(?:on|of|from|between|by|before|after|around|about|for|over|through) "
# What comes after a date, but seldom after a verb or a quantity.
_PAUSE = r" ?(?:$|[^\w ])| (?:i|we|you|he|she|they|it|and|or|but|to|at|in|when|what|was|is|with)\b"


def _dated(found: Match, now: Now, yearly: Yearly, *, this_year: int = 0, reach: int = 2) -> Days:
    """Settle the year, from "2023", "last year", "last" or nothing at all."""
    written, shift = found["year"], found["shift"]
    this_year = this_year or now.today.year
    if written:
        return yearly(int(written) if written.isdigit() else this_year + SHIFTS[written[:-5]])
    if not shift:
        return now.pick_year(yearly, reach)
    if shift == "this":
        return yearly(this_year)
    if SHIFTS[shift] < 0:
        return max(each for n in range(-2, 1) if (each := yearly(this_year + n)).last < now.today)
    return min(each for n in range(3) if (each := yearly(this_year + n)).first > now.today)


def _full_date(found: Match, now: Now) -> Days | None:
    number, day = _MONTHS[found["month"]], int(found["day"])
    # "These 2 may help" and "the 2nd may work" have a verb where the month would be.
    doubtful = found[0].endswith(_VERBS) and " of " not in found[0] and not now.expected
    if doubtful and not (preceded(found, rf"{_STRONG_CUE}|\bon ") or followed(found, _PAUSE)):
        return None
    until = int(found["until"] or day)
    if found["shift"] and "day" in found[0]:
        # In "last Friday, May 3rd" the shift belongs to the weekday.
        lean = {-1: Lean.BACK, 0: Lean.NEAREST, 1: Lean.FORWARD}[SHIFTS[found["shift"]]]
        if not found["year"]:
            return now._replace(lean=lean).pick_date(number, day)
    return _dated(
        found, now, lambda year: Days(date(year, number, day), date(year, number, until)), reach=4
    )


def _is_meant(found: Match, now: Now, name: str) -> bool:
    """Whether a month's or season's name, which may be a verb or a person, is a date here."""
    if found["year"] or now.expected:
        return True
    if found["shift"]:
        return (found["shift"], name) != ("this", "may") or followed(found, _PAUSE)
    if preceded(found, _STRONG_CUE):
        return True
    if name in _VERBS or name in _PEOPLE or len(name) == 3:
        cue = r"\b(?:from|between|by|before|after|around) "
        return preceded(found, cue) and followed(found, rf"{_PAUSE}| (?:through|until|\d)")
    return name in _MONTHS or preceded(found, _WEAK_CUE)


def _month(found: Match, now: Now) -> Days | None:
    if not _is_meant(found, now, found["month"]):
        return None
    return _dated(found, now, lambda year: days.month(year, _MONTHS[found["month"]]))


def _season(found: Match, now: Now) -> Days | None:
    if not _is_meant(found, now, found["season"]):
        return None
    first = _SEASONS[found["season"]]
    this_year = days.season_year(now.today, first)
    return _dated(found, now, partial(days.season, first), this_year=this_year)


def _festival(found: Match, now: Now) -> Days:
    return _dated(found, now, festivals.ENGLISH[found["name"]], reach=1)


def _year(found: Match, now: Now) -> Days | None:
    if followed(found, r" (?:to|and) (?!19|20)\d"):
        return None  # "from 2000 to 3000"
    weak = preceded(found, r"\b(?:from|between|by|before|after) ") and followed(found, _PAUSE)
    if now.expected or weak or preceded(found, rf"{_STRONG_CUE}|\bthe year "):
        return days.year(int(found[0]))
    return None


def _day_of_month(found: Match, now: Now) -> Days | None:
    cued = now.expected or preceded(found, r"\b(?:on|since|until|by|from|between|before|after) ")
    if not cued or not followed(found, _PAUSE):
        return None  # "on the 3rd floor"
    return now.pick_day_of_month(int(found["day"]))


def _digits(found: Match, now: Now) -> Days | None:
    if preceded(found, r"(?:\b(?:version|ver|v|release|build)|版本号?)[ :.]{0,2}|\d\.|[$¥€£]"):
        return None
    year, month, day = int(found["year"]), int(found["month"]), int(found["day"])
    if not found[0].startswith(found["year"]):
        if month != day and max(month, day) <= 12:
            return None  # 01/02/2023 is January or February, depending on the country
        month, day = sorted((month, day))
    return days.run(date(year, month, day))


# Every English rule and prefix begins in one of these ways. A search passes over other words.
_OPENINGS = """one two thr fou fiv six sev eig nin ten ele twe thi forty fif hal few cou fir sec fin
    the tod ton tom tmr yes las pas nex mon tue wed thu fri sat sun day nig wee
    ear mid lat beg sta end"""
_NAMED = (name[:4] for name in (*_SEASONS, *festivals.ENGLISH))
STARTS = rf"(?:\d|a |in |{any_of({*_OPENINGS.split(), *(m[:3] for m in _MONTHS), *_NAMED})})"
RULES: tuple[Rule, ...] = (
    (rf"{_BEFORE}{_MONTH}\.? (?:the )?{_DAYS}\b{_NOT_A_QUANTITY}{_YEAR}", _full_date),
    (rf"{_BEFORE}(?:the )?(?<!\d[.:]){_DAYS} (?:of )?{_MONTH}{_YEAR}", _full_date),
    (f"(?:{SHIFT} )?{_MONTH}{_YEAR}", _month),
    (f"(?:{SHIFT} |the )?(?P<season>{any_of(_SEASONS)}){_YEAR}", _season),
    (
        rf"(?:{SHIFT} |the )?(?P<name>{any_of(festivals.ENGLISH)}){_NOT_A_THING}{_YEAR}",
        _festival,
    ),
    (rf"(?:19|20)\d\d\b{_NOT_A_QUANTITY}", _year),
    (r"the (?P<day>\d\d?)(?:st|nd|rd|th)", _day_of_month),
    (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:t[\d:]{5,8}z?)?(?!\.\d)",
        _digits,
    ),
    (r"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>\d{4})(?!\.\d)", _digits),
)
