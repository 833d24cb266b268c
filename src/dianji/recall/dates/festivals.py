"""Festivals: their names in both languages, and their days in a given year."""

from datetime import date
from functools import cache

from dianji.recall.dates.days import YEARS, Days, Yearly, month, plus, run


def lunar(in_year: int, number: int, day: int) -> date:
    """A day of the lunar year that begins in `in_year`."""
    first, length = _lunar_month(in_year, number)
    if not 1 <= day <= length:
        raise ValueError("no such lunar day")
    return plus(first, day - 1)


@cache
def _lunar_month(in_year: int, number: int) -> tuple[date, int]:
    if in_year not in YEARS or not 1 <= number <= 12:
        raise ValueError("no such lunar month")
    from lunar_python import LunarMonth, Solar  # type: ignore[import-untyped]

    found = LunarMonth.fromYm(in_year, number)
    first = Solar.fromJulianDay(found.getFirstJulianDay())
    return date.fromisoformat(first.toYmd()), found.getDayCount()


@cache
def _solar_term(in_year: int, key: str) -> date:
    if in_year not in YEARS:
        raise ValueError("year out of range")
    from lunar_python import Lunar

    return date.fromisoformat(Lunar.fromYmd(in_year, 6, 1).getJieQiTable()[key].toYmd())


def _fixed(number: int, day: int, length: int = 1) -> Yearly:
    return lambda year: run(date(year, number, day), length)


def _lunar(number: int, day: int) -> Yearly:
    # The twelfth month is counted with the January that it mostly falls in.
    return lambda year: run(lunar(year - (number == 12), number, day))


def _new_year(length: int) -> Yearly:
    return lambda year: run(plus(lunar(year, 1, 1), -1), length)


def _nth_weekday(number: int, weekday: int, nth: int) -> Yearly:
    def days(year: int) -> Days:
        first = date(year, number, 1)
        return run(plus(first, (weekday - first.weekday()) % 7 + 7 * (nth - 1)))

    return days


def _easter(year: int) -> Days:
    """The Sunday after the paschal full moon of the Gregorian tables."""
    golden, century = year % 19, year // 100
    moon = (19 * golden + 15 + century - century // 4 - (8 * century + 13) // 25) % 30
    if moon == 29 or (moon == 28 and golden > 10):
        moon -= 1
    full = plus(date(year, 3, 21), moon)
    return run(plus(full, 7 - full.isoweekday() % 7))


# Chinese names, English names, days. A public holiday stands for all its days off.
_TABLE: tuple[tuple[str, str, Yearly], ...] = (
    ("元旦", "new year's day,new year's,new years day", _fixed(1, 1)),
    ("情人节", "valentine's day,valentines day,valentine's,valentines", _fixed(2, 14)),
    ("妇女节", "women's day", _fixed(3, 8)),
    ("愚人节", "april fools' day,april fool's day,april fools", _fixed(4, 1)),
    ("五一,劳动节,五一劳动节", "may day", _fixed(5, 1, 5)),
    ("儿童节,六一儿童节", "children's day", _fixed(6, 1)),
    ("教师节", "teachers' day", _fixed(9, 10)),
    ("国庆,十一假期,十一长假,十一黄金周", "national day", _fixed(10, 1, 7)),
    ("万圣节,万圣夜", "halloween", _fixed(10, 31)),
    ("双十一,双11", "singles' day,singles day", _fixed(11, 11)),
    ("双十二,双12", "", _fixed(12, 12)),
    ("平安夜,圣诞夜", "christmas eve,xmas eve", _fixed(12, 24)),
    ("圣诞", "christmas,christmas day,xmas", _fixed(12, 25)),
    ("跨年,跨年夜", "new year's eve,new years eve,nye", _fixed(12, 31)),
    ("母亲节", "mother's day,mothers day", _nth_weekday(5, 6, 2)),
    ("父亲节", "father's day,fathers day", _nth_weekday(6, 6, 3)),
    ("感恩节", "thanksgiving,thanksgiving day", _nth_weekday(11, 3, 4)),
    ("复活节", "easter,easter sunday", _easter),
    ("春节,过年", "spring festival,chinese new year,lunar new year", _new_year(8)),
    ("除夕,大年三十,年三十", "chinese new year's eve,lunar new year's eve", _new_year(1)),
    ("元宵", "lantern festival", _lunar(1, 15)),
    ("端午", "dragon boat festival", _lunar(5, 5)),
    ("七夕,七夕情人节", "qixi,qixi festival,chinese valentine's day", _lunar(7, 7)),
    ("中秋", "mid-autumn festival,mid autumn festival,moon festival", _lunar(8, 15)),
    ("重阳", "double ninth festival,chongyang festival", _lunar(9, 9)),
    ("腊八", "laba festival", _lunar(12, 8)),
    (
        "清明",
        "qingming,qingming festival,tomb-sweeping day,tomb sweeping day",
        lambda year: run(_solar_term(year, "清明")),
    ),
    # The table's "冬至" is that of the December before.
    ("冬至", "winter solstice,dongzhi festival", lambda year: run(_solar_term(year, "DONG_ZHI"))),
    ("暑假", "", _fixed(7, 1, 62)),
    ("寒假", "", lambda year: Days(date(year, 1, 15), month(year, 2).last)),
)
CHINESE = {name: days for names, _, days in _TABLE for name in names.split(",")}
ENGLISH = {name: days for _, names, days in _TABLE for name in names.split(",") if name}
