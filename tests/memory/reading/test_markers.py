import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import get_args
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dianji.memory.claims import Certainty, ExperienceClaim, FactClaim
from dianji.memory.reading.markers import read_remember, write_remember
from dianji.memory.reading.spelling import is_blank

ZONE = ZoneInfo("Asia/Shanghai")
NOW = datetime(2025, 6, 11, 10, tzinfo=ZONE)  # a Wednesday
PRAWNS = FactClaim("user", "allergy", "prawns")


def day(year: int, month: int = 1, number: int = 1) -> datetime:
    return datetime(year, month, number, tzinfo=ZONE)


@pytest.mark.parametrize(
    "body",
    [
        "user | allergy | prawns",
        "user｜allergy｜prawns",
        " fact | user|allergy|prawns | | ",
        "fact: user | allergy | prawns",
        "| user | allergy | prawns |",
        "\"user\" | “allergy” | 'prawns'",
        "user |\n allergy |\n prawns",
        "subject: user | value: prawns | attribute：allergy",
        "subject=user\nattribute=allergy\nvalue=prawns",
        "user | allergy: prawns",
        "you | allergy | prawns | - | none",
    ],
)
def test_a_fact_is_read_however_a_model_lays_it_out(body):
    assert read_remember(body, NOW) == [PRAWNS]


@pytest.mark.parametrize(
    ("fields", "changes"),
    [
        ("5 | seafood, 海鲜、餐厅", {"importance": 5, "cues": ("seafood", "海鲜", "餐厅")}),
        ("cues=sea, sea | Importance: 4", {"importance": 4, "cues": ("sea",)}),
        ('cues: ["sea", "food"] | 4/5', {"importance": 4, "cues": ("sea", "food")}),
        ('"sea", "food"', {"cues": ("sea", "food")}),
        ("重要性：４ | 關鍵詞：海鲜", {"importance": 4, "cues": ("海鲜",)}),
        ("unsure | #2 | #3, #5", {"unsure": True, "cites": (2, 3, 5)}),
        ("不确定", {"unsure": True}),
        ("since 2024-05 | until 2025", {"valid_at": day(2024, 5), "invalid_at": day(2026)}),
        ("since 2020 until 2022", {"valid_at": day(2020), "invalid_at": day(2023)}),
        ("2020-2022", {"valid_at": day(2020), "invalid_at": day(2023)}),
        ("从2024年5月起 | 到2025年", {"valid_at": day(2024, 5), "invalid_at": day(2026)}),
        ("2020年至今", {"valid_at": day(2020)}),
        ("去年开始", {"valid_at": day(2024)}),
        ("since July", {"valid_at": day(2024, 7)}),
        ("from next month", {"valid_at": day(2025, 7)}),
        ("since childhood", {"cues": ("since childhood",)}),
        ("自行车, 到家", {"cues": ("自行车", "到家")}),
        ("2015", {"valid_at": day(2015), "invalid_at": day(2016), "unsure": True}),
        ("2015年3月", {"valid_at": day(2015, 3), "invalid_at": day(2015, 4), "unsure": True}),
        ("date: last year", {"valid_at": day(2024), "invalid_at": day(2025), "unsure": True}),
        ("2015 | 2018", {"valid_at": day(2015), "invalid_at": day(2019), "unsure": True}),
        ("2025", {"valid_at": day(2025)}),
        ("2025-06-11", {"valid_at": day(2025, 6, 11)}),
        ("下个月", {"valid_at": day(2025, 7)}),
        ("2015 | since 2020", {"valid_at": day(2020)}),
        ("2015 | until 2018", {"valid_at": day(2015), "invalid_at": day(2019)}),
        ("2015 | no longer", {"ended": True, "invalid_at": day(2015)}),
        ("summer | Friday | cues: 1984", {"cues": ("summer", "Friday", "1984")}),
        ("No longer", {"ended": True}),
        ("不再", {"ended": True}),
        ("no longer | since 2024-05", {"ended": True, "invalid_at": day(2024, 5)}),
        ("no longer since 2024-05", {"ended": True, "invalid_at": day(2024, 5)}),
        ("no longer | until 2025", {"ended": True, "invalid_at": NOW}),
    ],
)
def test_optional_fields_come_in_any_order_and_either_language(fields, changes):
    assert read_remember(f"user | allergy | prawns | {fields}", NOW) == [replace(PRAWNS, **changes)]


def test_since_dates_the_end_where_the_attribute_says_no_longer():
    [claim] = read_remember("user | no longer lives in | Leeds | since 2024", NOW)
    assert (claim.valid_at, claim.invalid_at) == (None, day(2024))


def test_a_list_gives_a_claim_for_each_item_unless_it_is_quoted():
    assert [each.value for each in read_remember("我|过敏|花生、芒果|5", NOW)] == ["花生", "芒果"]
    assert [each.value for each in read_remember('我|过敏|"花生、芒果"', NOW)] == ["花生、芒果"]


def test_a_relative_named_after_the_user_is_the_subject():
    assert read_remember("user | sister | name | Anna", NOW) == [
        FactClaim("sister", "name", "Anna")
    ]


def test_whole_claims_on_lines_of_their_own_are_each_read():
    assert read_remember("user | age | 5\nuser | allergy | prawns", NOW) == [
        FactClaim("user", "age", "5"),
        PRAWNS,
    ]


@pytest.mark.parametrize(
    ("when", "start", "end", "certainty"),
    [
        ("2024-05-01", day(2024, 5), day(2024, 5, 2), "day"),
        ("2024-05", day(2024, 5), day(2024, 6), "month"),
        ("2024年5月", day(2024, 5), day(2024, 6), "month"),
        ("2024", day(2024), day(2025), "year"),
        ("last week", day(2025, 6, 2), day(2025, 6, 9), "week"),
        ("昨天", day(2025, 6, 10), day(2025, 6, 11), "day"),
        ("昨天晚上", day(2025, 6, 10), day(2025, 6, 11), "day"),
        ("on Friday", day(2025, 6, 6), day(2025, 6, 7), "day"),
        ("May", day(2025, 5), day(2025, 6), "month"),
        ("2025-06-11 10:00", NOW, NOW + timedelta(minutes=1), "exact"),
        ("?", None, None, "unknown"),
        ("？", None, None, "unknown"),
        ("", None, None, "unknown"),
    ],
)
def test_an_experience_spans_the_time_that_is_named(when, start, end, certainty):
    assert read_remember(f"event | {when} | passed | 4 | car", NOW) == [
        ExperienceClaim(
            "passed", certainty, valid_at=start, invalid_at=end, importance=4, cues=("car",)
        )
    ]


@pytest.mark.parametrize(
    ("body", "text", "start"),
    [
        ("事件｜2024｜考过了", "考过了", day(2024)),
        ("經歷：2024｜考过了", "考过了", day(2024)),
        ("Experience | passed | 2024", "passed", day(2024)),
        ("user | event | 2024 | passed", "passed", day(2024)),
        ("event | text: passed | date: 2024", "passed", day(2024)),
        ("event | passed", "passed", None),
        ("event | passed | 4 | car", "passed", None),
        ("event | passed | driving, car", "passed", None),
        ("event | 小时候 | 掉进河里", "掉进河里 (小时候)", None),
        ("event | 2024-02-30 | passed", "passed (2024-02-30)", None),
    ],
)
def test_an_experience_is_read_however_a_model_lays_it_out(body, text, start):
    [claim] = read_remember(body, NOW)
    assert (claim.text, claim.valid_at) == (text, start)


@pytest.mark.parametrize(
    "body",
    [
        "",
        "|||",
        "the user likes tea",
        "user | likes",
        "user | | tea",
        "user | likes | | 4",
        "user | likes | importance: 4",
        "subject | attribute | value",
        "主体 | 属性 | 值",
        "user | job | <value>",
        "user | job | unknown",
        "user | job | …",
        "user | job | no longer",
        "user | no longer | likes | tea",
        "she | likes | tea",
        "user | likes | tea | 9",
        "user | likes | tea | 2 | 4",
        "user | home | Leeds | since 2024-13",
        "user | home | Leeds | since 2024 | until 2020",
        "user | home | Leeds | 2024-13",
        "user | likes | \u200b",
        "user | likes | t\0a",
        'user | likes | "\\ud800"',
        "event",
        "event | 2024",
        "event | 2024 | 4",
        "event | time | what happened",
        "event | graduation | got drunk",
        pytest.param(f"{'x' * 101} | likes | tea", id="long subject"),
        pytest.param(f"user | note | {'x' * 2001}", id="long value"),
        pytest.param(f"user | likes | tea | {','.join('abcdefghijklm')}", id="many cues"),
    ],
)
def test_a_malformed_marker_claims_nothing(body):
    assert read_remember(body, NOW) == []


@pytest.mark.parametrize(
    "body",
    [
        "user | allergy | prawns | 5 | seafood, restaurant, 海鲜",
        "user | home | Leeds | since 2024-05-01 | until 2025-12-31 | unsure | #2",
        "user | likes | tea | no longer | since 2024-05-01",
        "user | wakes at | 7:30",
        "event | 2024-05-01 | passed the driving test | 4 | driving, car",
        "event | 2025-06-02 to 2025-06-08 | 搬家",
        "event | ? | fell in a river",
    ],
)
def test_the_taught_form_is_the_canonical_one(body):
    assert [write_remember(claim, ZONE) for claim in read_remember(body, NOW)] == [body]


PIECES = [
    *"|｜\n\"'“”[]:：,、#?\\ ()",
    *(
        "event",
        "fact",
        "user",
        "likes",
        "no longer",
        "不再",
        "since ",
        "until ",
        "2024",
        "-05",
        "4",
    ),
    *("tea", " and ", "昨天", "unsure", "cues", "time", "value", "cue=", "起", "none", "Ｅ"),
]
WORDS = st.lists(st.sampled_from(PIECES) | st.characters(), min_size=1, max_size=5).map("".join)
# What no marker may claim: blanks, placeholders, pronouns, and what cannot be stored.
REFUSED = r"^\s*$|^[<{\[]?(?:[?？]+|…+|value|值)[>}\]]?$|^[你您他她它]$|[\0\ud800-\udfff]"
TEXTS = WORDS.filter(lambda text: not re.search(REFUSED, text) and not is_blank(text))
ZONES = st.sampled_from(["UTC", "Asia/Shanghai", "America/Santiago", "Europe/London"]).map(ZoneInfo)


def in_utc(claim):
    times = {name: getattr(claim, name) for name in ("valid_at", "invalid_at")}
    return replace(claim, **{name: at and at.astimezone(UTC) for name, at in times.items()})


@st.composite
def claims(draw, zone):
    first, last = NOW.date().replace(year=1950), NOW.date().replace(year=2090)
    days = st.dates(first, last).map(lambda at: datetime(at.year, at.month, at.day, tzinfo=zone))
    moments = st.builds(
        lambda at, by: at.astimezone(UTC) + by, days, st.timedeltas(timedelta(), timedelta(1))
    )
    start, end = sorted(draw(days | moments).astimezone(UTC) for _ in range(2))
    common = {
        "valid_at": draw(st.sampled_from([None, start])),
        "invalid_at": draw(st.sampled_from([None, end])),
        "importance": draw(st.none() | st.integers(1, 5)),
        "cues": tuple(draw(st.lists(TEXTS, max_size=3, unique=True))),
        "unsure": draw(st.booleans()),
        "cites": tuple(draw(st.lists(st.integers(0, 999), max_size=3, unique=True))),
    }
    if draw(st.booleans()):
        return ExperienceClaim(draw(TEXTS), draw(st.sampled_from(get_args(Certainty))), **common)
    return FactClaim(draw(TEXTS), draw(TEXTS), draw(TEXTS), draw(st.booleans()), **common)


@settings(max_examples=300)
@given(st.data(), ZONES)
def test_a_written_claim_reads_back_the_same(data, zone):
    claim = data.draw(claims(zone))
    body = write_remember(claim, zone)
    assert "]]" not in body + "]" and "\n" not in body
    assert [in_utc(each) for each in read_remember(body, NOW.astimezone(zone))] == [claim]


@settings(max_examples=300)
@given(st.sampled_from(["", "event|", "user|likes|"]), st.lists(WORDS, max_size=5).map("|".join))
def test_any_body_is_read_without_error_and_what_it_gives_can_be_written(start, rest):
    for claim in read_remember(start + rest, NOW):
        assert read_remember(write_remember(claim, ZONE), NOW + timedelta(400)) == [claim]
