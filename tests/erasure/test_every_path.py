"""Whatever removes text takes it off the disk, and leaves the rest."""

import logging
from dataclasses import dataclass, field
from datetime import timedelta

import pytest

from tests.erasure.planting import Words, archive, digests, digests_in, repeating, stored_bytes
from tests.support.phone import LONG_AGO, Phone, eventually
from tests.support.scripted_model import PAUSE, ScriptedModel
from tests.support.server import Server

PATHS = []


@pytest.fixture
def database_url():
    """Only SQLite keeps its data in the folder."""
    return


@dataclass
class Scene:
    server: Server
    phone: Phone
    model: ScriptedModel
    secret: Words = field(default_factory=lambda: Words("zq", "翾"))

    def plant(self, phone=None, *, start=LONG_AGO, prefix="s"):
        """300 messages, the first of which are carried into things. Answers their ids."""
        phone, words = phone or self.phone, self.secret.new(300)
        ids = archive(phone, words, prefix, start)
        self.carry(phone, ids[0], words)
        return ids

    def carry(self, phone, id, words):
        fact = phone.fact("likes", " ".join(words[:90]), sources=[id])["fact"]
        phone.patch(f"/facts/{fact['id']}", value=" ".join(words[90:180])).raise_for_status()
        kept = phone.add("/highlights", message=id, note=" ".join(words[180:270]))
        link = {"from": fact["id"], "to": kept["id"], "type": "causes"}
        phone.add("/relations", **link, reason=" ".join(words[270:]))

    def reword(self, kind, id, name):
        for _ in range(3):
            self.phone.patch(f"/{kind}/{id}", **{name: self.secret.text(100)}).raise_for_status()

    def wait_for_bubble(self):
        eventually(lambda: self.phone.get("/messages", limit=1)["items"][0]["role"] == "companion")

    def repeat_and_break_off(self):
        """The user's message, whose reply has repeated it."""
        words = self.secret.new(100)
        self.model.will_say(repeating(words), "And", finish=None)
        said = self.phone.send(" ".join(words))
        assert self.phone.wait_for_reply()["state"] == "incomplete"
        return said["id"]


def path(steps):
    """Its steps plant the words, yield, and remove them."""
    PATHS.append(pytest.param(steps, id=steps.__name__))


@path
def one_message(scene):
    words = scene.secret.new(300)
    scene.phone.send(" ".join(words), reply="none", id="said")
    scene.carry(scene.phone, "said", words)
    yield
    scene.phone.delete("/messages/said", erase=True).raise_for_status()


@path
def a_list(scene):
    ids = scene.plant()
    scene.phone.add("/trash", messages=ids[::3])
    yield
    scene.phone.add("/erase", messages=ids)


@path
def a_range(scene):
    start = LONG_AGO + timedelta(days=30)
    scene.plant(start=start)
    yield
    until = start + timedelta(minutes=299)
    scene.phone.add("/erase", since=start.isoformat(), until=until.isoformat())


@path
def a_fact_with_its_repeats_and_denials(scene):
    name, value = scene.secret.text(2), scene.secret.text(100)
    fact = scene.phone.fact("home", scene.secret.text(100), name, cues=scene.secret.new(12))["fact"]
    scene.phone.patch(f"/facts/{fact['id']}", value=value).raise_for_status()
    scene.phone.fact("住在", value, name, valid_at="2010-01-01T00:00:00Z")
    scene.phone.fact("home", value, name, invalid_at="2012-01-01T00:00:00Z")
    yield
    scene.phone.delete(f"/facts/{fact['id']}", erase=True).raise_for_status()


@path
def a_fact_with_its_history(scene):
    for _ in range(4):
        fact = scene.phone.fact("job", scene.secret.text(100))["fact"]
    scene.phone.add(f"/changes/{scene.phone.get('/changes')['items'][1]['id']}/undo")
    yield
    scene.phone.add("/erase", things=[fact["id"]], history=True)


@path
def an_experience(scene):
    id = scene.phone.add("/experiences", text=scene.secret.text(100))["id"]
    scene.reword("experiences", id, "text")
    yield
    scene.phone.delete(f"/experiences/{id}", erase=True).raise_for_status()


@path
def a_highlight(scene):
    id = scene.phone.add("/highlights", message="before0", note=scene.secret.text(100))["id"]
    scene.reword("highlights", id, "note")
    yield
    scene.phone.delete(f"/highlights/{id}", erase=True).raise_for_status()


@path
def a_relation(scene):
    ends = [scene.phone.fact("likes", each)["fact"]["id"] for each in ("tea", "rain")]
    link = {"from": ends[0], "to": ends[1], "type": scene.secret.text(3)}
    id = scene.phone.add("/relations", **link)["id"]
    scene.reword("relations", id, "reason")
    yield
    scene.phone.delete(f"/relations/{id}", erase=True).raise_for_status()


def reflect(scene, *chunks):
    """On a sitting before all others. Answers its messages' ids."""
    words = scene.secret.new(100)
    ids = archive(scene.phone, [" ".join(words), "I see"], "s", LONG_AGO - timedelta(days=9))
    scene.model.will_say(*chunks, f"[[diary: {' '.join(words)}]]")
    scene.phone.add("/reflection")
    scene.model.wait_for_requests(1)
    return ids


def wait_for_reflection(scene):
    eventually(lambda: not scene.phone.get("/reflection")["running"])


@path
def a_diary_entry(scene):
    scene.model.will_say(f"[[diary: {scene.secret.text(100)}]]")
    scene.phone.add("/reflection")
    wait_for_reflection(scene)
    [entry] = scene.phone.get("/diary")["items"]
    scene.reword("diary", entry["id"], "text")
    yield
    scene.phone.delete(f"/diary/{entry['id']}", erase=True).raise_for_status()


@path
def a_message_in_the_diary(scene):
    ids = reflect(scene)
    wait_for_reflection(scene)
    assert scene.phone.get("/diary")["items"]
    yield
    scene.phone.add("/erase", messages=ids[:1])


@path
def a_message_that_is_being_reflected_on(scene):
    ids = reflect(scene, PAUSE)
    yield
    scene.phone.add("/erase", messages=ids[:1])
    scene.model.resume()
    wait_for_reflection(scene)


def forget(phone, text, **how):
    """Ticks all that holds the words."""
    found = phone.add("/forget", text=text, **how)
    ticked = {
        kind: [each[kind[:-1]]["id"] for each in found[kind] if each["tie"] != "related"]
        for kind in ("messages", "things")
    }
    phone.add("/erase", **ticked)
    return found


@path
def forgetting_quickly(scene):
    archive(scene.phone, [f"Voldemort is {word}" for word in scene.secret.new(200)], "s")
    scene.phone.fact("fears", f"Voldemort {scene.secret.text(100)}")
    scene.model.will_say(repeating(["VOLDEMORT", *scene.secret.new(50)]))
    scene.phone.chat("Who was that again?")
    yield
    found = forget(scene.phone, "voldemort", quick=True)
    assert [each["tie"] for each in found["messages"]].count("repeats") == 1


@path
def forgetting_thoroughly(scene):
    ids = archive(scene.phone, [f"antivoldemort {word}" for word in scene.secret.new(200)], "s")
    scene.phone.add("/trash", messages=ids[:20])
    fact = scene.phone.fact("fears", f"Ｖoldemort {scene.secret.text(100)}")["fact"]
    scene.phone.patch(f"/facts/{fact['id']}", value="nobody").raise_for_status()
    trashed = scene.phone.add("/experiences", text=f"met Voldemort {scene.secret.text(100)}")
    scene.phone.add("/trash", things=[trashed["id"]])
    scene.model.will_say(repeating(["Voldemort", *scene.secret.new(50)]), "And", finish=None)
    scene.phone.chat("Who was that again?")
    scene.phone.retry()
    yield
    found = forget(scene.phone, "voldemort")
    assert sum(each["hidden"] for each in found["messages"]) == 21


@path
def a_message_whose_discarded_reply_repeated_it(scene):
    id = scene.repeat_and_break_off()
    scene.phone.retry()
    yield
    scene.phone.delete(f"/messages/{id}", erase=True).raise_for_status()


@path
def a_message_whose_reply_is_being_retried(scene):
    id = scene.repeat_and_break_off()
    scene.model.will_say(PAUSE, "Never said")
    scene.phone.add("/reply/retry")
    scene.model.wait_for_requests(2)
    yield
    scene.phone.delete(f"/messages/{id}", erase=True).raise_for_status()


def fill_the_trash(scene):
    fact = scene.phone.fact("job", scene.secret.text(100))["fact"]
    scene.phone.add("/trash", messages=scene.plant(), things=[fact["id"]])


@path
def emptying_the_trash(scene):
    fill_the_trash(scene)
    yield
    scene.phone.delete("/trash").raise_for_status()


@path
def thirty_days_in_the_trash(scene):
    fill_the_trash(scene)
    yield
    scene.server.clock.advance(days=30)


def confide_in(scene, phone):
    words = {"name": scene.secret.text(1), "persona": scene.secret.text(200)}
    ann = phone.new_companion("ann", **words, user_name=scene.secret.text(1))
    scene.plant(ann)
    said = scene.secret.new(20)
    scene.model.will_say(repeating(said))
    ann.chat(" ".join(said))
    return ann


@path
def a_companion(scene):
    ann = confide_in(scene, scene.phone)
    yield
    ann.delete("", erase=True).raise_for_status()


@path
def a_companion_after_thirty_days(scene):
    confide_in(scene, scene.phone).delete("").raise_for_status()
    yield
    scene.server.clock.advance(days=30)


def open_account(scene):
    phone = scene.server.phone("bob")
    named = {"display_name": scene.secret.text(2)}
    phone.http.patch("/api/account", json=named).raise_for_status()
    confide_in(scene, phone)
    scene.plant(phone)
    return phone.http


@path
def an_account(scene):
    http = open_account(scene)
    yield
    http.post("/api/account/leave", json={"confirm": "bob", "erase": True}).raise_for_status()


@path
def an_account_after_thirty_days(scene):
    open_account(scene).post("/api/account/leave", json={"confirm": "bob"}).raise_for_status()
    yield
    scene.server.clock.advance(days=30)


@path
def editing_a_persona(scene):
    scene.phone.patch("", persona=scene.secret.text(300)).raise_for_status()
    scene.phone.chat("Hello")
    yield
    scene.phone.patch("", persona="Quiet.").raise_for_status()


@path
def reasoning_that_is_taken_back(scene):
    thoughts = repeating(scene.secret.new(100))
    scene.model.will_say(thoughts, "So", PAUSE, "</think>", "Hello!")
    scene.phone.send("Hello")
    scene.wait_for_bubble()
    yield
    scene.model.resume()
    scene.phone.wait_for_reply()
    assert scene.phone.texts[-2:] == ["Hello", "Hello!"]


@path
def a_reply_that_is_started_over(scene):
    words = scene.secret.new(100)
    scene.phone.send(" ".join(words), reply="none", id="said")
    scene.model.will_say(repeating(words), "And", PAUSE, repeating(words[::-1]))
    scene.phone.send("What did I just say?")
    scene.wait_for_bubble()
    yield
    scene.phone.delete("/messages/said", erase=True).raise_for_status()
    scene.model.resume()
    scene.phone.wait_for_reply()
    assert scene.phone.texts[-2:] == ["What did I just say?", "OK"]


@pytest.mark.parametrize("steps", PATHS)
def test_removed_words_leave_the_disk(server, phone, model, caplog, steps):
    caplog.set_level(logging.DEBUG, "dianji")
    folder, scene, other = server.settings.data, Scene(server, phone, model), Words("kw", "鲲")
    others = other.new(600)
    archive(phone, others[:300], "before")
    steps = steps(scene)
    next(steps)
    archive(phone, others[300:], "after")
    indexed = digests(folder, scene.secret)
    assert len(scene.secret.in_bytes(stored_bytes(folder))) >= 100
    assert digests_in(stored_bytes(folder), indexed) == indexed

    def left():
        stored = stored_bytes(folder) + caplog.text.encode()
        return scene.secret.in_bytes(stored) or digests_in(stored, indexed)

    next(steps, None)

    eventually(lambda: not left(), 10)
    assert sorted(other.in_text(" ".join(phone.texts))) == sorted(others)
