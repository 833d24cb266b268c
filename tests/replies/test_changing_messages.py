import pytest

from tests.support.phone import eventually, lines
from tests.support.scripted_model import PAUSE


def prompt_after(phone, model, text):
    phone.chat(text)
    return model.requests[-1].text


def test_a_quote_reaches_the_model_and_goes_when_its_message_does(phone, model):
    phone.archive(lines(["The zeppelin was late", *["rain"] * 300]))

    sent = phone.send("Was it?", quote="m0")
    phone.wait_for_reply()

    assert sent["quote"]["text"] == "The zeppelin was late"
    assert '[↩ "The zeppelin was late"]\nWas it?' in model.requests[0].text
    phone.delete("/messages/m0", erase=True)
    assert phone.get(f"/messages/{sent['id']}")["quote"] is None
    assert "zeppelin" not in prompt_after(phone, model, "Hm")
    assert phone.send("Late again", quote="m0")["quote"] is None


def test_an_edit_keeps_its_place_and_erases_the_old_words(server, phone, model):
    model.will_say("OK [[remember: user | home | Zxqville]]")
    phone.chat("I live in Zxqville")
    first = phone.messages()[0]
    for text in ("I live in Wvkton", "Remember that I live in Oslo"):
        edited = phone.patch(f"/messages/{first['id']}", text=text).json()

    assert (edited["order"], edited["edited"]) == (first["order"], True)
    assert phone.texts == ["Remember that I live in Oslo", "OK"] and phone.values() == ["Oslo"]
    assert phone.messages(q="zxqville", whole_words=True) == []
    assert phone.messages(q="oslo", whole_words=True)[0]["id"] == first["id"]
    eventually(lambda: not any(old in server.stored_bytes() for old in (b"Zxqville", b"Wvkton")))
    phone.delete(f"/messages/{first['id']}", erase=True)
    eventually(lambda: b"Oslo" not in server.stored_bytes())


def test_an_edit_during_the_reply_starts_it_over(phone, model):
    model.will_say("Paris!\n\nAnd", PAUSE, " so on")
    sent = phone.send("Paris")
    eventually(lambda: len(phone.texts) == 2)

    phone.patch(f"/messages/{sent['id']}", text="Rome").raise_for_status()
    phone.wait_for_reply()

    assert phone.texts == ["Rome", "OK"] and "Paris" not in model.requests[1].text


def test_a_blank_edit_is_refused(phone):
    sent = phone.send("hello", reply="none")

    assert phone.patch(f"/messages/{sent['id']}", text=" ").status_code == 422
    assert phone.texts == ["hello"]


@pytest.mark.parametrize("filler", [0, 300])
def test_a_message_kept_out_stays_in_the_chat_and_in_no_prompt(phone, model, filler):
    phone.archive(lines(["My salary is 7734 florins", *["rain"] * filler]))
    phone.fact("salary", "7734 florins", sources=["m0"])

    assert phone.patch("/messages/m0", kept_out=True).json()["kept_out"]

    assert not any(each["strong"] for each in phone.recall("florins"))
    phone.send("What is my salary?", quote="m0")
    phone.wait_for_reply()
    assert "7734" not in model.requests[0].text and phone.messages(q="florins", whole_words=True)
    phone.patch("/messages/m0", kept_out=False)
    assert "7734" in prompt_after(phone, model, "And my salary?") and phone.values()


def test_only_the_chosen_version_is_shown_recalled_and_remembered_from(phone, model):
    model.will_say("A narwhal\n\nYes [[remember: user | likes | tea]]", prompt_tokens=111)
    reply = phone.chat("I like tea and jazz")
    model.will_say("A quokka [[remember: user | likes | jazz]]", prompt_tokens=222)

    def state():
        recalled = {each["text"] for each in phone.recall("narwhal quokka")} & {
            "A narwhal",
            "A quokka",
        }
        why = phone.get(f"/replies/{reply['id']}/why")
        return phone.texts[1:], phone.values(), recalled, why["input_tokens"]

    phone.add("/reply/regenerate")
    phone.wait_for_reply()
    assert state() == (["A quokka"], ["jazz"], {"A quokka"}, 222)
    assert "narwhal" not in model.requests[1].text

    shown = phone.add(f"/replies/{reply['id']}/choose", version=1)["items"]
    assert [(each["version"], each["versions"]) for each in shown] == [(1, [1, 2])] * 2
    assert state() == (["A narwhal", "Yes"], ["tea"], {"A narwhal"}, 111)
    assert phone.post(f"/replies/{reply['id']}/choose", version=3).status_code == 404
    assert "narwhal" in prompt_after(phone, model, "Go on")


def test_a_reply_to_nothing_is_not_made_again(phone, model):
    assert phone.post("/reply/regenerate").status_code == 409
    phone.chat("hello")
    phone.delete(f"/messages/{phone.messages()[0]['id']}")

    assert phone.post("/reply/regenerate").status_code == 409
    assert phone.texts == ["OK"]


def test_a_bubble_says_whether_it_is_a_highlight(phone):
    phone.send("What a day", reply="none", id="day")
    with phone.events() as events:
        kept = phone.add("/highlights", message="day")

        assert events.until("changed")["message"]["highlight"] == kept["id"]
        phone.delete(f"/highlights/{kept['id']}")
        assert events.until("changed")["message"]["highlight"] is None
        phone.post("/restore", things=[kept["id"]]).raise_for_status()
        assert events.until("changed")["message"]["highlight"] == kept["id"]
        phone.delete(f"/highlights/{kept['id']}", erase=True)
        assert events.until("changed")["message"]["highlight"] is None
    assert phone.get("/messages/day")["highlight"] is None


def test_each_companion_has_its_own_manner_and_knows_its_own_about_me(phone, model):
    bard = phone.new_companion("bard", manner="story", about_me="I am a tall elf.")
    phone.http.patch("/api/look", json={"status": "sleepy"}).raise_for_status()
    model.default = lambda _: "Night fell.\n\nThe door opened."

    story, texting = (prompt_after(each, model, "Go on") for each in (bard, phone))

    assert bard.texts[1:] == ["Night fell.\n\nThe door opened."] and len(phone.texts) == 3
    assert "tall elf" in story and "passage of a story" in story
    assert "tall elf" not in texting and 'Their status: "sleepy"' in texting
