import pytest
from playwright.sync_api import expect

from tests.support.phone import lines
from tests.support.scripted_model import PAUSE

MOST_SHOWN = 150
# Scrolls to one end, waits for the window to slide, and answers how far the view then moved.
SLIDE = """async (view, down) => {
    const end = () => [...view.querySelectorAll(".bubble")].at(down ? -1 : 0);
    view.scrollTop = down ? view.scrollHeight : 0;
    const bubble = end();
    const top = bubble.getBoundingClientRect().top;
    const busy = () => view.querySelector("[role=log]").ariaBusy === "true";
    while (end() === bubble || busy()) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return bubble.getBoundingClientRect().top - top;
}"""


def line(number):
    return f"Line {number}" + " and more" * (number % 7)


@pytest.fixture
def ann(device, phone):
    ann = phone.new_companion("ann")
    ann.archive(lines([line(number) for number in range(1000)]))
    return ann


def open_at(device, number):
    tab = device.open(f"/#/chat/ann/m{number}")
    expect(tab.bubble(line(number))).to_be_in_viewport(ratio=1)
    return tab


def assert_no_gap(tab):
    texts = tab.bubbles.all_inner_texts()
    first = int(texts[0].split()[1])
    assert texts == [line(number) for number in range(first, first + len(texts))]
    assert len(texts) <= MOST_SHOWN


def test_a_jump_marks_its_message_briefly_and_leads_back_to_the_latest(device, ann):
    tab = open_at(device, 400)
    expect(tab.page.locator(".marked .bubble")).to_have_text(line(400))
    expect(tab.page.locator(".marked")).to_have_count(0)

    tab.press("Go to the latest")
    expect(tab.bubble(line(999))).to_be_in_viewport()
    assert tab.page.url.endswith("#/chat/ann")


def test_the_window_slides_both_ways_without_moving_the_view(device, ann):
    tab = open_at(device, 500)
    for down in [False] * 7 + [True] * 10:
        assert abs(tab.scroller.evaluate(SLIDE, down)) <= 1
        assert_no_gap(tab)


def test_on_ios_no_rows_are_added_under_a_finger(device, ann):
    device.context.add_init_script("CSS.supports = () => true")
    tab = open_at(device, 500)
    count = tab.bubbles.count()
    tab.scroller.dispatch_event("touchstart", {"touches": [{"identifier": 1}]})
    with tab.page.expect_response("**/messages?cursor=*"):
        tab.scroller.evaluate("view => { view.scrollTop = 0 }")
    tab.page.wait_for_timeout(400)
    assert tab.bubbles.count() == count

    tab.scroller.dispatch_event("touchend")
    expect(tab.bubbles).to_have_count(count + 50)


def test_what_is_said_now_is_never_put_next_to_old_messages(device, ann, model):
    tab = open_at(device, 940)
    model.will_say("First\n\nSecond", PAUSE)
    ann.send("Live")
    tab.shows("typing…")
    assert_no_gap(tab)
    expect(tab.draft).to_have_count(0)

    tab.scroller.evaluate(SLIDE, True)
    expect(tab.draft).to_have_text("Second")
    model.resume()
    expect(tab.bubbles.last).to_have_text("Second")
    assert tab.bubbles.all_inner_texts()[-4:] == [line(999), "Live", "First", "Second"]


def test_a_long_talk_keeps_the_window_bounded(device, ann):
    tab = device.open_chat("ann")
    for number in range(1000, 1000 + MOST_SHOWN):
        ann.send(line(number), reply="none")

    expect(tab.bubble(line(999 + MOST_SHOWN))).to_be_in_viewport()
    assert_no_gap(tab)
    assert abs(tab.scroller.evaluate(SLIDE, False)) <= 1
    assert_no_gap(tab)


def test_sending_from_an_old_place_goes_to_the_latest(device, ann):
    tab = open_at(device, 100)
    tab.ask("Back to today")

    expect(tab.bubble("OK")).to_be_in_viewport()
    assert tab.bubbles.all_inner_texts()[-3:] == [line(999), "Back to today", "OK"]


def test_an_erasure_elsewhere_leaves_the_reader_in_place(device, ann):
    tab = open_at(device, 400)
    top = tab.bubble(line(399)).bounding_box()["y"]
    ann.post("/erase", messages=["m370", "m400"]).raise_for_status()

    expect(tab.bubble(line(400))).to_have_count(0)
    assert abs(tab.bubble(line(399)).bounding_box()["y"] - top) <= 1

    ann.post("/trash", messages=[f"m{n}" for n in range(401, 430)]).raise_for_status()
    ann.post("/trash", messages=[f"m{n}" for n in range(380, 400)]).raise_for_status()
    expect(tab.bubble(line(399))).to_have_count(0)
    expect(tab.bubble(line(430))).to_be_in_viewport()


def test_a_visit_to_another_screen_keeps_the_place(device, ann):
    tab = device.open_chat("ann")
    tab.bubble(line(974)).scroll_into_view_if_needed()
    expect(tab.button("Go to the latest")).to_be_visible()
    tab.press("Memory")
    tab.press("Back")

    expect(tab.bubble(line(974))).to_be_in_viewport()


def test_a_target_that_is_gone_says_so(device, ann):
    ann.post("/trash", messages=["m1"]).raise_for_status()
    ann.post("/erase", messages=["m2"]).raise_for_status()

    for id, why in [("m1", "in the trash"), ("m2", "has been erased"), ("%zz", "not in this chat")]:
        tab = device.open(f"/#/chat/ann/{id}")
        expect(tab.alert).to_contain_text(why)
        expect(tab.bubble(line(999))).to_be_in_viewport()
        tab.press("Close")
        expect(tab.alert).to_have_count(0)
