import pytest

from tests.support.phone import eventually, lines
from tests.support.scripted_model import PAUSE

sqlite_alone = pytest.mark.parametrize("database_url", [None])


def test_a_hidden_source_pauses_its_reminder_and_a_restore_resumes_it(phone, reminders):
    phone.send("remind me at 3pm to feed the quokka", reply="none", id="asked")
    phone.patch("/messages/asked", kept_out=True)
    assert [(each["state"], each["text"]) for each in reminders.cards] == [("paused", "")]
    phone.patch("/messages/asked", kept_out=False)
    assert reminders.waiting == ["03-10T15:00 feed the quokka"]

    assert phone.add("/trash", messages=["asked"])["reminders"] == 1
    reminders.go_to("16:00")
    assert (reminders.waiting, phone.texts) == ([], [])
    phone.add("/restore", messages=["asked"])
    reminders.go_to("16:01")

    [bubble] = reminders.delivered
    assert bubble["reminder"]["late_for"] == "2027-03-10T07:00:00Z"


def test_erasing_or_editing_a_source_erases_its_reminder_and_card(phone, model, reminders):
    phone.send("remind me at 3pm to feed the quokka", reply="none", id="one")
    phone.send("remind me at 4pm to feed the narwhal", reply="none", id="two")
    phone.send("My axolotl needs fresh water", reply="none", id="three")
    model.will_say("OK [[remind: 2027-03-10 17:00 | fresh water for the axolotl]]")
    phone.chat("Could you see to it that I think of it later?")
    phone.patch(f"/reminders/{reminders.listed()[0]['id']}", local="2027-03-10T15:30")

    going = phone.add("/erase", messages=["one", "three"], dry_run=True)
    gone = phone.add("/erase", messages=["one", "three"])
    phone.patch("/messages/two", text="remind me at 6pm to feed the cat").raise_for_status()

    named = [each["text"] for each in going["first_reminders"]]
    assert named == ["feed the quokka", "fresh water for the axolotl"]
    assert (gone["messages"], gone["reminders"], going["reminders"]) == (2, 2, 2)
    assert [each["text"] for each in reminders.cards] == ["feed the cat"]
    assert reminders.waiting == ["03-10T18:00 feed the cat"]


@sqlite_alone
def test_undoing_an_import_erases_a_reminder_that_took_its_words(phone, model, reminders):
    batch = phone.archive(lines(["My axolotl needs fresh water"]))["batch"]
    model.will_say("OK [[remind: 2027-03-10 17:00 | fresh water for the axolotl]]")
    phone.chat("Could you see to it that I think of it later?")
    assert len(reminders.waiting) == 1

    phone.http.delete(f"/api/imports/{batch}").raise_for_status()

    assert eventually(lambda: reminders.waiting == reminders.cards == [])


@sqlite_alone
def test_forgetting_finds_a_reminder_and_stops_a_reply_that_saw_it(phone, model, reminders):
    reminders.add("Feed the Quokka")
    model.will_say("Your quokka", PAUSE, " is at three")
    phone.send("Which reminders do I have?")
    assert "Quokka" in model.wait_for_requests(1)[0].text

    [found] = phone.add("/forget", text="quokka")["reminders"]
    phone.add("/erase", reminders=[found["id"]])
    phone.wait_for_reply()

    assert "quokka" not in str([model.requests[-1].text, phone.messages(notices=True)]).lower()


@sqlite_alone
def test_words_that_are_cancelled_edited_or_erased_leave_the_disk(server, phone, reminders):
    made = [
        reminders.add(f"secret{n % 4}-{n} " * (1 + n % 9), "2027-04-01T08:00") for n in range(60)
    ]
    for number, each in enumerate(made):
        path = f"/reminders/{each['id']}"
        phone.add(f"{path}/snooze")
        if number % 4 == 0:
            phone.delete(path)
        elif number % 4 == 1:
            phone.patch(path, text="other words")
    phone.add("/erase", reminders=[each["id"] for each in made[2::4]])
    reminders.go_to("15:00")
    reminders.add("secret4", "2027-04-01T08:00")
    phone.send("cancel that reminder", reply="none")
    reminders.go_to("2027-03-11T15:01+08:00")

    def left():
        stored = server.stored_bytes()
        return [number for number in range(5) if f"secret{number}".encode() in stored]

    eventually(lambda: left() == [3])
    phone.delete("", erase=True).raise_for_status()
    assert eventually(lambda: left() == [])
