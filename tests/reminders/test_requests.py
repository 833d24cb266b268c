from datetime import UTC

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dianji.reminders import schedules
from dianji.reminders.reading.corrections import correction, may_correct
from dianji.reminders.reading.markers import read_remind, write_remind
from dianji.reminders.reading.requests import requests
from dianji.reminders.schedules import Schedule
from tests.reminders.phrasings import NOW, read, rows, shown

# ruff: noqa: E501
ASKED = """
remind me at 5 to call Mum = 03-10 17:00 | call Mum
Remind me to take the cake out in 20 minutes = 03-10 14:30 | take the cake out
every weekday at 7:30am remind me to stretch = 03-11 07:30 | stretch | weekdays
Can you remind me tomorrow at 8 to buy milk, eggs and bread? = 03-11 08:00 | buy milk, eggs and bread
hey Yue, remind me in an hour and a half about the oven please = 03-10 15:40 | the oven
remind me in 1h 30m to leave = 03-10 15:40 | leave
remind me tomorrow to call Dr. Lee at 5 = 03-11 17:00 | call Dr. Lee
remind me at 5 to confirm the booking at 7 = 03-10 17:00 | confirm the booking at 7
remind me tomorrow to book a table for Friday at 8 = 03-11 09:00 | book a table for Friday at 8
remind me tonight to pack = 03-10 20:00 | pack
At 9 pm, remind me to lock up = 03-10 21:00 | lock up
remind me on Wednesday at noon to water the fern = 03-17 12:00 | water the fern
remind me on May 3rd to renew my passport = 05-03 09:00 | renew my passport
remind me in 2 weeks to chase the refund = 03-24 09:00 | chase the refund
remind me in 3 days at 6pm to call = 03-13 18:00 | call
remind me every Monday and Thursday at 6pm to run = 03-11 18:00 | run | weekly on mon, thu
remind me to pay rent on the 31st of every month = 03-31 09:00 | pay rent | monthly
remind me every other day at 8am to water = 03-11 08:00 | water | every 2 days
every year on March 5 remind me to ring Gran = 2028-03-05 09:00 | ring Gran | yearly
remind me every night at 10 to floss = 03-10 22:00 | floss | daily
remind me at 8am and 8pm to take my pills = 03-11 08:00 | take my pills + 03-10 20:00 | take my pills
I have an exam tomorrow morning, remind me at 10 to go to bed = 03-10 22:00 | go to bed
I have a meeting tomorrow, remind me at 9pm to prepare slides = 03-10 21:00 | prepare slides
Dinner with Sam tomorrow, remind me at 7pm to leave = 03-11 19:00 | leave
Exam tomorrow morning, remind me at 8 to bring my ID = 03-11 08:00 | bring my ID
明天要考试，十点提醒我睡觉 = 03-10 22:00 | 睡觉
明天早上的飞机，晚上八点提醒我值机 = 03-10 20:00 | 值机
wake me up at 6 = 03-11 06:00 | wake me up at 6
set a reminder for 4:45 to join the call = 03-10 16:45 | join the call
My interview is on Friday at 3. Remind me at 2:30 = 03-12 14:30 | My interview is on Friday at 3
Dentist tomorrow at 10am, remind me an hour before = 03-11 09:00 | Dentist tomorrow at 10am
I'm boiling eggs so remind me in 8 min = 03-10 14:18 | I'm boiling eggs
remind me at 4 to eat and remind me at 6 to rest = 03-10 16:00 | eat + 03-10 18:00 | rest
remind me at 5 to watch "Friday at 9" = 03-10 17:00 | watch "Friday at 9"
明早八点提醒我吃药 = 03-11 08:00 | 吃药
半小时后叫我关火 = 03-10 14:40 | 关火
半小时后叫我 = 03-10 14:40 | 半小时后叫我
每周一三五晚上九点半提醒我跑步 = 03-10 21:30 | 跑步 | weekly on mon, wed, fri
记得下午三点提醒我开会哦 = 03-10 15:00 | 开会
提醒我明天上午十点交报告 = 03-11 10:00 | 交报告
明早八点提醒我下午三点开会 = 03-11 08:00 | 下午三点开会
今晚提醒我明天八点出发 = 03-10 20:00 | 明天八点出发
明天下午三点面试，提前半小时提醒我 = 03-11 14:30 | 明天下午三点面试
明天下午三点开会记得提醒我 = 03-11 15:00 | 明天下午三点开会
我在煮面，十分钟后提醒我一下 = 03-10 14:20 | 我在煮面
一个半小时后提醒我收衣服，我先睡了 = 03-10 15:40 | 收衣服
每天晚上十点提醒我睡觉好吗？ = 03-10 22:00 | 睡觉 | daily
每晚十一点提醒我放下手机 = 03-10 23:00 | 放下手机 | daily
工作日早上七点叫我起床 = 03-11 07:00 | 起床 | weekdays
周一到周五早上八点提醒我打卡 = 03-11 08:00 | 打卡 | weekdays
每月15号提醒我还信用卡 = 03-15 09:00 | 还信用卡 | monthly
每个月最后一天提醒我交房租 = 03-31 09:00 | 交房租 | monthly
下周二下午两点提醒我复诊 = 03-16 14:00 | 复诊
明天六点叫我起床 = 03-11 06:00 | 起床
每天早上八点和晚上八点提醒我吃药 = 03-11 08:00 | 吃药 | daily + 03-10 20:00 | 吃药 | daily
帮我定个明早七点的闹钟 = 03-11 07:00 | 帮我定个明早七点的闹钟
明天下午兩點提醒我繳費 = 03-11 14:00 | 繳費
明早八点提醒我问房东什么时候修暖气 = 03-11 08:00 | 问房东什么时候修暖气
今晚十二点提醒我抢票 = 03-11 00:00 | 抢票
"""
NOT_ASKED = """
You remind me of my sister at 5
that reminds me, I have a call at 5
Remind me what we planned for tomorrow at 8?
remind me, is the meeting at 5?
remind me why I agreed to run at 6am
don't remind me at 5, I know
thanks for reminding me at 8
Did you remind me at 5?
my mum would remind me every day at 7 to eat
She said: remind me at 5 to call
I typed "remind me at 5 to call" into my phone
> remind me at 5 to call
remind me to buy milk
remind me yesterday at 5 to call
remind me every 2 hours to drink water
remind me in 9999 years to check
remind me at 5pm EST to dial in
别提醒我明天八点开会
不用提醒我明早八点吃药了
谢谢你提醒我明天八点开会
你八点提醒我吃药了吗
妈妈每天七点叫我起床
老板叫我明天八点开会
他说明天八点提醒我
他发来一句“明早八点提醒我”
这提醒我明天还要上班
明天叫我小王
每两小时提醒我喝水
今天早上八点提醒我吃药
"""
CORRECTED = """
改成九点 = 03-11 09:00
不对，改成后天吧 = 03-12 08:00
改到晚上九点半 = 03-11 21:30
改成每天 = 03-11 08:00 | daily
推迟半小时 = 03-11 08:30
推迟到十点 = 03-11 10:00
actually make it 9 = 03-11 09:00
Move it to Friday please = 03-12 08:00
9pm instead = 03-11 21:00
cancel that reminder = cancel
算了，不用提醒我了 = cancel
把刚才的提醒取消吧 = cancel
会议改成九点了
I had to cancel that trip
make it 9 people
"""


@pytest.mark.parametrize(("message", "expected"), rows(ASKED + NOT_ASKED.lstrip()))
def test_only_a_request_sets_a_reminder(message, expected):
    assert read(message) == expected


@pytest.mark.parametrize(("message", "expected"), rows(CORRECTED))
def test_a_correction_keeps_what_it_does_not_name(message, expected):
    [before] = requests("remind me tomorrow at 8am to go", NOW)
    found = correction(message, before.timing, NOW) if may_correct(message) else None
    assert (found or "" if found in (None, "cancel") else shown("", found)) == expected


def test_after_midnight_tomorrow_morning_is_the_one_that_is_coming():
    night = NOW.replace(hour=0, minute=40)
    assert read("明早八点提醒我吃药", night) == "03-10 08:00 | 吃药"
    assert read("今晚一点提醒我看球", night) == "03-10 01:00 | 看球"
    assert read("remind me tomorrow at 3pm to call", night) == "03-11 15:00 | call"


@pytest.mark.parametrize(
    "message",
    [
        "remind me tomorrow at 730 to leave",
        "remind me tomorrow @ 8 to leave",
        "remind me tomorrow at half seven to leave",
        "remind me at 10 to 6 to leave",
        "remind me in an hour and 15 to pay",
        "remind me tomorrow after work to buy milk",
        "remind me every day at bedtime to floss",
        "remind me at 3pm London time to call",
        "remind me tomorrow at 3, no wait, at 4 to call",
        "remind me to call Mum at 5 and to take my pills at 9",
        "提醒我明天下班买菜",
        "每天早晚八点提醒我吃药",
        "接下来三天每天八点提醒我吃药",
    ],
)
def test_a_time_that_is_only_half_understood_is_left_to_the_model(message):
    assert read(message) == ""


def test_a_long_message_is_read_only_at_its_ends():
    filler = "And then something else happened. " * 450
    assert read(f"{filler}Remind me at 5 to rest") == "03-10 17:00 | rest"
    assert read(f"{filler}Remind me at 5 to rest. {filler}") == ""
    assert read(f'"{filler}Remind me at 5 to rest."') == ""


WORDS = """remind|remind me |at |in |every |0|5|12|31|99|9999|:30|pm| |,|to |and |day|month|years|half |
the 31st of |feb 29|before|tonight|提醒我|叫我|每|周|一|十|百|两|半|点|分|月|号|年|后|提前|明早|到|"|
改成|推迟|make it |r1|2027-02-30 08:00|9999-12-31 23:59"""
soup = st.lists(st.sampled_from([*WORDS.replace("\n", "").split("|"), "|"]), max_size=14)


@settings(max_examples=400)
@given(soup.map("".join))
def test_any_words_are_read_without_failing_and_only_ever_lead_ahead(text):
    before = schedules.at_moment(NOW, NOW.tzinfo)
    correction(text, before, NOW)
    read_remind(text, NOW).timings(NOW)
    for message in (text, f"remind me {text}", f"{text}提醒我"):
        assert all(each.timing.at > NOW and each.text for each in requests(message, NOW))


@given(
    st.datetimes(NOW.replace(tzinfo=None, day=11), NOW.replace(tzinfo=None, year=2030)),
    st.sampled_from(["once", "daily", "weekly", "monthly", "yearly"]),
    st.integers(1, 12),
    st.sets(st.integers(0, 6)),
)
def test_a_marker_that_is_shown_back_reads_as_it_was_stored(start, repeat, every, days):
    schedule = Schedule(
        start=start.replace(second=0, microsecond=0, fold=0),
        repeat=repeat,
        every=1 if repeat == "once" else every,
        days=tuple(sorted(days)) if repeat == "weekly" else (),
    )
    timing = schedules.by_clock(schedule, NOW, NOW.tzinfo)

    marked = read_remind(write_remind("feed the cat", timing, NOW.tzinfo, as_set=True), NOW)

    assert (marked.text, marked.timings(NOW)) == ("feed the cat", [timing])


@pytest.mark.parametrize(
    ("body", "expected"),
    rows("""
2027-03-11T05:00:00Z | run = 03-11 05:00 | run
2027-03-11T05:00+09:00 | run = 03-11 04:00 | run
吃药｜明早八点｜每周一四 = 03-11 08:00 | 吃药 | weekly on mon, thu
time: in 20 minutes | text: "tea" = 03-10 14:30 | tea
tomorrow 05:30 | run | mon wed fri = 03-12 05:30 | run | weekly on mon, wed, fri
2027-03-11 08:00 | drink | every 2 hours
2027-02-30 08:00 | run
"""),
)
def test_a_marker_may_be_loosely_written(body, expected):
    marked = read_remind(body, NOW)
    assert "".join(shown(marked.text, each) for each in marked.timings(NOW)) == expected
    assert all(each.at.tzinfo == UTC for each in marked.timings(NOW))
