"""Times as phones and spreadsheets write them."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, timedelta

from dianji.transfer.chats.clocks import WallClock, from_epoch, from_iso
from dianji.transfer.chats.dates import DATE, Dates
from dianji.transfer.chats.reading import Reading

_BEFORE_NOON = ["am", "凌晨", "清晨", "早上", "上午", "午前", "오전", "vorm"]
_FROM_NOON = ["pm", "中午", "下午", "傍晚", "午後", "오후", "nachm"]
_NIGHT = ["晚上", "半夜", "午夜"]
_SPACE = "[ \u00a0\u2009\u202f]"
_PERIOD = "|".join([rf"[AaPp]\.?{_SPACE}?[Mm]", *_BEFORE_NOON, *_FROM_NOON, *_NIGHT])

# Its groups: date, period, hour, minute, second, period.
STAMP = (
    rf"({DATE})(?:,?{_SPACE}+(?:klo |à |um |at )?|,|T)(?:({_PERIOD}){_SPACE}?)?"
    rf"(\d\d?)[:.](\d\d)(?:[:.](\d\d))?(?:{_SPACE}?({_PERIOD})\.?)?"
)

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<year>\d{4}|\d\d)\b"
_NAMED_MONTHS = [
    re.compile(rf"(?:[a-z]+,? )?{one}[- /]{other},?[- /]{_YEAR}", re.IGNORECASE | re.ASCII)
    for one, other in ((_MONTH, _DAY), (_DAY, _MONTH))
]
_WHOLE_STAMP = re.compile(rf"{STAMP}(?:\.\d+)?")
_ISO_WITH_ZONE = re.compile(r"(.*:\d\d(?:\.\d+)?) ?(Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)", re.IGNORECASE)
_SERIAL = re.compile(r"[3-6]\d{4}[.,]\d+")
_SERIAL_START = date(1899, 12, 30)


class Stamps:
    """Reads one file's times in order. `all_dates` looks ahead, if their order is in doubt."""

    def __init__(self, reading: Reading, all_dates: Callable[[], Iterable[str]] = tuple) -> None:
        self._clock = WallClock(reading.zone)
        self._dates = Dates(all_dates, reading.day_first)

    def matched(self, found: re.Match[str]) -> datetime | None:
        """For a pattern whose first groups are those of `STAMP`."""
        written, before, hours, minute, second, after = found.group(1, 2, 3, 4, 5, 6)
        if (day := self._dates.read(written)) is None:
            return None
        hour = _on_24_hours(int(hours), before or after) if before or after else int(hours)
        return self._clock.at(day, hour, int(minute), int(second) if second else 0)

    def read(self, written: str) -> datetime | None:
        """A time on its own, in any of the usual spellings."""
        written = written.strip()
        if found := _WHOLE_STAMP.fullmatch(written):
            return self.matched(found)
        if len(written) > 64:
            return None
        if _SERIAL.fullmatch(written):
            days, seconds = divmod(round(float(written.replace(",", ".")) * 86400), 86400)
            day = _SERIAL_START + timedelta(days)
            return self._clock.at(day, seconds // 3600, seconds // 60 % 60, seconds % 60)
        if found := _ISO_WITH_ZONE.fullmatch(written):
            return from_iso(found[1] + ("Z" if found[2].isalpha() else found[2]))
        for pattern in _NAMED_MONTHS:
            if found := pattern.match(written):
                year, month = f"20{found['year']}"[-4:], _MONTHS.index(found["month"].lower()) + 1
                return self.read(f"{year}-{month}-{found['day']}{written[found.end() :]}")
        return from_epoch(written)


def dates_in(times: Iterable[str]) -> Iterator[str]:
    return (found[1] for each in times if (found := _WHOLE_STAMP.fullmatch(each.strip())))


def _on_24_hours(hour: int, period: str) -> int:
    if hour > 12:
        return hour
    if period in _NIGHT:
        return hour % 12 if hour % 12 < 5 else hour + 12
    if period == "中午" and hour == 11:
        return hour
    return hour % 12 + (12 if period[0] in "Pp" or period in _FROM_NOON else 0)
