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
    rf"(?:(?P<year>\d{{4}}|[〇零一二三四五六七八九]{{4}})年)?(?P<month>\d\d?|{_CHINESE})月"
    rf"(?P<day>\d\d?|{_CHINESE})[日号]?",
)


def count(text: str) -> str | None:
    if re.fullmatch("[0-9]{1,4}", text):
        return text
    if re.fullmatch(_ENGLISH, text):
        return str(int(english_amount(text)[0]))
    return str(chinese_number(text)) if re.fullmatch(_CHINESE, text) else None


def age(text: str) -> str | None:
    found = re.fullmatch(
        r"(?:aged? |今年)?(.+?)(?:周?岁了?|[ -](?:years?|yrs?)(?:[ -]old)?| ?y/?o)?", text
    )
    return count(found[1]) if found else None


def year(text: str) -> str | None:
    found = re.fullmatch("((?:19|20)[0-9]{2})年?", text)
    return found[1] if found else None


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
    return digits if re.fullmatch(r"\+?[0-9]{5,17}", digits) else None


def height(text: str) -> str | None:
    if found := re.fullmatch(r"([0-9]{2,3}) ?(?:cm|厘米|公分|centimet(?:er|re)s)", text):
        return f"{found[1]}cm"
    found = re.fullmatch(r"([12])\.([0-9]{1,2}) ?(?:m|米|met(?:er|re)s)", text)
    if found := found or re.fullmatch("([12一两])米([0-9]{1,2}|[零一二三四五六七八九]{1,2})", text):
        tenths = "".join(str(chinese_number(digit)) for digit in found[2])
        return f"{chinese_number(found[1])}{tenths:0<2}cm"
    return None


def weight(text: str) -> str | None:
    found = re.fullmatch(
        r"([0-9]{1,3}(?:\.[0-9]{1,2})?) ?(kgs?|kilo(?:gram)?s|公斤|千克|斤|lbs?|pounds|磅)", text
    )
    if not found:
        return None
    # 斤 is not converted: it weighs more in Taiwan and Hong Kong.
    unit = "斤" if found[2] == "斤" else "lb" if found[2][0] in "lp磅" else "kg"
    return f"{Decimal(found[1]).normalize():f}{unit}"


def blood(text: str) -> str | None:
    found = re.fullmatch(
        r"(?:type )?(ab|a|b|o)(?:型血?)? ?(?:(\+|positive|阳性)|(-|negative|阴性))?", text
    )
    return found[1] + ("+" if found[2] else "-" if found[3] else "") if found else None
