"""Invented and model-labelled after the rules were written. Only the time is compared."""

import re

from tests.reminders.phrasings import read, rows

ASKED = """
could u remind me around 6ish to start dinner = 03-10 18:00
pls remind me tmrw morning to email the landlord = 03-11 09:00
Remind me in half an hour that the laundry's done = 03-10 14:40
I always forget my vitamins. Can you remind me every morning at 8? = 03-11 08:00 daily
remind me friday at 4pm to submit my timesheet = 03-12 16:00
Hey can you remind me to call the vet at 9am tomorrow = 03-11 09:00
ok going to nap, wake me in 45 mins = 03-10 14:55
Remind me next Monday about the insurance thing = 03-15 09:00
don't let me forget to lock the shed at 10pm = 03-10 22:00
remind me this evening to text Sam back = 03-10 18:00
Would you mind reminding me at 7 to take the bins out? = 03-10 19:00
remind me on the 20th to cancel the trial = 03-20 09:00
Remind me every Sunday night to plan the week = 03-14 20:00 weekly
remind me to stand up in 10 = 03-10 14:20
in two hours remind me to move the car = 03-10 16:10
remind me at 18:30 to leave for the station = 03-10 18:30
Please remind me daily at 9pm to write in my journal = 03-10 21:00 daily
remind me the day after tomorrow at noon to pick up the cake = 03-12 12:00
set a reminder to call grandma on Saturday at 11 = 03-13 11:00
remind me at quarter past six to feed the dog = 03-10 18:15
remind me on weekdays at 12:30 to eat lunch = 03-11 12:30 weekdays
Train's at 7:40 tomorrow morning, remind me 30 minutes before = 03-11 07:10
remind me on the first of every month to pay the rent = 04-01 09:00 monthly
thanks! also remind me at 8pm to charge my headphones = 03-10 20:00
remind me 2 call dad at 6 = 03-10 18:00
I need a reminder at 3:30 for my meds = 03-10 15:30
remind me to ask Jo about the tickets tomorrow afternoon = 03-11 15:00
Remind me on 2 April at 10:00 to do my taxes = 04-02 10:00
lol ok remind me in 5 min = 03-10 14:15
give me a nudge at 4 so I stop working = 03-10 16:00
晚上七点记得提醒我给妈妈打电话 = 03-10 19:00
十五分钟之后提醒我去拿快递 = 03-10 14:25
能不能明天中午提醒我订机票呀 = 03-11 12:00
后天早上九点提醒我去医院 = 03-12 09:00
我眯一会儿，二十分钟后喊我 = 03-10 14:30
周五下午四点提醒我写周报 = 03-12 16:00
以后每天早上七点半叫我起床吧 = 03-11 07:30 daily
3月20号提醒我给小李过生日 = 03-20 09:00
提醒我一下，五点要去接孩子 = 03-10 17:00
每周日晚上八点提醒我给家里打电话 = 03-14 20:00 weekly
过一个小时提醒我起来活动活动 = 03-10 15:10
宝宝明早6:50叫我哦 = 03-11 06:50
麻烦你今晚10点提醒我关空调，谢谢 = 03-10 22:00
下个月1号提醒我交物业费 = 04-01 09:00
明天要交材料，早上八点提醒我一下 = 03-11 08:00
两个小时以后提醒我吃第二次药 = 03-10 16:10
等会儿四点提醒我开会 = 03-10 16:00
每个工作日下午六点提醒我下班打卡 = 03-10 18:00 weekdays
这周六上午十点提醒我去健身房 = 03-13 10:00
明天早上提醒我带伞 = 03-11 09:00
记得明晚八点半提醒我看直播 = 03-11 20:30
到五点的时候提醒我点外卖 = 03-10 17:00
每年6月18号提醒我结婚纪念日 = 06-18 09:00 yearly
今天下班前五点半提醒我发邮件 = 03-10 17:30
提醒我今晚早点睡 = 03-10 20:00
差十分六点提醒我出门 = 03-10 17:50
我怕忘了 明天九点提醒我交作业 = 03-11 09:00
中秋节提醒我买月饼 = 09-15 09:00
给我设个下午三点的提醒，要开会 = 03-10 15:00
一刻钟后提醒我关烤箱 = 03-10 14:25
"""
NOT_ASKED = """
These songs remind me of summer 2019
rainy mornings always remind me to slow down
Remind me again who Sarah is?
Remind me never to drink coffee at 9pm again
you were supposed to remind me at 8!
why didn't you remind me this morning
my phone reminds me every day at 7 to take it
no need to remind me tomorrow, it's done
I set a reminder for 5 already
Can you remind me how the story ended last night?
remind me when we last talked about Friday
I'll ask Tom to remind me at 6
stop reminding me every morning
The birds wake me up at 5 every day
remind me, did I say 7 or 8 tomorrow?
how do I set a reminder for 8am on my iphone
Remind me about our first chat in March
please don't wake me before 10 tomorrow
Photos like that, at night, remind me of home
if I ever say "wake me at 5", ignore it
你昨天八点怎么没提醒我
多亏你早上提醒我带伞
我已经定了明早七点的闹钟
闹钟每天六点叫我起床，烦死了
明天别叫我了，我要睡懒觉
同事提醒我下午三点有会
你刚才提醒我三点开会，我记住了
手机十点提醒我该睡觉了
你可以提醒我什么
提醒我一下我们上周五聊了啥
医生叫我每天晚上八点吃药
我让室友明早七点叫我
以后不用每天八点提醒我了
你明天会提醒我吗
早上六点叫我起床的是我家猫
刚才，老师提醒我明天交作业
每天提醒我自己要开心
今天下午三点叫我去办公室，结果又没事
这件事提醒我们明天要早点到
从今天起叫我老大
"""


def time_of(message):
    found = re.fullmatch(r"(.{11}) \| [^|+]*(?:\| (\w+)[^+]*)?", stored := read(message))
    return " ".join(filter(None, found.groups())) if found else stored


def test_most_further_requests_are_read_and_none_wrongly():
    wrong = {text: got for text, wanted in rows(ASKED) if (got := time_of(text)) != wanted}
    fired = {text: got for text, _ in rows(NOT_ASKED) if (got := time_of(text))}

    assert fired == {}
    assert len(wrong) <= 4 and not any(wrong.values()), wrong
