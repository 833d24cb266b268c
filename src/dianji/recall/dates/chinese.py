"""Chinese date phrases.

With no spaces between words, most look-arounds here keep a rule from matching across two
of them: 以前天天 holds no 前天, and 下周一起 no 周一.
"""

from datetime import date
from functools import partial

from dianji.recall.dates import days, festivals
from dianji.recall.dates.days import Amount, Days, Now, Part, Unit, Yearly
from dianji.recall.dates.numerals import CHINESE_AMOUNT, chinese_amount, chinese_number
from dianji.recall.dates.rules import Match, Rule, any_of, followed, preceded

_OFFSETS = {"大前": -3, "前": -2, "昨": -1, "去": -1, "今": 0, "明": 1, "后": 2, "大后": 3}
_UNITS: dict[str, Unit] = {"天": "day", "月": "month", "年": "year"}
_SEASONS = {"春": 3, "夏": 6, "秋": 9, "冬": 12}
_PARTS: dict[str, Part] = {
    **dict.fromkeys(("初", "上旬"), "early"),
    **dict.fromkeys(("中", "中旬"), "mid"),
    **dict.fromkeys(("底", "末", "下旬"), "late"),
}
_LUNAR_MONTHS = {"正": 1, "冬": 11, "腊": 12}
# Neighbours that make a festival's name part of something else.
_NOT_AFTER = {"五一": "[一二三四五六七八九十]", "过年": "[不超经通错难]", "元宵": "[吃煮包买]"}
_NOT_BEFORE = {"过年": "[轻纪龄薪]", "清明": "上河|白", "圣诞": "[树老帽]", "腊八": "[粥蒜]"}

_ALONE = r"(?<![\d.第零一二两三四五六七八九十百千万几])"
_N = r"(?:\d\d?|[一二三四五六七八九十]{1,3})"
_NEAR = "大前|大后|(?<![以之目从提当眼面空生])前|(?<![以之然最今此随而先午饭])后|(?<![如至当])今"
_BRIGHT = "(?<![说证聪表发文透声光])明"
_YEAR = (
    rf"(?:(?P<near>{_NEAR}|{_BRIGHT}|(?<![过失])去)年(?![轻纪龄薪])"
    rf"|{_ALONE}(?P<year>\d{{4}}|[一二][〇零一二三四五六七八九]{{3}}|\d\d(?=年\d\d?月)) ?年)"
)
_IN_YEAR = f"(?:{_YEAR}的? ?)?"
_SHIFT = "(?P<shift>上上|下下|(?<![马晚早网路加身])上|(?<![一等剩])下|这|(?<![日基根原])本)"
_WEEK = "(?:周(?![围边年岁期杰])|星期|礼拜)"
_WEEKDAY = (
    "(?P<weekday>一(?![起直定共般样些点下切块周])|[二三四五六1-7]|日(?![程子记常]|本(?!来))|天(?![气天]))"
    r"(?![次遍天节个\d])"
)
_PART = "(?P<part>[上中下]旬|初(?![中恋步次])|中(?![了奖国午间心学文秋考])|底|末)"
_IN_MONTH = (
    rf"(?:份?的? ?(?:(?P<day>{_N})(?:[-~到至](?P<until>{_N}))? ?[号日](?![线楼])|{_PART})|份)?"
)
_UNIT = "(?P<unit>天|周|星期|礼拜|月|年)"
_COUNTED = rf"(?:(?P<amount>{CHINESE_AMOUNT}) ?多?个?[多半]?|半个?){_UNIT}[多半]?(?:左右)?"
_NUMBERED_THING = (
    "[线楼门口床位房厅馆桌院店机车球码色字键台窗站路厂池风人选教病电文公仓坑柜箱包]|航站|地铁|嘉宾"
)


def _offset(shift: str) -> int:
    return shift.count("下") - shift.count("上")


def _year_of(found: Match, this_year: int) -> int | None:
    if found["near"]:
        return this_year + _OFFSETS[found["near"]]
    if not found["year"]:
        return None
    number = chinese_number(found["year"])
    if len(found["year"]) == 2:
        return number + (2000 if 2000 + number <= this_year + 10 else 1900)
    return number


def _dated(found: Match, now: Now, yearly: Yearly, *, this_year: int = 0, reach: int = 1) -> Days:
    year = _year_of(found, this_year or now.today.year)
    return now.pick_year(yearly, reach) if year is None else yearly(year)


def _narrowed(found: Match, month: Days) -> Days:
    if found["day"]:
        ends = (found["day"], found["until"] or found["day"])
        return Days(*(month.first.replace(day=chinese_number(end)) for end in ends))
    return days.part(month, _PARTS[found["part"]]) if found["part"] else month


def _counted(found: Match) -> tuple[Amount, Unit]:
    low, high = chinese_amount(found["amount"] or "0")
    if "半" in found[0]:
        low, high = low + 0.5, high + 0.5
    elif "多" in found[0]:
        high += 9 if high % 10 == 0 else 1  # 二十多天, 一个多月
    return (low, high), _UNITS.get(found["unit"], "week")


def _away(found: Match, now: Now) -> Days:
    return days.away(now.today, *_counted(found), -1 if found[0].endswith("前") else 1)


def _stretch(found: Match, now: Now) -> Days:
    return days.within(now.today, *_counted(found), 1 if found["ahead"] else -1)


def _just_before(found: Match, now: Now) -> Days:
    amount, unit = _counted(found)
    # 前两天 is "the other day", not a count.
    vague = found["amount"] in ("两", "几") and unit == "day"
    return days.away(now.today, (1, 7) if vague else (0.2, amount[1]), unit, -1)


def _year(found: Match, now: Now) -> Days:
    def narrowed(year: int) -> Days:
        if found["half"]:
            first = 1 if found["half"] == "上" else 7
            return Days(date(year, first, 1), days.month(year, first + 5).last)
        whole = days.year(year)
        return days.part(whole, _PARTS[found["part"]]) if found["part"] else whole

    return _dated(found, now, narrowed)


def _same_day(found: Match, now: Now) -> Days:
    today = now.today
    return _dated(found, now, lambda year: days.run(today.replace(year=year)))


def _month(found: Match, now: Now) -> Days | None:
    number = chinese_number(found["month"])
    if not 1 <= number <= 12:
        return None
    return _dated(found, now, lambda year: _narrowed(found, days.month(year, number)), reach=4)


def _shifted_month(found: Match, now: Now) -> Days:
    return _narrowed(found, days.shifted(now.today, "month", _offset(found["shift"])))


def _part_of_month(found: Match, now: Now) -> Days:
    which = _PARTS[found["part"]]
    return now.pick(lambda offset: days.part(days.shifted(now.pivot, "month", offset), which))


def _day_of_month(found: Match, now: Now) -> Days | None:
    if not now.expected and (
        found[0].endswith("日")
        or followed(found, _NUMBERED_THING)
        or preceded(found, r"(?:[路街巷弄道穿月a-z#-]|每个?月的?) ?")
    ):
        return None
    return now.pick_day_of_month(chinese_number(found["day"]))


def _week(found: Match, now: Now) -> Days:
    offset = _offset(found["shift"])
    if found["end"]:
        return days.weekend(now.today, offset)
    if found["weekday"]:
        return days.weekday(now.today, _weekday_number(found), offset)
    return days.shifted(now.today, "week", offset)


def _weekday_number(found: Match) -> int:
    return 6 if found["weekday"] in "日天" else chinese_number(found["weekday"]) - 1


def _weekday(found: Match, now: Now) -> Days | None:
    if not now.expected and preceded(found, r"每个?|每逢|[\d一两几]个?"):
        return None
    return now.pick_weekday(_weekday_number(found)) if found["weekday"] else now.pick_weekend()


def _season(found: Match, now: Now) -> Days:
    first = _SEASONS[found["season"]]
    yearly, this_year = partial(days.season, first), days.season_year(now.today, first)
    offset = _offset(found["shift"] or "")
    if offset < 0:
        return yearly(this_year + offset + (yearly(this_year).last < now.today))
    if offset > 0:
        return yearly(this_year + offset - (yearly(this_year).first > now.today))
    return _dated(found, now, yearly, this_year=this_year, reach=2)


def _festival(found: Match, now: Now) -> Days | None:
    name = found["name"]
    if not found[0].endswith("节") and (
        (name in _NOT_AFTER and preceded(found, _NOT_AFTER[name]))
        or (name in _NOT_BEFORE and followed(found, _NOT_BEFORE[name]))
    ):
        return None
    return _dated(found, now, festivals.CHINESE[name])


def _lunar_date(found: Match, now: Now) -> Days | None:
    name = found["month"] or "正"
    if "闰" in found[0]:
        return None
    number = _LUNAR_MONTHS.get(name) or chinese_number(name)

    def in_year(year: int) -> Days:
        if found["day"]:
            return days.run(festivals.lunar(year, number, chinese_number(found["day"])))
        return days.run(festivals.lunar(year, number, 1), 30)

    return _dated(found, now, in_year, reach=2)


# Every rule begins with one of these, and a search tries none of them at any other character.
STARTS = (
    r"[\d一二两三四五六七八九十几半上下这本今昨前明后大去最近过未接年月周星礼春夏秋冬农阴正腊"
    f"{''.join(name[0] for name in festivals.CHINESE)}]"
)
RULES: tuple[Rule, ...] = (
    (
        f"(?P<near>{_NEAR}|{_BRIGHT}|昨)(?:天|晚|(?<=[今昨明])[日早夜儿])",
        lambda found, now: days.shifted(now.today, "day", _OFFSETS[found["near"]]),
    ),
    (f"{_YEAR}的?今[天日]", _same_day),
    (f"{_YEAR}(?:的?(?P<half>[上下])半年|年?{_PART})?", _year),
    (
        f"(?P<near>)(?P<year>)(?:(?P<half>[上下])半年|{_ALONE}(?<![每青少中老童成])年{_PART})",
        _year,
    ),
    (f"{_IN_YEAR}{_ALONE}(?P<month>{_N}) ?月(?![亮饼薪租光]|天(?!气)|[一两]次){_IN_MONTH}", _month),
    # 5月前 is "before May" and 2020年前 "before 2020": neither is a count.
    (rf"{_ALONE}(?!{_N} ?月|\d{{4}} ?年){_COUNTED}[以之]?[前后]", _away),
    (
        f"(?:最近|(?<![附靠接将])近|过去|这(?=[两几半])|(?P<ahead>未来|接下来))的? ?{_COUNTED}",
        _stretch,
    ),
    (f"(?<![以之目从提])前(?!一[天周年]){_COUNTED}", _just_before),
    ("前些[天日]子?", lambda _, now: days.away(now.today, (2, 14), "day", -1)),
    ("前一?(?:段时间|阵子)", lambda _, now: days.away(now.today, (4, 60), "day", -1)),
    ("(?<![不超经])过[两几]天", lambda _, now: days.away(now.today, (1, 6), "day", 1)),
    (f"{_SHIFT}一?个?月(?![亮饼]){_IN_MONTH}", _shifted_month),
    (f"(?<![每个岁])月{_PART}", _part_of_month),
    (f"{_ALONE}(?P<day>{_N}) ?[号日]", _day_of_month),
    (f"{_SHIFT}一?个?{_WEEK}(?:(?:的?{_WEEK})?(?:(?P<end>末)|{_WEEKDAY}))?", _week),
    (f"{_WEEK}(?:末|{_WEEKDAY})", _weekday),
    (f"(?:{_YEAR}的?|{_SHIFT}个)?(?P<season>[春夏秋冬])[天季]", _season),
    (f"{_IN_YEAR}(?P<name>{any_of(festivals.CHINESE)})节?", _festival),
    (
        f"{_IN_YEAR}(?:(?:[农阴]历闰?|(?=[正腊]月|[一二三四五六七八九十]{{1,2}}月初[一二三四五六七八九十]))"
        f"(?P<month>[正冬腊]|{_N})月|大年(?=初))(?:初?(?P<day>廿?{_N})[号日]?)?",
        _lunar_date,
    ),
)
