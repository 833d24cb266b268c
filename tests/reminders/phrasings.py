"""Tables of phrasings. A row is `message = when | words`, or a message that sets nothing."""

from datetime import datetime
from zoneinfo import ZoneInfo

from dianji.reminders.reading.markers import write_remind
from dianji.reminders.reading.requests import requests

NOW = datetime(2027, 3, 10, 14, 10, tzinfo=ZoneInfo("Asia/Shanghai"))  # a Wednesday


def rows(table):
    return [row.partition(" = ")[::2] for row in table.strip().splitlines()]


def shown(text, timing):
    return write_remind(text, timing, NOW.tzinfo).removeprefix("2027-")


def read(message, now=NOW):
    return " + ".join(shown(each.text, each.timing) for each in requests(message, now, "Yue"))
