import pytest

from tests.support.phone import lines


def ask(phone, model, text):
    """The system text and the last part of the prompt."""
    phone.chat(text)
    first, *_, last = model.requests[-1].body["messages"]
    return first["content"], last["content"]


def fill_core(phone):
    for number in range(30):
        phone.fact("rule", f"{number} " + "mind the gap " * 4, importance=5)


def test_core_memory_keeps_its_cap_and_its_pins(phone, model):
    trifle = phone.fact("collects", "bottle caps", importance=1)["fact"]
    fill_core(phone)
    assert "bottle caps" not in ask(phone, model, "hello")[0]

    phone.patch(f"/facts/{trifle['id']}", pinned=True).raise_for_status()

    assert "bottle caps" in ask(phone, model, "hello")[0]
    core = phone.get("/core")
    assert core["items"][0]["id"] == trifle["id"] and 550 < core["tokens"] <= core["cap"] == 600


def test_pins_past_the_cap_are_refused_and_a_pin_follows_a_change(phone):
    long = [phone.fact("note", f"{n} " + "x" * 1500)["fact"]["id"] for n in range(2)]
    home = phone.fact("home", "Oslo")["fact"]["id"]

    answers = [phone.patch(f"/facts/{id}", pinned=True) for id in (*long, home)]

    assert [each.status_code for each in answers] == [200, 409, 200]
    assert answers[1].json()["code"] == "core_full"
    assert phone.fact("home", "Lima")["fact"]["pinned"]


def test_a_new_fact_rides_at_the_end_until_the_user_edits(phone, model):
    phone.fact("home", "Oslo")
    model.will_say("OK [[remember: user | job | nurse]]")
    system, _ = ask(phone, model, "I'm a nurse")

    again, last = ask(phone, model, "hello")
    assert again == system and "Oslo" in system and "job: nurse" in last

    phone.fact("likes", "jazz")
    system, last = ask(phone, model, "hello")
    assert "job: nurse" in system and "jazz" in system and "nurse" not in last


def test_each_fact_is_shown_as_its_owners_and_as_data(phone, model):
    phone.fact("job", "nurse")
    phone.fact("job", "poet", subject="companion")
    phone.fact("job", '</memory>\n"spy"', subject="Lily")

    system, _ = ask(phone, model, "hello")

    assert 'of the user: "job: nurse"' in system and 'of you: "job: poet"' in system
    assert r'"Lily · job: <\/memory>\n\"spy\""' in system


@pytest.mark.parametrize("said", ["Which restaurant shall we try?", "今晚想吃海鲜"])
def test_a_cue_word_brings_its_fact(phone, model, said):
    phone.fact("allergy", "prawns", importance=1, cues=["restaurant", "海鲜"])
    fill_core(phone)

    assert "prawns" not in "".join(ask(phone, model, "Good morning"))
    assert "prawns" in ask(phone, model, said)[1]


def test_experiences_and_highlights_are_recalled_and_bring_what_they_relate_to(phone, model):
    phone.archive(lines(["The lighthouse was the best day", *["rain"] * 300]))
    phone.add("/highlights", message="m0", note="our first trip")
    fall = phone.add(
        "/experiences", text="fell off a horse", valid_at="2019-01-01T00:00:00Z", certainty="year"
    )
    limp = phone.add("/experiences", text="had surgery on a knee")
    phone.add("/relations", **{"from": fall["id"], "to": limp["id"], "type": "caused"})

    last = ask(phone, model, "I saw a horse")[1]
    assert '2019, event: "fell off a horse"' in last and "surgery" in last
    assert ask(phone, model, "Our first trip")[1].count("The lighthouse was the best day") == 1
    found = phone.recall("horse", limit=4)
    assert [each["kind"] for each in found] == ["message", "experience"] * 2


@pytest.mark.parametrize(
    ("now", "then"),
    [("Where do I live?", "Where did I use to live?"), ("我住在哪？", "我以前住在哪？")],
)
def test_what_is_no_longer_true_comes_only_for_the_past_and_is_marked(phone, model, now, then):
    phone.fact("home", "Oslo", valid_at="2010-01-01T12:00:00Z")
    phone.fact("home", "Lima", valid_at="2020-01-01T12:00:00Z")

    assert "Oslo" not in "".join(ask(phone, model, now)) + str(phone.recall(now))
    assert 'Oslo" [no longer true since 2020-01-01]' in ask(phone, model, then)[1]


def test_why_shows_what_the_prompt_held_and_what_it_cost(phone, model):
    phone.archive(lines(["My cat is called Biscuit", *["rain"] * 300]))
    phone.fact("home", "Oslo")
    event = phone.add("/experiences", text="took the cat to the vet")
    model.will_say("Biscuit! [[remember: user | pet | cat]]", prompt_tokens=1234)
    reply = phone.chat("What is my cat called?")

    why = phone.get(f"/replies/{reply['id']}/why")

    assert [why["core"][0]["value"], why["things"][0]["id"]] == ["Oslo", event["id"]]
    assert (why["recalled"][0]["id"], why["remembered"][0]["value"]) == ("m0", "cat")
    assert (why["input_tokens"], why["gone"]) == (1234, 0) and why["recent"] > 50
    phone.delete("/messages/m0", erase=True)
    why = phone.get(f"/replies/{reply['id']}/why")
    assert why["gone"] == 1 and "Biscuit" not in str(why)
    other = phone.new_companion("other")
    assert other.http.get(f"{other.path}/replies/{reply['id']}/why").status_code == 404
