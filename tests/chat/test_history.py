from datetime import UTC, datetime, timedelta

import pytest

from tests.support.phone import lines


def test_pages_hold_every_message_once_newest_first(phone):
    phone.archive(lines(map(str, range(7)), step=timedelta()))

    first = phone.get("/messages", limit=3)
    phone.send("arrives between two pages", reply="none")
    second = phone.get("/messages", limit=4, cursor=first["next"])

    assert [each["text"] for each in first["items"] + second["items"]] == list("6543210")
    assert second["next"] is None
    assert first["items"][0]["at"] == "2024-03-01T12:00:00Z"


def test_the_order_field_sorts_as_the_chat_does(phone):
    phone.send("now", reply="none")
    phone.archive(lines("ab", start=datetime(1969, 12, 31, 23, 59, tzinfo=UTC)))

    assert [m["text"] for m in sorted(phone.messages(), key=lambda m: m["order"])] == [
        "a",
        "b",
        "now",
    ]


def test_a_clock_set_back_does_not_reorder_the_chat(phone, model, clock):
    phone.chat("before")
    clock.advance(hours=-1)
    phone.chat("after")

    assert phone.texts == ["before", "OK", "after", "OK"]
    assert "before" in model.requests[1].text


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "usb 盘"}, ["m0"]),
        ({"q": "STRASSE"}, ["m1"]),
        ({"q": "100%"}, ["m2"]),
        ({"q": "_"}, []),
        ({"q": "软体"}, ["m3"]),
        ({"q": "u", "role": "companion"}, []),
        ({"since": "2024-03-01T20:01:00+08:00", "until": "2024-03-01T12:02:00Z"}, ["m1", "m2"]),
    ],
)
def test_filters(phone, query, found):
    phone.archive(lines(["我的ＵＳＢ盘丢了", "Straße", "100% sure", "軟體"]))

    assert [each["id"] for each in phone.messages(**query, limit=1)] == found


def test_a_search_reaches_the_start_of_a_long_chat(phone):
    phone.archive(lines(["needle", *["hay"] * 4500]))

    assert [each["id"] for each in phone.messages(q="needle")] == ["m0"]


@pytest.mark.parametrize(
    "query",
    [{"limit": 201}, {"cursor": "x"}, {"cursor": "7" * 16 + "-" + "0" * 12}, {"since": "2024"}],
)
def test_a_bad_query_names_its_field(phone, query):
    response = phone.http.get(f"{phone.path}/messages", params=query)

    assert response.status_code == 422
    assert next(iter(query)) in response.json()["detail"]


def test_text_is_stored_exactly_as_sent(phone):
    text = " <script>'; DROP TABLE messages;--\0\r\n[[fav:1]] 👩‍👧 \u2028 "

    phone.chat(text)

    assert phone.texts == [text, "OK"]
