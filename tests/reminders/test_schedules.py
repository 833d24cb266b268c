from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from dianji.reminders import schedules
from dianji.reminders.schedules import Schedule

NEW_YORK = ZoneInfo("America/New_York")
# Lord Howe shifts by half an hour, and Santiago at midnight.
ZONES = ["America/New_York", "Europe/London", "Australia/Lord_Howe", "America/Santiago"]


def deliveries(start, zone, count, **fields):
    schedule = Schedule(start=datetime.fromisoformat(start), **fields)
    timing = schedules.by_clock(schedule, datetime(2026, 1, 1, tzinfo=UTC), zone)
    for _ in range(count):
        yield timing.at.astimezone(zone)
        timing = timing.after_delivery(timing.at, zone)


def shown(moments, form="%m-%d %H:%M"):
    return [f"{each:{form}}" for each in moments]


def test_a_skipped_hour_comes_an_hour_later_and_a_repeated_one_comes_once():
    spring = deliveries("2027-03-13T02:30", NEW_YORK, 3, repeat="daily")
    autumn = deliveries("2027-11-06T01:30", NEW_YORK, 3, repeat="daily")

    assert shown(spring) == ["03-13 02:30", "03-14 03:30", "03-15 02:30"]
    assert shown(autumn, "%d %H:%M %Z") == ["06 01:30 EDT", "07 01:30 EDT", "08 01:30 EST"]


def test_a_day_that_a_month_lacks_is_its_last_and_then_comes_back():
    monthly = deliveries("2027-01-31T09:00", UTC, 4, repeat="monthly")
    yearly = deliveries("2028-02-29T09:00", UTC, 5, repeat="yearly")

    assert shown(monthly, "%m-%d") == ["01-31", "02-28", "03-31", "04-30"]
    assert shown(yearly, "%d") == ["29", "28", "28", "28", "29"]


@given(
    st.sampled_from(ZONES).map(ZoneInfo),
    st.integers(0, 3) | st.integers(0, 23),
    st.sampled_from([0, 15, 30]),
    st.sets(st.integers(0, 6), min_size=1),
    st.integers(1, 2),
)
def test_through_a_year_it_comes_once_on_each_of_its_days_by_the_clock(
    zone, hour, minute, days, every
):
    monday = datetime.fromisoformat(f"2027-01-04T{hour:02}:{minute:02}")
    wanted = [monday + timedelta(n) for n in range(364) if n % 7 in days and n // 7 % every == 0]

    fields = {"repeat": "weekly", "days": tuple(days), "every": every}
    came = list(deliveries(monday.isoformat(), zone, len(wanted), **fields))

    for at, local in zip(came, wanted, strict=True):
        exists = local.replace(tzinfo=zone).astimezone(UTC).astimezone(zone).time() == local.time()
        off = at.replace(tzinfo=None) - local
        assert off == timedelta() if exists else timedelta() < off <= timedelta(hours=1)


@given(
    st.lists(st.tuples(st.sampled_from([*ZONES, "Asia/Tokyo"]), st.integers(1, 20)), max_size=30)
)
def test_no_travelling_makes_a_day_come_twice(trips):
    now, zone, days = datetime(2027, 3, 1, tzinfo=UTC), NEW_YORK, []
    daily = Schedule(start=datetime.fromisoformat("2027-03-01T08:00"), repeat="daily")
    timing = schedules.by_clock(daily, now, zone)

    for name, hours in trips:
        zone = ZoneInfo(name)
        timing = timing.in_zone(zone, now)
        assert timing.at > now
        now += timedelta(hours=hours)
        while timing.at <= now:
            days.append(timing.local.date())
            timing = timing.after_delivery(timing.at, zone)

    assert days == sorted(set(days))
