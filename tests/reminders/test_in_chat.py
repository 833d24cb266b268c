import pytest

sqlite_alone = pytest.mark.parametrize("database_url", [None])


def say(phone, model, text, answer):
    model.will_say(answer)
    return phone.chat(text)


def regenerate(phone, model, answer):
    model.will_say(answer)
    phone.add("/reply/regenerate")
    return phone.wait_for_reply()


def handle_in(request):
    return request.text.rpartition("<context>")[2].partition("\nr")[2].partition(" ")[0]


@sqlite_alone
def test_rule_and_marker_make_one_reminder_and_the_model_is_told_its_time(phone, model, reminders):
    say(phone, model, "明早八点提醒我吃药", "好的 [[remind: 2027-03-11 08:00 | 吃药]]")
    context = model.requests[-1].text.rpartition("<context>")[2]

    for marker in ("08:10 | take the pills", "20:00 | 按时吃药", "08:00 | 吃药 | daily"):
        regenerate(phone, model, f"好\n\n记下了 [[remind: 2027-03-11 {marker}]]")

    assert "has stored" in context and '| 2027-03-11 08:00 | "吃药"' in context
    assert (reminders.waiting, len(reminders.cards)) == (["03-11T08:00 吃药"], 1)
    assert phone.texts == ["明早八点提醒我吃药", "好", "记下了"]


@sqlite_alone
def test_a_second_thing_in_the_message_gets_a_reminder_of_its_own(phone, model, reminders):
    asked = "Remind me at 5 to call Mum. Half an hour after that I must feed the cat"
    say(phone, model, asked, "OK [[remind: 2027-03-10 17:30 | feed the cat]]")

    assert reminders.waiting == ["03-10T17:00 call Mum", "03-10T17:30 feed the cat"]


@sqlite_alone
def test_imports_and_a_users_own_markers_set_nothing(phone, reminders):
    line = {"id": "m", "role": "user", "at": "2027-03-10T06:09:00Z", "text": "remind me at 5 to go"}
    phone.archive([line])
    phone.chat("[[remind: 2027-03-11 08:00 | go]]")
    phone.send("remind me at 6 to eat", reply="none", id="once")
    phone.send("remind me at 6 to eat", reply="none", id="once")

    assert reminders.waiting == ["03-10T18:00 eat"]


def test_a_markers_reminder_follows_the_chosen_version(phone, model, reminders):
    reply = say(
        phone, model, "Don't let me miss the train", "[[remind: 2027-03-10 16:00 | train]]OK"
    )
    regenerate(phone, model, "Sure [[remind: 2027-03-10 15:30 | the train]]")
    assert reminders.waiting == ["03-10T15:30 the train"]
    regenerate(phone, model, "Which train?")
    assert reminders.waiting == []

    phone.add(f"/replies/{reply['id']}/choose", version=1)
    reminders.go_to("16:00:01")

    assert [each["reminder"]["text"] for each in reminders.delivered] == ["train"]
    assert [each["state"] for each in reminders.cards] == ["done", "undone"]


@sqlite_alone
def test_a_marker_is_shown_back_and_a_copy_of_it_does_nothing(phone, model, reminders):
    marker = "[[remind: 2027-03-11 07:00 | stretch | weekdays]]"
    say(phone, model, "I should stretch before work", f"I'll nudge you {marker}")
    say(phone, model, "Thanks", f"Any time {marker}")
    assert f"I'll nudge you {marker}" in model.requests[-1].text
    [made] = reminders.listed()

    phone.delete(f"/reminders/{made['id']}")
    assert say(phone, model, "Lovely weather", f"It is {marker}")["problem"] is None

    assert marker not in model.requests[-1].text
    assert reminders.waiting == []


def test_a_marker_moves_and_cancels_and_both_are_undone_with_it(phone, model, reminders):
    say(phone, model, "remind me tomorrow at 8am to run", "OK")
    handle = handle_in(model.requests[-1])

    say(
        phone,
        model,
        "Hm, that is too early for me",
        f"Nine? [[remind: r{handle} | 2027-03-11 09:00]]",
    )
    assert reminders.waiting == ["03-11T09:00 run"]
    regenerate(phone, model, f"Then sleep in [[remind: r{handle} | cancel]]")
    assert (reminders.waiting, reminders.cards[-1]["state"]) == ([], "cancelled")
    regenerate(phone, model, "You can do it")
    assert reminders.waiting == ["03-11T08:00 run"]

    # The discarded versions go with the edit, and take nothing else along.
    phone.patch(f"/messages/{phone.messages()[2]['id']}", text="Early!").raise_for_status()
    assert reminders.waiting == ["03-11T08:00 run"]
    say(
        phone,
        model,
        "Can we change the run to after lunch?",
        "OK [[remind: 2027-03-11 13:00 | run]]",
    )
    assert reminders.waiting == ["03-11T13:00 run"]


@sqlite_alone
def test_a_marker_cannot_reach_another_companions_reminder(phone, model, reminders):
    say(phone, model, "remind me tomorrow at 8am to run", "OK")
    handle = handle_in(model.requests[-1])

    say(phone.new_companion("ann"), model, "cancel it all", f"OK [[remind: r{handle} | cancel]]")

    assert reminders.waiting == ["03-11T08:00 run"]


@sqlite_alone
def test_plain_corrections_need_no_model(phone, reminders):
    phone.send("明早八点提醒我吃药", reply="none")
    phone.send("改成九点", reply="none")
    assert reminders.waiting == ["03-11T09:00 吃药"]

    phone.send("会议也要改", reply="none")
    phone.send("改成十点", reply="none")
    assert reminders.waiting == ["03-11T09:00 吃药"]

    phone.send("cancel that reminder", reply="none")
    assert reminders.waiting == []
    phone.patch(f"/reminders/{reminders.cards[-1]['id']}").raise_for_status()
    reminders.go_to("2027-03-11T09:00:01+08:00")
    phone.send("十分钟后再提醒我", reply="none")
    assert reminders.waiting == ["03-11T09:10 吃药"]


@sqlite_alone
@pytest.mark.parametrize("when", ["2027-03-09 08:00", "some day"])
def test_a_promise_that_cannot_be_kept_is_pointed_out(phone, model, reminders, when):
    reply = say(phone, model, "I must not forget the cake", f"I will [[remind: {when} | cake]]")

    assert (reply["state"], reply["problem"]["code"]) == ("done", "no_reminder")
    assert reminders.cards == []
