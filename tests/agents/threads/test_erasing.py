"""A thread goes with whatever it was shown."""

import pytest
from sqlalchemy import delete, select

from dianji.agents.tables import event_contents, requests, title_texts
from dianji.chat.tables import messages
from dianji.tools.tables import argument_texts
from tests.erasure.planting import Words
from tests.support.notebook import Notebook
from tests.support.phone import eventually, lines
from tests.support.threads import Thread, edit


@pytest.fixture
def base_settings(base_settings):
    return base_settings | {"agent_accounts": "guest"}


def recall(query, **more):
    return ["call", "memory_recall", {"query": query, **more}, True]


def stored_words(server):
    with server.database.read() as db:
        tables = requests, event_contents, title_texts, argument_texts
        return "".join(text for table in tables for text in db.scalars(select(table.c.content)))


def erase_trashed(phone, path):
    phone.http.delete(path).raise_for_status()
    return phone.delete("/trash")


def forget(phone, word):
    found = phone.add("/forget", text=word)["messages"]
    return phone.post("/erase", messages=[each["message"]["id"] for each in found])


def delete_row(server, phone, id):
    """As a path would that knows nothing of threads."""
    with server.database.write(None) as db:
        db.execute(delete(messages).where(messages.c.id == id))
    return phone.delete(f"/messages/{phone.send('Hi', 'none')['id']}", erase=True)


def test_every_path_erases_the_thread_and_stops_its_agent_mid_run(server, fakes):
    phone = server.phone("guest")
    http, notes = phone.http, Notebook(phone.http)
    page = notes.new("Work")
    bystander = Thread(http, page)
    assert bystander.ask("Stay, wombat").ending() == ("done", None)

    def check(word, step, erase, slug="default"):
        thread = Thread(http, page, companions=[slug])
        run, waiting = thread.play(step, ["until_cancelled"], saying=word), thread.ask(word)
        assert word in run.until("text")["text"] and word in stored_words(server)
        pid = fakes.noted("pid")[-1]

        with http.sse(f"{waiting.path}/events") as source:
            erase(thread).raise_for_status()
            assert [event.event for event in source if event.data] == ["erased"]
        eventually(lambda: pid not in fakes.alive)
        assert word not in stored_words(server) and fakes.token_statuses(-1) == (401, 401)

    def said(word, to=phone):
        to.send(f"I saw a {word}", "none", id=word)
        return word, recall(word)

    check(*said("quokka"), lambda _: phone.delete("/messages/quokka", erase=True))
    check(*said("narwhal"), lambda _: phone.patch("/messages/narwhal", text="Nothing"))
    check(*said("axolotl"), lambda _: forget(phone, "axolotl"))
    check(*said("okapi"), lambda _: erase_trashed(phone, f"{phone.path}/messages/okapi"))
    ann = phone.new_companion("ann")
    check(*said("tapir", ann), lambda _: ann.delete("", erase=True), "ann")
    batch = phone.archive(lines(["I saw a pangolin"]))["batch"]
    check("pangolin", recall("pangolin"), lambda _: http.delete(f"/api/imports/{batch}"))
    fact = phone.fact("pet", "ocelot")["fact"]["id"]
    check("ocelot", recall("ocelot"), lambda _: phone.delete(f"/facts/{fact}", erase=True))
    listed, listing = notes.new("dugong"), ["call", "page_list", {}, True]
    check("dugong", listing, lambda _: http.delete(f"/api/pages/{listed}?erase=true"))
    phone.send("I saw a serval", "none", id="serval")
    check("serval", recall("serval"), lambda _: delete_row(server, phone, "serval"))
    searching = ["call", "page_search", {"query": "gerenuk"}]
    check("gerenuk", ["say", "gerenuk"], lambda thread: http.delete(thread.path))

    own = Thread(http, page)
    assert own.play(searching).ending() == ("done", None) and "gerenuk" in stored_words(server)
    http.delete(own.path).raise_for_status()
    assert "gerenuk" not in stored_words(server) and not bystander.is_gone

    Thread(http, page).play(["say", "wombat"], ["hang"]).until("text")
    http.post("/api/account/leave", json={"confirm": "guest", "erase": True}).raise_for_status()
    assert "wombat" not in stored_words(server)
    eventually(lambda: not fakes.alive and not list((server.settings.data / "agents").iterdir()))


def test_a_declined_diff_goes_with_the_page_that_it_quotes(notes, thread):
    diary = notes.new("Diary", "Dear diary")
    run = thread.play(["call", "page_replace", {"page": diary, "revision": 1, "markdown": "Hi"}])
    run.answer(run.until("permission"), "reject_once")
    assert run.ending() == ("done", None) and "diary" in str(run.until("permission")["diff"])

    notes.delete(diary, erase=True)
    assert thread.is_gone


def test_a_page_in_the_trash_stops_its_runs_and_takes_its_threads_along(phone, notes, page, thread):
    runs = thread.play(["say", "Working"], ["until_cancelled"]), thread.ask("Next")
    runs[0].until("text")
    with phone.events() as news:
        notes.delete(page)
        news.until("run", lambda d: (d["run"]["id"], d["run"]["state"]) == (runs[1].id, "stopped"))
        notes.call("POST", f"/{page}/restore").raise_for_status()
        assert [run.ending() for run in runs] == [("stopped", "page_in_trash")] * 2

        notes.delete(page, erase=True)
        news.until("threads")
    assert phone.http.get("/api/threads").json()["items"] == []


@pytest.mark.parametrize("database_url", [None])
def test_nothing_of_messages_that_an_agent_recalled_is_in_any_byte(server, phone, notes, page):
    secret, other = Words("zq", "翾"), Words("kw", "鲲")
    chats = {secret: phone, other: phone.new_companion("ann")}
    for words, chat in chats.items():
        chat.archive(lines([f"topic{n % 6} {words.text(45)}" for n in range(120)]))
    made = {secret: [], other: []}
    for number in range(6):
        for words, chat in chats.items():
            slug = chat.path.rpartition("/")[2]
            thread = Thread(phone.http, page, companions=[slug])
            steps = (
                recall(f"topic{number} {words.text(9)}", limit=20),
                edit(page, "milk", words.text(9)),
            )
            run = thread.play(*steps, saying=words.text(9))
            run.answer(run.until("permission"), "reject_once")
            thread.change(title=words.text(5))
            assert run.ending() == ("done", None)
            made[words].append((thread, run, run.text))
    assert len(set(secret.in_text(stored_words(server)))) > 2000

    phone.post("/erase", messages=[f"m{n}" for n in range(120)]).raise_for_status()

    def is_clean():
        try:
            return not secret.in_bytes(server.stored_bytes())
        except FileNotFoundError:  # a home went while it was read
            return False

    eventually(is_clean)
    assert all(thread.is_gone for thread, _, _ in made[secret])
    assert all(run.text == text for _, run, text in made[other])


def test_forgetting_finds_words_that_only_a_thread_holds(server, phone, notes, page, thread):
    typed, other = Thread(phone.http, trashed := notes.new("Old")), server.phone("guest")
    assert typed.ask("About the Quokka").ending() == thread.ask("Hi").ending() == ("done", None)
    phone.http.delete(f"/api/pages/{trashed}").raise_for_status()

    [found] = phone.add("/forget", text="quokka")["threads"]
    assert found["hidden"] and found["thread"]["excerpt"] == "About the Quokka"
    assert other.http.delete(typed.path).status_code == 404
    phone.http.delete(f"/api/threads/{found['thread']['id']}").raise_for_status()
    assert "Quokka" not in stored_words(server) and not thread.is_gone
