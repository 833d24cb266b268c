from datetime import timedelta

import pytest

from dianji.reminders import keeping


def test_a_reminder_is_listed_edited_snoozed_and_cancelled_and_its_card_follows(phone, reminders):
    with phone.events() as events:
        made = phone.post("/reminders", at="2027-03-10T07:00:00Z", text=" tea ")
        card = events.until("notice")["message"]
        path = f"/reminders/{made.json()['id']}"
        phone.patch(path, text="green tea", local="2027-03-11T08:00", repeat="weekdays")
        changed = events.until("reminder", lambda data: data["reminder"]["text"] == "green tea")

    assert (made.status_code, made.json()["local"]) == (201, "2027-03-10T15:00:00")
    assert (card["kind"], card["text"]) == ("notice", "")
    assert (changed["reminder"]["repeat"], changed["reminder"]["days"]) == (
        "weekly",
        [0, 1, 2, 3, 4],
    )
    assert phone.add(f"{path}/snooze", minutes=30)["snoozed"]
    assert reminders.waiting == ["03-11T08:30 green tea"]
    assert phone.patch(path, repeat="once").json()["local"] == "2027-03-11T08:00:00"
    assert phone.delete(path).status_code == 204
    assert [(each["state"], each["text"]) for each in reminders.cards] == [("cancelled", "")]
    assert phone.patch(path, text="again").json()["code"] == "reminder_cancelled"
    assert reminders.waiting == []


def test_a_card_is_no_message(phone, reminders, model):
    reminders.add("quokka")
    [card] = phone.messages(notices=True)

    assert (
        phone.messages() == phone.recall("quokka") == phone.messages(q="quokka", notices=True) == []
    )
    [chat] = phone.http.get("/api/chats").json()["items"]
    assert (chat["last"], chat["unread"], phone.get("/index")["messages"]) == (None, 0, 0)
    assert phone.delete(f"/messages/{card['id']}").json()["messages"] == 0
    reminders.go_to("14:50")
    phone.chat("hello")
    assert [each["role"] for each in model.requests[-1].body["messages"]] == ["system", "user"]
    assert "quokka" not in model.requests[-1].text


def test_lists_are_paged_and_keep_accounts_apart(server, phone, reminders):
    ann = phone.new_companion("ann")
    for hour, chat in ((17, phone), (15, ann), (16, phone)):
        made = chat.add("/reminders", text=str(hour), local=f"2027-03-10T{hour}:00")

    first = phone.http.get("/api/reminders", params={"limit": 2}).json()
    second = phone.http.get("/api/reminders", params={"cursor": first["next"]}).json()

    found = [(each["companion"], each["text"]) for each in first["items"] + second["items"]]
    assert found == [("ann", "15"), ("default", "16"), ("default", "17")]
    assert (second["next"], len(reminders.listed())) == (None, 2)
    other = server.phone("other")
    assert other.http.get("/api/reminders").json()["items"] == []
    for stranger in (other, ann):
        assert stranger.delete(f"/reminders/{made['id']}").json()["code"] == "reminder_not_found"


@pytest.mark.parametrize("database_url", [None])
def test_bad_input_is_refused_with_its_cause(phone, reminders, clock, monkeypatch):
    soon = (clock.now() + timedelta(hours=1)).isoformat()
    refusals = [
        ({"at": (clock.now() - timedelta(minutes=5)).isoformat()}, "That time has passed"),
        ({"at": "2027-03-11T08:00"}, "at"),
        ({"local": soon}, "without a zone"),
        ({}, "at: is required"),
        ({"at": soon, "local": "2027-03-11T08:00"}, "either"),
        ({"at": soon, "text": " "}, "text"),
        ({"at": soon, "text": "x" * 501}, "500"),
        ({"at": soon, "repeat": "daily", "days": [1]}, "days"),
        ({"at": soon, "repeat": "hourly"}, "repeat"),
    ]
    for fields, cause in refusals:
        refused = phone.post("/reminders", **{"text": "tea", **fields})
        assert refused.status_code == 422 and cause in refused.json()["detail"], fields

    monkeypatch.setattr(keeping, "MOST_OPEN", 1)
    reminders.add("tea")
    assert phone.post("/reminders", at=soon, text="more").json()["code"] == "too_many_reminders"
    assert phone.chat("remind me at 6pm to eat")["problem"]["code"] == "too_many_reminders"
    assert (reminders.waiting, len(phone.texts)) == (["03-10T15:00 tea"], 2)


def test_in_a_new_zone_a_time_on_the_clock_follows_and_a_moment_stays(phone, reminders):
    reminders.add("pills", "2027-03-10T08:00", repeat="daily")
    reminders.add("passed there", "2027-03-10T14:30")
    phone.add("/reminders", at="2027-03-10T12:00:00Z", text="call")

    phone.http.patch("/api/account", json={"time_zone": "Asia/Tokyo"})
    reminders.go_to("14:11")

    assert reminders.waiting == [
        "03-10T15:30 passed there",
        "03-10T21:00 call",
        "03-11T08:00 pills",
    ]
