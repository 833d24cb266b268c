"""Values that are numbers or dates. Each reader gives one spelling, or None if it is not sure."""

import re
from datetime import date
from decimal import Decimal

from dianji.recall.dates.numerals import chinese_number, english_amount

_ONES = "(?:one|two|three|four|five|six|seven|eight|nine)"
_ENGLISH = (
    rf"(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[ -]{_ONES})?|{_ONES}"
    "|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
)
# Not 二十七八 or 三四十, which are ranges.
_CHINESE = "[一二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]"
_DIGIT = "[一二两三四五六七八九]"
_UNITS = {"十": 10, "百": 100, "千": 1000, "k": 1000, "万": 10000, "w": 10000}
_CURRENCIES = {"$": r"\$|usd|dollars?|美元", "£": "£|gbp|pounds?|英镑", "€": "€|eur|euros?|欧元"}
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_DAY = r"(?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?:,? (?P<year>\d{4}))?"
_DATES = (
    rf"{_DAY} (?:of )?{_MONTH}{_YEAR}",
    rf"{_MONTH} {_DAY}{_YEAR}",
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<year>)(?P<month>\d\d)-(?P<day>\d\d)",  # but 5/3 is March in Britain and May in America
    r"(?P<month>\d\d?)[/.](?P<day>1[3-9]|[23]\d)(?:/(?P<year>\d{4}))?",
    r"(?P<day>1[3-9]|[23]\d)/(?P<month>\d\d?)(?:/(?P<year>\d{4}))?",
    rf"(?:(?P<year>\d{{4}}|[〇零一二三四五六七八九]{{4}})年)?(?P<month>\d\d?|{_CHINESE})月"
    rf"(?P<day>\d\d?|{_CHINESE})[日号]?",
)


def count(text: str) -> str | None:
    if re.fullmatch("[0-9]{1,4}", text):
        return text
    if re.fullmatch(_ENGLISH, text):
        return str(int(english_amount(text)[0]))
    return str(chinese_number(text)) if re.fullmatch(_CHINESE, text) else None


def counted(text: str) -> str | None:
    return count(re.sub("(?<=.)[个只位名口条辆本年]$| (?:kids?|child|children|years?)$", "", text))


def size(text: str) -> str:
    text = re.sub("^(?:size |no[. ] ?|number |#)|(?<=.)[码号]$", "", text)
    return count(text) or {"small": "s", "medium": "m", "large": "l"}.get(text, text)


def code(text: str) -> str:
    return re.sub(r"(?<=\w)[ ·-](?=\w)", "", text)


def money(text: str) -> str | None:
    """A sum by the month or in yuan is the same sum without those words."""
    text = re.sub(
        "^每个?月|(?: ?/ ?| a | per )(?:month|mo|月)$|每月$|一个月$| monthly$| pcm$", "", text
    )
    text = re.sub("^(?:¥|rmb ?)|(?:(?<![美欧])元|块钱?| yuan| ?rmb)$", "", text)
    for sign, names in _CURRENCIES.items():
        if (bare := re.sub(f"^(?:{names}) ?| ?(?:{names})$", "", text)) != text:
            return (amount := _amount(bare)) and sign + amount
    return _amount(text)


def _amount(text: str) -> str | None:
    """Of 1.5万, 15k, 1万5 and 一万五千."""
    if found := re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{1,2})?)([千k万w]?)", text):
        return f"{(Decimal(found[1]) * _UNITS.get(found[2], 1)).normalize():f}"
    digit = f"(?:{_DIGIT}|[1-9])"
    found = re.fullmatch(
        f"(?:({_CHINESE}|[1-9][0-9]?)(万))?(?:({digit})(千))?(?:({digit})(百))?(?:({digit})(十))?"
        f"(?:(?<=[万千百十])({digit}))?",
        text,
    )
    if not found or not text:
        return None
    *parts, last = found.groups()
    terms = [(n, _UNITS[unit]) for n, unit in zip(parts[::2], parts[1::2], strict=True) if unit]
    terms.append((last or "0", terms[-1][1] // 10))
    return str(sum(chinese_number(number) * unit for number, unit in terms))


def clock(text: str) -> str | None:
    """As 23:30. An hour with no part of the day is taken as written."""
    found = re.fullmatch(
        rf"(?:at )?(早[上晨]|上午|凌晨|下午|晚上)?([0-9]{{1,2}}|{_CHINESE})"
        r"(?:[:.点]([0-9]{2})分?|点(半)|点[钟整]?)? ?(?:([ap])\.?m)?",
        text,
    )
    if not found or text.isdigit():
        return None
    part, hour = found[1] or found[5], chinese_number(found[2])
    if part and hour <= 12:
        is_late = part in ("p", "下午") or (part == "晚上" and 5 < hour < 12)
        hour = hour % 12 + 12 * is_late
    return f"{hour:02}:{found[3] or ('30' if found[4] else '00')}"


def age(text: str) -> str | None:
    found = re.fullmatch(
        r"(?:aged? |今年)?(.+?)(?:周?岁了?|[ -](?:years?|yrs?)(?:[ -]old)?| ?y/?o)?", text
    )
    return count(found[1]) if found else None


def year(text: str) -> str | None:
    found = re.fullmatch("(?:in )?([0-9]{4}|[一二][〇零一二三四五六七八九]{3})年?", text)
    return str(chinese_number(found[1])) if found else None


def day(text: str) -> str | None:
    """As 1995-05-03, or 05-03 without a year."""
    text = re.sub("^(?:on |每年的?|[公阳]历)", "", text)
    found = next(filter(None, (re.fullmatch(each, text, re.ASCII) for each in _DATES)), None)
    if not found:
        return None
    names = enumerate(_MONTH_NAMES.split(), 1)
    named = (number for number, name in names if name.startswith(found["month"]))
    try:
        month = next(named, 0) or chinese_number(found["month"])
        # 2000 has a 29th of February.
        whole = date(chinese_number(found["year"] or "2000"), month, chinese_number(found["day"]))
    except ValueError:
        return None
    return whole.isoformat() if found["year"] else whole.isoformat()[5:]


def phone(text: str) -> str | None:
    digits = re.sub(r"[ ().\-‐–]", "", text)
    # These two codes are left out at home, where the numbers have shapes of their own.
    digits = re.sub(r"^\+(?:86(?=1[3-9][0-9]{9}$)|1(?=[2-9][0-9]{9}$))", "", digits)
    return digits if re.fullmatch(r"\+?[0-9]{5,17}", digits) else None


def height(text: str) -> str | None:
    if found := re.fullmatch(r"([0-9]{2,3}) ?(?:cm|厘米|公分|centimet(?:er|re)s)", text):
        return f"{found[1]}cm"
    if re.fullmatch("1[4-9][0-9]", text):
        return f"{text}cm"
    feet = r"([3-7]) ?(?:'|ft|foot|feet) ?(?:([0-9]{1,2}) ?(?:\"|''|in|inches)?)?"
    if found := re.fullmatch(feet, text):
        return f"{found[1]}ft{found[2] or 0}"
    found = re.fullmatch(r"([12])\.([0-9]{1,2}) ?(?:m|米|met(?:er|re)s)", text)
    if found := found or re.fullmatch("([12一两])米([0-9]{1,2}|[零一二三四五六七八九]{1,2})", text):
        tenths = "".join(str(chinese_number(digit)) for digit in found[2])
        return f"{chinese_number(found[1])}{tenths:0<2}cm"
    return None


def weight(text: str) -> str | None:
    found = re.fullmatch(r"(.{1,8}?) ?(kgs?|kilo(?:gram)?s|公斤|千克|斤|lbs?|pounds|磅)", text)
    amount = found and (count(found[1]) or _amount(found[1]))
    if not found or not amount:
        return None
    # 斤 weighs more in Taiwan, where it merges wrongly only with exactly half its number in kilos.
    number = Decimal(amount) / (2 if found[2] == "斤" else 1)
    return f"{number.normalize():f}{'lb' if found[2][0] in 'lp磅' else 'kg'}"


def blood(text: str) -> str | None:
    found = re.fullmatch(
        r"(?:type )?(ab|a|b|o)(?:型血?)? ?(?:(\+|positive|阳性)|(-|negative|阴性))?", text
    )
    return found[1] + ("+" if found[2] else "-" if found[3] else "") if found else None
