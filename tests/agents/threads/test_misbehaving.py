"""Whatever an agent does, its run ends with a reason, it leaves nothing, and the queue goes on."""

import pytest

from dianji.agents import limits
from tests.support.phone import eventually
from tests.support.threads import Thread, edit


@pytest.fixture
def database_url():
    return None


def leaves_nothing(server, thread, run, fakes):
    """Answers how the run ended."""
    eventually(lambda: len(fakes.noted("pid")) == 2)
    pids, following = fakes.noted("pid"), thread.ask("Next")
    ending = run.ending()
    assert not set(pids) & set(fakes.alive) and fakes.token_statuses(0) == (401, 401)
    assert following.ending() == ("done", None) and following.text == "OK"
    assert sum(each.is_dir() for each in (server.settings.data / "agents").iterdir()) == 1
    return ending


@pytest.mark.parametrize(
    ("step", "lowered", "reason"),
    [
        (["hang"], {"SILENCE": 1}, "agent_silent"),
        (["die"], {}, "agent_died"),
        (["flood", "x"], {"OUTPUT_LINES": 2000}, "agent_flooded"),
        (["flood", "x" * 5000], {"OUTPUT_BYTES": 2_000_000}, "agent_flooded"),
        (["flood", "x", False], {}, "agent_flooded"),
        (["fail", {"code": -32603, "message": "\ud800"}], {}, "agent_error"),
        (["fail", "no object"], {}, "agent_error"),
        (["end", "refusal"], {}, "refusal"),
    ],
    ids=[
        "hangs",
        "dies",
        "floods",
        "floods bytes",
        "endless line",
        "errs",
        "errs badly",
        "refuses",
    ],
)
def test_a_broken_agent_is_ended(server, thread, fakes, monkeypatch, step, lowered, reason):
    for name, value in lowered.items():
        monkeypatch.setattr(limits, name, value)
    run = thread.play(["leave_child"], step)

    assert leaves_nothing(server, thread, run, fakes) == ("failed", reason)
    assert len(run.text) <= limits.TEXT_CHARACTERS


def test_an_agent_that_is_never_ready_or_never_done_is_ended(phone, page, fakes, monkeypatch):
    monkeypatch.setattr(limits, "RUN", 0.3)
    assert Thread(phone.http, page).play(["hang"]).ending() == ("failed", "run_too_long")
    monkeypatch.setattr(limits, "RUN", 60)
    monkeypatch.setattr(limits, "START", 0.1)
    assert Thread(phone.http, page, "mute").ask("Hi").ending() == ("failed", "agent_slow_start")
    assert not fakes.alive


def test_an_agent_that_ignores_cancel_is_killed(server, thread, fakes, monkeypatch):
    monkeypatch.setattr(limits, "CANCEL", 0.1)
    run = thread.play(["leave_child"], ["say", "Working"], ["hang"])
    run.until("text")
    assert run.abort()["state"] == "stopping"

    assert leaves_nothing(server, thread, run, fakes) == ("stopped", "cancel_ignored")


def test_an_edit_after_an_abort_is_not_committed(server, phone, notes, page, fakes):
    thread = Thread(phone.http, page, writes="allow")
    run = thread.play(["leave_child"], edit(page), ["until_cancelled"], edit(page, "eggs", "ham"))
    run.until("edit")
    run.abort()

    assert leaves_nothing(server, thread, run, fakes) == ("stopped", "aborted")
    assert fakes.noted("result")[1]["refused"] == "run_ended"
    assert notes.text(page) == "Buy tea.\n\nBuy eggs.\n"


def test_an_edit_after_the_end_of_a_run_is_refused(server, phone, notes, page, fakes):
    thread = Thread(phone.http, page, writes="allow")
    run = thread.play(["leave_child"], ["end"], ["until", "go"], ["say", "Late"], edit(page))
    assert run.ending() == ("done", None)
    fakes.let_past("go")

    assert eventually(lambda: fakes.noted("result"))[0]["refused"] == "run_ended"
    assert "milk" in notes.text(page) and run.text == ""
    assert fakes.token_statuses(0) == (200, 401) and len(fakes.alive) == 2
    assert "page_edit" in fakes.token_answers(0)[0].text  # an agent may list them at any time
    server.restart()
    assert not fakes.alive


def test_an_agent_cannot_edit_without_end(phone, notes, page, monkeypatch):
    monkeypatch.setattr(limits, "EDITS", 1)
    run = Thread(phone.http, page, writes="allow").play(edit(page), edit(page, "eggs", "ham"))

    assert run.ending() == ("failed", "agent_flooded") and "eggs" in notes.text(page)


def test_what_cannot_be_read_or_kept_is_left_out(thread, fakes, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 3)
    run = thread.play(
        *(["raw", text] for text in ("no JSON", "[1]", '{"id": {}}', '{"method": 1}', "[" * 9999)),
        ["update", "novelty", {}],
        ["update", "agent_message_chunk", {"content": {"type": "image"}}],
        ["update", "tool_call", {"toolCallId": 5}],
        *(["request", method, {}] for method in ("fs/read_text_file", "terminal/create")),
        *(["update", "tool_call", {"toolCallId": str(n), "title": "t" * 999}] for n in range(5)),
        ["say", "Half a pair: \ud83d"],
        ["say_long", 5_000_000],
    )

    assert run.ending() == ("done", None) and run.notices == ["output_cut"]
    assert run.text == "Half a pair: ?".ljust(limits.TEXT_CHARACTERS, "x")
    assert [len(each["title"]) for each in run.events("step")] == [300] * 3
    assert fakes.noted("answer") == [-32601] * 2


def test_the_user_is_told_when_the_tools_are_missing(phone, page):
    run = Thread(phone.http, page, "toolless").ask("Hello")

    assert run.ending() == ("done", None) and run.notices == ["tools_missing"]


def test_the_models_failure_is_the_runs_reason(phone, page, model):
    model.will_fail(401, {})
    thread = Thread(phone.http, page, "dianji")

    assert thread.ask("Hello").until("ended")["reason"]["detail"].count("key")
    assert thread.ask("Again").ending() == ("done", None)
