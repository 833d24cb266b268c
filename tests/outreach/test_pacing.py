from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from dianji.outreach.check_ins import pacing
from dianji.outreach.check_ins.pacing import DAY, HOUR, Chance, Standing
from dianji.outreach.check_ins.preferences import USUAL_QUIET
from dianji.outreach.check_ins.schemas import QuietHours
from dianji.replies.occasions import Occasion

NOW = datetime(2027, 3, 13, 12, tzinfo=UTC)
hours = st.integers(-96, 96).map(lambda count: NOW + count * HOUR)
wall_times = st.times().map(lambda each: each.replace(second=0, microsecond=0))


def chance(kind, start):
    return Chance(kind, start, start + 3 * DAY, Occasion(kind, ""))


def test_times_vary_and_lean_toward_when_the_user_talks():
    standing = Standing(UTC, USUAL_QUIET, "normal", NOW, NOW, None, [], {20: 25, 21: 30, 12: 2})
    dice, thread = Random(1), [chance("thread", NOW)]

    drawn = [pacing.plan(standing, thread, NOW, dice) for _ in range(100)]

    by_hour = Counter(each.hour for each in drawn)
    assert by_hour[20] + by_hour[21] > 55  # of 13 by chance
    assert len(by_hour) > 6


@settings(max_examples=60)
@given(
    zone=st.sampled_from(["America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe"]),
    quiet=st.builds(QuietHours, start=wall_times, end=wall_times),
    frequency=st.sampled_from(["rare", "normal", "often"]),
    not_before=hours,
    unanswered=st.lists(hours.filter(lambda at: at < NOW), max_size=3).map(sorted),
    chances=st.lists(st.builds(chance, st.sampled_from(pacing.RANKED), hours), max_size=3),
)
def test_a_planned_time_is_one_that_the_rules_allow(
    zone, quiet, frequency, not_before, unanswered, chances
):
    last = unanswered[-1] if unanswered else None
    standing = Standing(
        ZoneInfo(zone), quiet, frequency, not_before, NOW - 5 * DAY, last, unanswered, {}
    )

    at = pacing.plan(standing, chances, NOW, Random(0))

    if at:
        assert len(unanswered) < 3 and at >= max(NOW, not_before)
        assert not last or at - last >= timedelta(hours=8)
        assert any(each.start <= at < each.end for each in chances)
        due = pacing.due(standing, chances, at)
        assert bool(due) != quiet.hold(at.astimezone(standing.zone).time())
