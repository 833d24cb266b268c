from datetime import date

import pytest

from dianji.recall.dates.clocks import clocks
from dianji.recall.terms import fold

# A question mark stands for "morning or afternoon: not said".
TIMES = """
at 5 to call mum = 5:00?; at 7:30am = 7:30; 7.30 p.m. = 19:30; 730pm = 19:30; 12am = 0:00
12 pm = 12:00; 17:45 = 17:45; 08:00 = 8:00; 8:00 = 8:00?; at noon = 12:00; at midnight = 24:00
half past six = 6:30?; at quarter to 5 = 4:45?; at ten past 9 pm = 21:10; at six thirty = 6:30?
nine o'clock = 9:00?; at 8 in the evening = 20:00; tonight at 9 = 21:00; tonight at 1am = 25:00
tomorrow morning at 6 = 6:00; move it to 9pm = 21:00; at 11 at night = 23:00; at 12 noon = 12:00
明早八点 = 8:00; 今晚九点半 = 21:30; 下午3点15分 = 15:15; 八点一刻 = 8:15?; 晚上十二点 = 24:00
今晚一点 = 25:00; 中午一点 = 13:00; 凌晨两点 = 2:00; 二十点零五 = 20:05; 晚上8：30 = 20:30
八点一起吃饭 = 8:00?; 周三十点 = 10:00?; 明天一点 = 1:00?; 下午兩點 = 14:00; 周一八点 = 8:00?
this afternoon = afternoon; 明天上午 = morning; 今晚 = night; in the evening = evening
"""
NO_TIMES = """
at 5 dollars; at 30; look at one of them; good morning; from 3 to 5; 25:00; 10:75; version 2.10
早一点; 多喝一点水; 有两点建议; 第三点; 三点五公里; 一时冲动; 早点睡; 晚安; 一点点
"""


def listed(table: str) -> list[str]:
    return table.strip().replace("\n", "; ").split("; ")


@pytest.mark.parametrize("row", listed(TIMES))
def test_a_time_of_day_is_read(row: str) -> None:
    text, expected = row.split(" = ")
    (clock,) = clocks(fold(text))
    shown = f"{clock.hour}:{clock.minute:02}{'' if clock.certain else '?'}"
    assert (clock.part if clock.hour is None else shown) == expected


@pytest.mark.parametrize("text", listed(NO_TIMES))
def test_other_numbers_are_no_times(text: str) -> None:
    assert clocks(fold(text)) == []


def test_a_time_after_midnight_falls_on_the_next_day() -> None:
    (clock,) = clocks("今晚十二点半")
    assert clock.on(date(2027, 1, 31)).isoformat() == "2027-02-01T00:30:00"
