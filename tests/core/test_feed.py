from dianji.core import events as stored_events
from tests.support.scripted_model import PAUSE


def test_a_device_resumes_where_it_left_and_gets_the_bubble_in_progress(phone, model):
    model.will_say("One.\n\n", PAUSE, "Two.\n\nThr", PAUSE, "ee.")
    with phone.events() as before:
        phone.send("count")
        before.until("message", lambda data: data["message"]["text"] == "One.")
    with phone.events() as other_device:
        model.resume()
        other_device.until("draft", lambda draft: draft["text"] == "Thr")

    with phone.events(last_id=before.seen[-1].id) as after:
        assert after.until("draft")["text"] == "Thr"
        model.resume()
        after.until_reply_ends()

    assert [each["message"]["text"] for each in after.of_kind("message")] == ["Two.", "Three."]


def test_a_device_that_was_away_too_long_is_told_to_start_over(phone, monkeypatch):
    monkeypatch.setattr(stored_events, "KEPT", 10)
    for number in range(105):
        phone.send(str(number), reply="none")

    for last_id in (1, 10**9):
        with phone.events(last_id=last_id) as events:
            events.until("reset")
            phone.send("fresh", reply="none")
            assert events.until("message")["message"]["text"] == "fresh"
