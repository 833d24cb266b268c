from datetime import date, datetime

import pytest

from tests.outreach.friend import Friend
from tests.support.days import let_pass, pass_until
from tests.support.phone import lines


@pytest.fixture
def database_url():
    return None


def local(text):
    return datetime.fromisoformat(f"2027-{text}+08:00")


@pytest.mark.parametrize(
    ("said", "marker", "over"),
    [
        ("I have an interview on Thursday at 3pm", "", "03-11T16:00"),
        ("ugh, dentist tomorrow at 8, not looking forward", "", "03-10T21:00"),
        ("周五要交论文，还差好多", "", "03-13T00:00"),
        ("今天好累，明天还要考试", "", "03-11T00:00"),
        ("Interview tomorrow, so I'll get up at 6am", "", "03-11T00:00"),
        ("Dentist tomorrow at 10am, remind me later", "", "03-10T13:00"),
        ("周末去爬山", "", "03-15T00:00"),
        ("Big day on Friday", "[[remember: event | 2027-03-12 | driving test]]", "03-13T00:00"),
        ("明晚七点和小林吃饭", "[[remember: event | 2027-03-10 | 和小林吃饭]]", "03-10T21:00"),
    ],
)
def test_a_plan_is_asked_about_once_and_only_afterwards(friend, server, model, said, marker, over):
    model.will_say(f"OK {marker}")
    friend.phone.chat(said)

    let_pass(server, days=8)

    [asked] = friend.check_ins()
    assert asked.kind == "plan"
    assert 0 < (asked.at - local(over)).total_seconds() < 24 * 3600


@pytest.mark.parametrize(
    ("plan", "marker", "change", "over"),
    [
        ("I have an interview on Thursday", "", "ugh, it's been moved to Monday", "03-16T00:00"),
        ("周四面试", "[[remember: event | 2027-03-11 | 面试]]", "面试改到下周一了", "03-16T00:00"),
        ("I have an exam tomorrow at 9am", "", "actually it's at 6pm", "03-10T21:00"),
        ("I have an exam tomorrow at 9am", "", "I cancelled my gym card", "03-10T12:00"),
        ("I have an exam tomorrow at 9am", "", "the exam got cancelled", None),
        ("我明天去面试", "", "不去了", None),
    ],
)
def test_a_changed_plan_is_asked_about_as_it_now_stands(
    friend, server, model, plan, marker, change, over
):
    model.will_say(f"OK {marker}")
    friend.phone.chat(plan)
    friend.phone.chat(change)

    let_pass(server, days=10)

    asked = [each.at for each in friend.check_ins() if each.kind == "plan"]
    assert len(asked) == bool(over)
    assert all(0 < (at - local(over)).total_seconds() < 24 * 3600 for at in asked)


@pytest.mark.parametrize("marker", ["", "[[remember: event | 2027-03-11 | interview at 3pm]]"])
def test_flying_west_does_not_bring_the_question_before_the_plan(friend, server, model, marker):
    server.clock.set("2027-03-10T08:00+08:00")
    model.will_say(f"OK {marker}")
    friend.phone.chat("I have an interview tomorrow at 3pm")
    friend.change(time_zone="America/Los_Angeles")

    let_pass(server, days=5)

    [asked] = friend.check_ins()
    assert asked.at > datetime.fromisoformat("2027-03-11T16:00-08:00")


def test_a_plan_that_the_user_took_out_of_memory_is_left_alone(friend, server, model):
    model.will_say("OK [[remember: event | 2027-03-11 | job interview]]")
    friend.phone.chat("I have a job interview on Thursday")
    [plan] = friend.phone.get("/experiences")["items"]
    friend.phone.delete(f"/experiences/{plan['id']}").raise_for_status()

    let_pass(server, days=8)

    assert friend.check_ins() == []


def test_imported_plans_and_what_is_over_are_not_upcoming(friend, server):
    friend.phone.archive(lines(["I have an interview tomorrow"], start=local("03-07T10:00")))
    friend.phone.archive(lines(["我明天去面试"], prefix="old"))
    friend.phone.add("/experiences", text="passed the exam", valid_at="2027-03-09T00:00+08:00")
    friend.phone.send("ok 明天见", reply="none")

    let_pass(server, days=8)

    assert friend.check_ins() == []


@pytest.mark.parametrize(
    ("subject", "attribute", "value", "day"),
    [
        ("user", "birthday", "12 March 1994", date(2027, 3, 12)),
        ("user", "生日", "农历二月初六", date(2027, 3, 13)),
        ("妈妈", "农历生日", "1968年二月廿三", date(2027, 3, 30)),
        ("user", "lunar birthday", "2/30", date(2027, 4, 6)),
        ("user", "anniversary", "first date, March 20", date(2027, 3, 20)),
        ("user", "birthday", "some time in spring", None),
        ("user", "birthday", "农历十三月四十", None),
    ],
)
def test_a_yearly_day_is_kept_on_the_day(friend, server, subject, attribute, value, day):
    friend.phone.send("hi", reply="none")
    fact = friend.phone.fact(attribute, value, subject)["fact"]

    let_pass(server, days=31)

    got = [(each.at.date(), each.occasion["thing"]["id"]) for each in friend.check_ins()]
    assert got == ([(day, fact["id"])] if day else [])


def test_a_festival_is_greeted_in_the_users_language(friend, server, model):
    friend.change(language="zh")
    friend.phone.send("嗯", reply="none")

    pass_until(server, local("06-12T00:00"))

    [greeting] = friend.check_ins()
    assert (greeting.at.date(), greeting.occasion["festival"]) == (date(2027, 6, 9), "端午节")
    assert '今天是"端午节"' in model.requests[0].text


def test_a_highlight_comes_back_a_year_later_and_goes_with_its_message(friend, server, model):
    start = datetime.fromisoformat("2026-03-12T23:30+08:00")
    friend.phone.archive(lines(["The sea was glowing tonight"], start=start))
    friend.phone.add("/highlights", message="m0")

    let_pass(server, days=5)

    [memory] = friend.check_ins()
    assert (memory.kind, memory.at.day) == ("highlight", 12)
    assert "The sea was glowing tonight" in model.requests[0].body["messages"][-1]["content"]
    friend.phone.delete("/messages/m0", erase=True)
    assert friend.check_ins()[0].occasion["message"] is None


def test_what_is_kept_out_of_prompts_is_no_occasion(friend, server, model):
    for text in ("Worried about the biopsy", "I have an appointment tomorrow at 9am"):
        said = friend.phone.send(text, reply="none")
        friend.phone.patch(f"/messages/{said['id']}", kept_out=True).raise_for_status()

    let_pass(server, days=5)

    assert model.requests == []


def test_without_a_model_that_can_write_first_it_keeps_to_set_words(start_server, clock):
    clock.set("2027-03-09T20:00+08:00")
    server = start_server(model_url=None, model_name=None)
    friend = Friend(server, "Asia/Shanghai")
    friend.phone.send("Worried about my knee", reply="none")
    friend.phone.fact("birthday", "March 14")

    let_pass(server, days=9)

    assert friend.phone.texts[-2:] == ["Worried about my knee", "Happy birthday!"]
