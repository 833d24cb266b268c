import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dianji.recall.dates import Span, spans
from dianji.recall.terms import fold

TODAY = date(2024, 6, 12)  # a Wednesday

# Phrase | first day, then the last if it differs. A day without a year is in 2024.
ASKED = """
today | 06-12
I went yesterday | 06-11
last night | 06-11
tomorrow | 06-13
the day before yesterday | 06-10
the day after tomorrow | 06-14
3 days ago | 06-09
twenty-one days ago | 05-22
two weeks ago | 05-26 06-01
two or three days ago | 06-09 06-10
a couple of days ago | 06-08 06-10
a few weeks ago | 05-01 05-29
a month ago | 04-28 05-27
a year ago | 2022-12-13 2023-12-12
in 3 days | 06-15
two days from now | 06-14
last week | 06-03 06-09
this week | 06-10 06-16
next week | 06-17 06-23
the week before last | 05-27 06-02
last weekend | 06-08 06-09
this weekend | 06-15 06-16
two weekends ago | 06-01 06-02
the week of May 7 | 05-06 05-12
the first half of May | 05-01 05-16
over the weekend | 06-08 06-09
last month | 05-01 05-31
next year | 2025-01-01 2025-12-31
on Friday | 06-07
last Wednesday | 06-05
this Friday | 06-14
next Friday | 06-21
Tuesday last week | 06-04
the past two weeks | 05-29 06-12
in the last 3 days | 06-09 06-12
the other day | 06-05 06-11
last spring | 03-01 05-31
last summer | 2023-06-01 2023-08-31
summer 2023 | 2023-06-01 2023-08-31
last winter | 2023-12-01 02-29
in May | 05-01 05-31
in July | 2023-07-01 2023-07-31
last June | 2023-06-01 2023-06-30
next March | 2025-03-01 2025-03-31
May 2022 | 2022-05-01 2022-05-31
March last year | 2023-03-01 2023-03-31
early May | 05-01 05-10
mid-March | 03-11 03-20
late June | 2023-06-21 2023-06-30
the beginning of 2023 | 2023-01-01 2023-03-31
the end of last month | 05-21 05-31
the first week of May | 05-01 05-07
the last week of August 2023 | 2023-08-25 2023-08-31
the first weekend of May | 05-04 05-05
2023-05-07 | 2023-05-07
2023/5/7 | 2023-05-07
2023-05-07T10:30:00Z | 2023-05-07
25/12/2023 | 2023-12-25
7 May 2023 | 2023-05-07
7 May, 2023 | 2023-05-07
May 7th | 05-07
Sunday, May 7, 2023 | 2023-05-07
the 7th of May | 05-07
Feb 29 | 02-29
May 3-7 | 05-03 05-07
on the 3rd | 06-03
the 3rd of last month | 05-03
in 2022 | 2022-01-01 2022-12-31
since 2020 | 2020-01-01 2020-12-31
before May | 05-01 05-31
as of 7 May 2023 | 2023-05-07
the week before 9 June 2023 | 2023-06-02 2023-06-08
the week after 9 June 2023 | 2023-06-10 2023-06-16
the weekend before 17 July 2023 | 2023-07-15 2023-07-16
the Friday before 15 July 2023 | 2023-07-14
the Friday after 14 July 2023 | 2023-07-21
two days before Christmas | 2023-12-23
between May and July 2022 | 2022-05-01 2022-07-31
between August 11 and August 15 2023 | 2023-08-11 2023-08-15
from Monday to Wednesday | 06-10 06-12
from 2019 to 2021 | 2019-01-01 2021-12-31
Christmas | 2023-12-25
New Year's Eve | 2023-12-31
Halloween 2021 | 2021-10-31
last Thanksgiving | 2023-11-23
Easter | 03-31
next Easter | 2025-04-20
Valentine's | 02-14
Chinese New Year | 02-09 02-16
the Mid-Autumn Festival | 2023-09-29
今天 | 06-12
昨晚 | 06-11
前天 | 06-10
大前天 | 06-09
後天 | 06-14
三天前 | 06-09
两三天前 | 06-09 06-10
十几天前 | 05-24 05-31
几天前 | 06-06 06-10
两周前 | 05-26 06-01
半年前 | 2023-10-28 01-27
一个多月前 | 04-12 05-13
10天后 | 06-22
上周 | 06-03 06-09
上周三 | 06-05
上上周 | 05-27 06-02
下周一起吃饭 | 06-17 06-23
这周天气不错 | 06-10 06-16
这个周末 | 06-15 06-16
星期天 | 06-09
上个月初我说了什么 | 05-01 05-10
上个月中 | 05-11 05-20
上个月底 | 05-21 05-31
上个月上旬 | 05-01 05-10
上个月3号 | 05-03
月底 | 05-21 05-31
年初 | 01-01 03-31
年底 | 2023-10-01 2023-12-31
去年的今天 | 2023-06-12
去年年底 | 2023-10-01 2023-12-31
去年下半年 | 2023-07-01 2023-12-31
前年三月 | 2022-03-01 2022-03-31
去年冬天 | 2023-12-01 02-29
上个夏天 | 2023-06-01 2023-08-31
最近三个月 | 03-13 06-12
过去十天 | 06-02 06-12
前几天 | 06-05 06-11
暑假 | 2023-07-01 2023-08-31
寒假 | 01-15 02-29
2023年5月7日 | 2023-05-07
2023 年 5 月 7 日 | 2023-05-07
二〇二三年五月 | 2023-05-01 2023-05-31
23年5月 | 2023-05-01 2023-05-31
五月七号 | 05-07
5月前 | 05-01 05-31
2022年 | 2022-01-01 2022-12-31
2020年之前 | 2020-01-01 2020-12-31
3号 | 06-03
31号 | 05-31
从5月3日到7日 | 05-03 05-07
从去年11月到2月 | 2023-11-01 02-29
从上周到今天 | 06-03 06-12
在2023-05-07那天 | 2023-05-07
元旦 | 01-01
五一 | 05-01 05-05
国庆 | 2023-10-01 2023-10-07
双十一 | 2023-11-11
去年春节 | 2023-01-21 2023-01-28
过年 | 02-09 02-16
除夕 | 02-09
元宵节 | 02-24
清明 | 04-04
端午 | 06-10
七夕 | 2023-08-22
中秋那天 | 2023-09-29
今年中秋 | 09-17
重阳 | 2023-10-23
腊八 | 01-18
冬至 | 2023-12-22
农历八月十五 | 2023-09-29
大年初三 | 02-12
"""
TOLD = """
on Friday | 06-14
on Monday | 06-10
in July | 07-01 07-31
in May | 05-01 05-31
late June | 06-21 06-30
I went yesterday | 06-11
下周三面试 | 06-19
15号 | 06-15
月底 | 06-21 06-30
中秋 | 09-17
暑假 | 07-01 08-31
"""
NOT_DATES = """
I may go|this may help|these 2 may work|we march on|they march 5 miles|June said hi|I fall a lot
on the 3rd floor|every Friday|it costs $2023|in 2000 words|from 2000 to 3000|version 2023.5.7
1.2.3|01/02|01/02/2023|February 30, 2023|2023-13-45|7 May 9999|5000 years ago|the next day
I haven't swum in two years|the last week of school|good morning|an easter egg
5号线|3号楼|一点|十分|35块|五月天|以前天天跑步|然后天气变了|每周三|一周三次|一五一十|不过年轻人
2月30日|2023年13月|9999年|一日三餐|中山路5号|三个月|清明上河图|服务很周到
"""


def rows(table: str, *, looking_back: bool) -> list[tuple[str, bool, date, date]]:
    parsed = []
    for line in table.strip().splitlines():
        text, written = line.split(" | ")
        ends = [date.fromisoformat(f"2024-{day}"[-10:]) for day in written.split()]
        parsed.append((text, looking_back, ends[0], ends[-1]))
    return parsed


@pytest.mark.parametrize(
    ("text", "looking_back", "first", "last"),
    rows(ASKED, looking_back=True) + rows(TOLD, looking_back=False),
)
def test_a_phrase_names_its_days(text: str, looking_back: bool, first: date, last: date) -> None:
    found = spans(fold(text), TODAY, looking_back=looking_back)
    assert [(span.first, span.last) for span in found] == [(first, last)]


@pytest.mark.parametrize("text", NOT_DATES.strip().replace("\n", "|").split("|"))
def test_a_lookalike_is_no_date(text: str) -> None:
    assert spans(fold(text), TODAY, looking_back=True) == []


def test_spans_say_where_their_phrases_stand() -> None:
    text = "我上周三说 next friday 要走"
    found = spans(text, TODAY, looking_back=False)
    assert [text[span.start : span.end] for span in found] == ["上周三", "next friday"]


@pytest.mark.parametrize("text", ["last winter", "去年冬天"])
def test_in_january_last_winter_is_not_the_present_one(text: str) -> None:
    assert spans(text, date(2024, 1, 10), looking_back=True) == [
        Span(date(2022, 12, 1), date(2023, 2, 28), 0, len(text))
    ]


def test_only_the_first_eight_are_returned() -> None:
    found = spans("昨天," * 1000, TODAY, looking_back=True)
    assert [span.start for span in found] == list(range(0, 24, 3))


def test_the_lunar_calendar_is_loaded_only_when_needed() -> None:
    program = (
        "import sys, datetime; from dianji.recall.dates import spans;"
        "spans('yesterday', datetime.date(2024, 6, 12), looking_back=True);"
        "assert 'lunar_python' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


PIECES = [fold(text) for text, *_ in rows(ASKED, looking_back=True)] + [
    *"0123456789 -/.年月日号周天前后到个多半几十两零初",
    *(" to ", " and ", "between ", "the week before ", "early ", "last ", " ago", "农历"),
]


@settings(deadline=None)
@given(
    text=st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
    today=st.dates() | st.dates(date(2020, 1, 1), date(2030, 1, 1)),
    looking_back=st.booleans(),
)
def test_any_text_gives_ordered_spans(text: str, today: date, looking_back: bool) -> None:
    position = 0
    for span in spans(text, today, looking_back=looking_back):
        assert span.first <= span.last
        assert position <= span.start < span.end <= len(text)
        position = span.end
