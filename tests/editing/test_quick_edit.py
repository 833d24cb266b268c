from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from tests.support.notebook import Notebook
from tests.support.phone import eventually
from tests.support.scripted_model import PAUSE
from tests.support.tools import block

PAGE = "# Trip\n\nWe leave on Fridya.\n\nBring 🧦 and a hat. Bring a hat.\n"
FIX = block("Fridya", "Friday")


@pytest.fixture
def page(notes):
    return notes.new("Trip", PAGE)


def ask(notes, page, instruction="fix the typos", **fields):
    return notes.call("POST", f"/{page}/quick-edit", instruction=instruction, **fields)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def test_one_call_edits_the_page_and_one_undo_takes_it_back(server, phone, notes, page, model):
    model.will_say(FIX)

    edited = ask(notes, page, "fix the typos, zxqinstruction").json()

    assert (edited["markdown"], edited["revision"]) == (PAGE.replace("Fridya", "Friday"), 2)
    assert (edited["edit"]["state"], edited["edit"]["diff"]["added"]) == ("applied", 6)
    [request] = model.requests
    assert PAGE in request.text and "zxqinstruction" in request.text
    assert notes.get(f"/{page}/revisions")["items"][0]["author"] == "quick_edit"
    assert phone.http.get("/api/usage").json()["items"][-1]["calls"] == 1
    assert b"zxqinstruction" not in server.stored_bytes()
    assert notes.call("POST", f"/{page}/revisions/2/undo").json()["markdown"] == PAGE

    model.will_say("NO CHANGES")
    assert ask(notes, page).json()["edit"]["state"] == "unchanged"


def test_a_bad_answer_gets_one_repair_and_no_more(notes, page, model):
    model.will_say(FIX, "\n", block("a hat", "a cap"))
    model.will_say(FIX)
    assert ask(notes, page).json()["revision"] == 2
    assert "edit 2 matches 2 times" in model.requests[1].text

    for answer, status, code in [
        (block("a hta", "a cap"), 422, "no_single_match"),
        ("Sure! It is a lovely page.", 502, "unreadable_edit"),
        (block("Trip", "Tour") + "\n<<<<<<< SEARCH\nFriday\n=======\nSat", 502, "unreadable_edit"),
    ]:
        model.requests.clear()
        model.default = lambda _, answer=answer: answer
        refused = ask(notes, page)
        assert (refused.status_code, refused.json()["code"]) == (status, code)
        assert (len(model.requests), notes.get(f"/{page}")["revision"]) == (2, 2)


def test_a_selection_confines_the_edit(notes, page, model):
    start = PAGE.rindex("Bring")
    selection = {"start": units(PAGE[:start]), "end": units(PAGE) - 1}
    model.will_say(FIX)  # outside it
    model.will_say(block("a hat", "a cap"))  # twice in the page, and once in it

    edited = ask(notes, page, selection=selection).json()

    assert edited["markdown"] == PAGE[:start] + "Bring a cap.\n"
    assert "<text>\nBring a hat.\n</text>" in model.requests[0].text
    for bad in ({"start": 3, "end": 3}, {"start": 0, "end": 999}):
        assert ask(notes, page, selection=bad).json()["code"] == "bad_span"
    assert ask(notes, page, revision=9).status_code == 409


def test_typing_meanwhile_is_kept_and_never_overwritten(notes, page, model):
    def while_typing(answer, typed):
        model.requests.clear()
        model.will_say(PAUSE, answer)
        with ThreadPoolExecutor() as pool:
            asked = pool.submit(ask, notes, page)
            model.wait_for_requests(1)
            notes.save(page, typed)
            model.resume()
            return asked.result()

    merged = while_typing(FIX, "Draft. " + PAGE).json()["markdown"]
    assert merged == "Draft. " + PAGE.replace("Fridya", "Friday")

    typed = merged.replace("Friday", "Monday")
    assert while_typing(block("Friday", "Sunday"), typed).json()["code"] == "stale_revision"
    assert (notes.text(page), len(model.requests)) == (typed, 1)


def test_a_previewed_edit_is_applied_exactly_and_once(notes, tools, page, model):
    model.will_say(FIX)

    shown = ask(notes, page, preview="always").json()
    assert (shown["markdown"], shown["edit"]["state"]) == (PAGE, "held")
    notes.save(page, PAGE + "Fridya, again.\n")
    applied, again = (
        notes.call("POST", f"/{page}/quick-edit/apply", **shown["edit"]["held"]).json()
        for _ in range(2)
    )

    assert applied["markdown"] == PAGE.replace("Fridya", "Friday") + "Fridya, again.\n"
    assert applied["edit"]["diff"]["added"] == shown["edit"]["diff"]["added"]
    assert (again["edit"]["state"], again["revision"], len(model.requests)) == ("unchanged", 3, 1)
    assert [each["outcome"] for each in tools.audit()] == ["done", "done", "previewed"]


def test_a_gutted_passage_is_held_or_flagged_and_an_undo_restores_its_bytes(notes, model):
    passage = "\r\n".join(f"Step {n}: knead for {n} minutes.  " for n in range(60))
    whole = f"# Bread\r\n\r\n{passage}\r\n"
    page = notes.new("Bread", whole)
    model.default = lambda _: block(passage.replace("\r", ""), "[... rest unchanged ...]")

    held = ask(notes, page, preview="if_flagged").json()
    made = ask(notes, page).json()

    assert (held["edit"]["state"], held["markdown"]) == ("held", whole)
    assert held["edit"]["flags"] == made["edit"]["flags"] == ["large_deletion", "placeholder"]
    assert notes.call("POST", f"/{page}/revisions/2/undo").json()["markdown"] == whole
    model.will_say(block("# Bread", "# Loaf\n\nEasy."))
    small = ask(notes, page, preview="if_flagged").json()
    assert small["markdown"].startswith("# Loaf\r\n\r\nEasy.\r\n\r\nStep 0")


def test_a_long_page_stays_within_the_budget_or_is_refused(phone, notes, model):
    phone.use_model(model.url, budget=2000)
    text = "".join(f"第 {n} 行，没有什么可说的。\n" for n in range(5000))
    page = notes.new("Long", text)
    model.will_say("那我想想。" * 3000)
    model.will_say(block("第 4321 行", "最后一行"))

    assert ask(notes, page).json()["code"] == "page_too_long"
    assert (
        ask(notes, page, selection={"start": 0, "end": 9000}).json()["code"] == "selection_too_long"
    )
    assert ask(notes, page, "改" * 9000).json()["code"] == "instruction_too_long"
    assert not model.requests
    edited = ask(notes, page, "把“第 4321 行”改成“最后一行”").json()

    assert (
        edited["markdown"] == text.replace("第 4321 行", "最后一行") and edited["edit"]["partial"]
    )
    assert all(len(each.text.encode()) <= 4 * 2000 for each in model.requests)


def test_an_empty_page_can_be_written(notes, model):
    model.will_say(block("", "- [ ] milk"))
    assert ask(notes, notes.new("List")).json()["markdown"] == "- [ ] milk"


def test_each_call_counts_against_the_limits(start_server, model):
    notes = Notebook(start_server(calls_per_minute=1).phone().http)
    page = notes.new("Trip", PAGE)

    refused = ask(notes, page)  # its repair would be the second

    assert (refused.status_code, len(model.requests)) == (429, 1)
    assert refused.headers["Retry-After"]


def test_refusals_name_their_cause_in_the_users_language(server, phone, notes, tools, page, model):
    model.will_fail(401, {"error": {"message": "bad key"}})
    assert ask(notes, page).json()["code"] == "bad_key"
    assert ask(notes, page, " ").status_code == 422
    assert ask(Notebook(server.phone("ann").http), page).json()["code"] == "page_not_found"

    phone.http.patch("/api/account", json={"language": "zh"})
    tools.switch("page_edit", False)
    refused = ask(notes, page)
    assert (refused.status_code, refused.json()["code"]) == (403, "tool_disabled")
    assert "设置" in refused.json()["detail"] and len(model.requests) == 1


def test_without_a_model_it_says_so(start_server):
    notes = Notebook(start_server(model_url=None, model_name=None).phone().http)
    assert ask(notes, notes.new("Trip", PAGE)).json()["code"] == "needs_model"


def test_hanging_up_changes_nothing(phone, notes, tools, page, model):
    model.will_say(FIX[:20], PAUSE, FIX[20:])
    model.will_say("NO CHANGES")

    with pytest.raises(httpx2.ReadTimeout):
        phone.http.post(f"/api/pages/{page}/quick-edit", json={"instruction": "x"}, timeout=2)
    eventually(lambda: phone.http.get("/api/usage").json()["items"][-1]["calls"] == 1)
    model.resume()

    assert ask(notes, page).json()["markdown"] == PAGE and not tools.audit()


def test_a_page_that_is_erased_meanwhile_is_not_sent_again(notes, page, model):
    model.will_say(PAUSE, "Hm.")
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(ask, notes, page)
        model.wait_for_requests(1)
        notes.delete(page, erase=True)
        model.resume()

    assert (asked.result().status_code, len(model.requests)) == (404, 1)


def test_a_keystroke_stays_though_the_edit_begins_with_it(phone, notes, model):
    page = notes.new("List", "Buy: ")
    notes.save(page, revision=1, markdown="Buy: t")
    model.will_say(block("Buy: ", "Buy: tea"))

    wanted = {"instruction": "add tea", "revision": 1}
    edited = phone.http.post(f"/api/pages/{page}/quick-edit", json=wanted).json()

    assert edited["markdown"] == "Buy: teat"
