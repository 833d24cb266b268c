import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.recall.marking import places
from dianji.recall.terms import fold
from tests.support.phone import lines

SAID = ["我家猫叫年糕", "貓很可愛", "Two CATS", "concatenate", "🙂 ｃａｔ food", "买了U盘", "的确"]


def marked(item):
    units = item["text"].encode("utf-16-le")
    return [units[2 * start : 2 * end].decode("utf-16-le") for start, end in item["marks"]]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "猫"}, [["猫"], ["貓"]]),
        ({"q": "年糕 猫"}, [["猫", "年糕"]]),
        ({"q": "的"}, [["的"]]),
        ({"q": "u盘"}, [["U盘"]]),
        ({"q": "cat"}, [["CAT"], ["cat"], ["ｃａｔ"]]),
        ({"q": "cat", "whole_words": True}, [["CAT"], ["ｃａｔ"]]),
        ({"q": "猫", "role": "companion"}, [["貓"]]),
        ({"q": "猫", "until": "2024-03-01T12:00:00Z"}, [["猫"]]),
        ({"q": "猫", "since": "2024-03-01T12:01:00Z"}, [["貓"]]),
    ],
)
def test_a_search_marks_what_matched(phone, query, found):
    phone.archive(lines(SAID))

    assert [marked(each) for each in phone.messages(**query)] == found


def test_a_search_through_the_index_pages_as_a_scan_does(phone):
    rows = lines([f"猫 {n}" if n % 3 else "狗" for n in range(90)])
    phone.archive([row | {"at": rows[number // 10]["at"]} for number, row in enumerate(rows)])
    phone.delete("/messages/m1")

    wanted = [m["id"] for m in phone.messages(role="companion") if "猫" in m["text"]]

    assert [m["id"] for m in phone.messages(q="猫", role="companion", limit=4)] == wanted


@given(st.text("aAß貓猫ﬁ🙂 ", max_size=20), st.text("as猫fi🙂", min_size=1, max_size=2))
def test_a_mark_covers_its_word_whatever_folding_does_to_the_length(text, word):
    marks = marked({"text": text, "marks": places(text, [word])})

    assert all(word in fold(each) for each in marks) and bool(marks) == (word in fold(text))


def test_one_can_read_on_both_ways_from_any_message(phone):
    phone.archive(lines(map(str, range(9))))
    order = phone.get("/messages/m4")["order"]

    before, after = (
        phone.get("/messages", limit=3, **{side: order}) for side in ("cursor", "after")
    )
    rest = phone.get("/messages", after=after["next"])

    texts = ["".join(m["text"] for m in page["items"]) for page in (before, after, rest)]
    assert (texts, rest["next"]) == (["321", "765", "8"], None)


def test_the_calendar_counts_days_in_the_accounts_zone(phone):
    phone.http.patch("/api/account", json={"time_zone": "Asia/Shanghai"})
    times = [
        "2024-02-29T16:00:00Z",
        "2024-03-01T01:00:00Z",
        "2024-03-31T15:59:00Z",
        "2024-03-31T16:00:00Z",
    ]
    phone.archive([row | {"at": at} for row, at in zip(lines("abcd"), times, strict=True)])

    assert phone.get("/calendar", month="2024-03") == {
        "first": "2024-03-01",
        "last": "2024-04-01",
        "days": [{"date": "2024-03-01", "message": "m0"}, {"date": "2024-03-31", "message": "m2"}],
    }


def test_the_list_has_the_latest_chat_first_and_what_is_unread_on_every_device(
    server, phone, model
):
    def chats():
        found = server.phone().http.get("/api/chats").json()["items"]
        return [
            (c["companion"]["slug"], c["last"] and c["last"]["text"], c["unread"]) for c in found
        ]

    old, ann = phone.new_companion("old"), phone.new_companion("ann")
    old.archive(lines(["hi", "imported"]))
    model.will_say("One\n\nTwo")
    ann.chat("hello")
    assert chats() == [("ann", "Two", 2), ("old", "imported", 0), ("default", None, 0)]

    _, first, second = ann.messages()
    ann.post("/read", order=first["order"])
    assert chats()[0][2] == 1
    for message in (second, first):
        ann.post("/read", order=message["order"])
    assert chats()[0][2] == 0
