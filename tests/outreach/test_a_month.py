"""Three invented users live through a month on one server, across a change of daylight saving."""

from datetime import UTC, datetime, time, timedelta
from functools import partial
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from tests.outreach.friend import Friend
from tests.support.days import pass_until

START = datetime(2027, 3, 1, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
# Each hop but the last lands in a day that has just begun.
HOPS = ["Pacific/Kiritimati", "Europe/London", "America/Los_Angeles", "Asia/Tokyo"] * 5


@pytest.fixture
def database_url():
    return None


class Life:
    def __init__(self, server, name, zone, slugs, frequency):
        self.server, self.friend, self.slugs = server, Friend(server, zone, name), slugs
        self.zones, self.said = [(START - DAY, ZoneInfo(zone))], []
        for slug in slugs:
            self.friend.phone.new_companion(slug)
            self.friend.wants(frequency, slug)

    def say(self, text):
        for slug in self.slugs:
            self.friend.on(slug).send(text, reply="none")
        self.said.append((self.server.clock.now(), text))

    def fly(self, zone):
        self.friend.change(time_zone=zone)
        self.zones.append((self.server.clock.now(), ZoneInfo(zone)))

    def local(self, at):
        return at.astimezone([zone for since, zone in self.zones if since <= at][-1])

    def check(self):
        """Answers the check-ins, which keep every rule."""
        got = self.friend.check_ins(*self.slugs)
        got = [each._replace(at=each.at.astimezone(UTC)) for each in got]
        for each in got:
            assert time(8) <= self.local(each.at).time() < time(23)
            for at, text in self.said:
                assert not at <= each.at < at + (9 * HOUR if "晚安" in text else HOUR)
            that_day = [other.slug for other in got if each.at <= other.at < each.at + DAY]
            assert len(that_day) <= 5 and that_day.count(each.slug) <= 3
        for slug in self.slugs:
            for start, end in pairwise([*(at for at, _ in self.said), START + 99 * DAY]):
                ignored = [each.at for each in got if each.slug == slug and start < each.at < end]
                gaps = [later - earlier for earlier, later in pairwise(ignored)]
                assert len(ignored) <= 3
                assert all(later > 1.4 * earlier for earlier, later in pairwise(gaps))
        return got


def test_a_month_keeps_every_rule_and_follows_up_each_plan(server, model):
    server.clock.set(START.isoformat())
    model.default = Friend.answer
    chatty = Life(server, "owner", "Asia/Shanghai", ["a", "b", "c"], "often")
    silent = Life(server, "quiet", "America/New_York", ["a"], "normal")
    travelling = Life(server, "rover", "Europe/London", ["a", "b", "c"], "often")

    def at(life, day, hour):
        return datetime(2027, 3, day, hour, tzinfo=life.zones[0][1])

    script = [
        (at(silent, 1, 19), partial(silent.say, "Still waiting to hear about the flat")),
        (at(silent, 1, 20), partial(silent.say, "A bit worried about my knee")),
        (at(silent, 1, 21), partial(silent.say, "I have an interview on March 15 at 3pm")),
        (at(chatty, 9, 12), partial(chatty.say, "我后天下午三点去面试，好紧张")),
    ]
    for day in range(1, 31):
        script += [
            (at(chatty, day, 7), partial(chatty.say, f"第{day}天了，还在等结果")),
            (at(chatty, day, 21), partial(chatty.say, "有点担心，不过先睡啦，晚安")),
            (at(travelling, day, 6), partial(travelling.say, f"Heading to stop number {day}")),
        ]
    for number, zone in enumerate(HOPS):
        script.append((START + 5 * DAY + number * 17 * HOUR, partial(travelling.fly, zone)))
    for moment, act in sorted(script, key=lambda each: each[0]):
        pass_until(server, moment)
        act()
    pass_until(server, START + 31 * DAY)

    to_chatty, to_silent, to_travelling = chatty.check(), silent.check(), travelling.check()
    assert len(to_chatty) > 40 and len(to_travelling) > 40
    assert len({each.at.minute for each in to_chatty}) > 20
    for got, plan in ((to_chatty, at(chatty, 11, 15)), (to_silent, at(silent, 15, 15))):
        asked = [each for each in got if each.kind == "plan"]
        assert asked and all(plan + HOUR < each.at < plan + 3 * DAY for each in asked)
        assert len({each.slug for each in asked}) == len(asked)
        others = [each.occasion["message"]["text"] for each in got if each.kind == "thread"]
        assert not any("面试" in text or "interview" in text for text in others)
    assert [each.kind for each in to_silent] == ["thread", "thread", "plan"]
