"""Any order of changes, through the API, against `reference`."""

import itertools
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from dianji.chat.messages import IN_VIEW
from dianji.chat.tables import messages
from dianji.companions import companions
from dianji.core.columns import metadata
from dianji.index import store
from dianji.index.tables import entries
from dianji.memory import things
from dianji.memory.tables import changes, versions
from dianji.memory.tables import things as thing_rows
from dianji.memory.words import PATHS
from tests.erasure.reference import SINGLE_VALUED, Memory, Thing, Wording

EXAMPLES, STEPS = 6, 30

NOW = "2030-06-01T00:00:00Z"
PICKS = st.integers(0, 40)
ATTRIBUTES = st.sampled_from(["home", "home", "home", "job", "likes"])
VALUES = st.sampled_from(["Oslo", "Lima", "杭州"])
MONTHS = st.tuples(st.sampled_from([2010, 2015, 2020, 2040]), st.integers(1, 12))
SOURCES = st.just([]) | st.lists(PICKS, max_size=2)


@dataclass
class Change:
    id: int
    thing: Thing
    before: tuple[bool, Wording]
    after: tuple[bool, Wording]
    undone: bool = False


def pick(some, number):
    """Small numbers are the latest."""
    return some[-1 - number % len(some)]


def time(text):
    return text and datetime.fromisoformat(text)


def is_refused(response, status, code):
    return (response.status_code, response.json().get("code")) == (status, code)


class Changes(RuleBasedStateMachine):
    def __init__(self, server, phone):
        super().__init__()
        self.server, self.phone = server, phone
        self.memory = Memory()
        self.ever = []  # also what has been erased
        self.changes = []
        self.dates = []

    def date(self, month):
        """No two are equal."""
        self.dates.append(datetime(*month, 1, tzinfo=UTC) + timedelta(hours=len(self.dates)))
        return self.dates[-1]

    def message_ids(self, picks):
        return sorted({pick(list(self.memory.messages), each) for each in picks})

    def add(self, tail, refs_are_there, **body):
        """The answer, and the change that it made, if any."""
        response = self.phone.post(tail, **body)
        if not refs_are_there:
            assert is_refused(response, 400, "missing_refs")
            return None, None
        return response.raise_for_status().json(), self.new_change()

    def new_change(self):
        known = max((each.id for each in self.changes), default=0)
        return next((c for c in self.phone.get("/changes")["items"] if c["id"] > known), None)

    def keep(self, change, kind, wording, sources, **more):
        thing = Thing(change["thing"]["id"], kind, time(change["at"]), wording, {*sources}, **more)
        self.memory.things.append(thing)
        self.ever.append(thing)
        self.dates.append(thing.said_at)
        self.changes.append(Change(change["id"], thing, (False, wording), (True, wording)))

    def are_there(self, ids):
        return all(self.memory.messages[id] == "there" for id in ids)

    def hidden(self):
        return set(filter(self.memory.is_hidden, self.memory.things))

    @initialize(homes=st.permutations(["Oslo", "Lima", "杭州"]))
    def begin(self, homes):
        """With a time line, each value of which has a message of its own."""
        for year, home in zip((2010, 2015, 2020), homes, strict=True):
            self.send()
            self.tell_with_a_date("home", home, (year, 6), [0])

    @rule()
    def send(self):
        id = f"m{len(self.memory.messages)}"
        self.phone.send(f"message {id}", reply="none", id=id)
        self.memory.messages[id] = "there"

    @rule(attribute=ATTRIBUTES, value=VALUES, picks=SOURCES)
    def tell(self, attribute, value, picks):
        self.tell_fact(attribute, Wording(value), picks)

    @rule(attribute=ATTRIBUTES, value=VALUES, month=MONTHS, picks=SOURCES)
    def tell_with_a_date(self, attribute, value, month, picks):
        self.tell_fact(attribute, Wording(value, since=self.date(month)), picks)

    @rule(attribute=ATTRIBUTES, value=VALUES, month=MONTHS, picks=SOURCES)
    def tell_no_longer(self, attribute, value, month, picks):
        until, now = self.date(month), self.server.clock.now()
        # Of a value that does not hold, an end ahead makes a stay, and the reference has none.
        if until < now or (attribute, value) in self.memory.true_at(now, self.memory.stretches()):
            self.tell_fact(attribute, Wording(value, until=until, no_longer=True), picks)

    def tell_fact(self, attribute, said, picks):
        sources = self.message_ids(picks)
        times = {"valid_at": said.since, "invalid_at": said.until}
        body = {"subject": "user", "attribute": attribute, "value": said.text, "sources": sources}
        body |= {name: at.isoformat() for name, at in times.items() if at}
        true = self.memory.true_at(self.server.clock.now(), self.memory.stretches())
        answer, change = self.add("/facts", self.are_there(sources), **body)
        if answer and (attribute, said.text) in true and not (said.since or said.until):
            assert (answer["decision"], change) == ("none", None)
            self.thing(answer["fact"]["id"]).sources.update(sources)
        elif answer:
            self.keep(change, "fact", said, sources, attribute=attribute)

    def thing(self, id):
        return next(each for each in self.memory.things if each.id == id)

    @rule(picks=SOURCES)
    def tell_experience(self, picks):
        sources, text = self.message_ids(picks), f"walk {len(self.changes)}"
        answer, change = self.add(
            "/experiences", self.are_there(sources), text=text, sources=sources
        )
        if answer:
            self.keep(change, "experience", Wording(text), sources)

    @rule(number=PICKS)
    def highlight(self, number):
        [id] = self.message_ids([number])
        answer, change = self.add("/highlights", self.are_there([id]), message=id)
        if any(each.sources == {id} for each in self.memory.listed("highlight")):
            assert change is None
        elif answer:
            self.keep(change, "highlight", Wording(""), [id])

    def linkable(self):
        return [each for each in self.ever if each.kind != "relation"]

    @precondition(lambda self: len(self.linkable()) > 1)
    @rule(first=PICKS, second=PICKS, picks=SOURCES)
    def relate(self, first, second, picks):
        start = pick(self.linkable(), first)
        ends = start, pick([each for each in self.linkable() if each is not start], second)
        sources = self.message_ids(picks)
        are_there = self.are_there(sources) and not any(map(self.memory.is_hidden, ends))
        body = {"from": ends[0].id, "to": ends[1].id, "type": "causes", "sources": sources}
        answer, change = self.add("/relations", are_there, **body)
        if any(each.ends == ends for each in self.memory.listed("relation")):
            assert change is None
        elif answer:
            self.keep(change, "relation", Wording(""), sources, ends=ends)

    def shown_facts(self):
        """Of several statements of one stretch, the first that was told stands for them all."""
        listed = self.memory.listed("fact")
        shown = ([f for f in listed if f in each.facts] for each in self.memory.stretches())
        return [each[0] for each in shown if each]

    @precondition(shown_facts)
    @rule(number=PICKS, value=VALUES)
    def mend_value(self, number, value):
        fact = pick(self.shown_facts(), number)
        if value == fact.wording.text:
            return
        said, end = replace(fact.wording, text=value), self.memory.ends()[fact]
        is_replaced = any(other is not fact and other.start == end for other in self.memory.things)
        if end and not (said.until or is_replaced):  # it stays as ended as it was
            said = replace(said, until=max(end, said.since or end))
        self.edit(fact, said, value=value)

    @precondition(shown_facts)
    @rule(number=PICKS, month=MONTHS)
    def mend_date(self, number, month):
        fact, since = pick(self.shown_facts(), number), self.date(month)
        if not fact.wording.until or since < fact.wording.until:
            self.edit(fact, replace(fact.wording, since=since), valid_at=since.isoformat())

    def edit(self, fact, wording, **body):
        self.phone.patch(f"/facts/{fact.id}", **body).raise_for_status()
        change = Change(self.new_change()["id"], fact, (True, fact.wording), (True, wording))
        self.changes.append(change)
        fact.wording = wording

    @precondition(lambda self: self.changes)
    @rule(number=PICKS)
    def undo_or_redo(self, number):
        change = pick(self.changes, number)
        thing, verb = change.thing, "redo" if change.undone else "undo"
        old, new = (change.before, change.after)[:: 1 if change.undone else -1]
        response = self.phone.post(f"/changes/{change.id}/{verb}")
        if thing not in self.memory.things:
            assert is_refused(response, 404, "change_not_found")
        elif (thing.stands, thing.wording) != old:
            assert is_refused(response, 409, "changed_since")
        else:
            response.raise_for_status()
            thing.stands, thing.wording = new
            change.undone = not change.undone

    @rule(picks=st.lists(PICKS, min_size=1, max_size=2))
    def trash_messages(self, picks):
        self.move_messages("/trash", self.message_ids(picks), "there", "trashed")

    def trashed_messages(self):
        return [id for id, state in self.memory.messages.items() if state == "trashed"]

    @precondition(trashed_messages)
    @rule(number=PICKS, picks=SOURCES)
    def restore_messages(self, number, picks):
        ids = {pick(self.trashed_messages(), number), *self.message_ids(picks)}
        self.move_messages("/restore", sorted(ids), "trashed", "there")

    def move_messages(self, tail, ids, old, new):
        hidden, moving = self.hidden(), [id for id in ids if self.memory.messages[id] == old]
        self.memory.messages |= dict.fromkeys(moving, new)
        counts = {"messages": len(moving), "things": len(hidden ^ self.hidden())}
        assert self.phone.add(tail, messages=ids) == counts

    @precondition(lambda self: self.memory.things)
    @rule(number=PICKS)
    def trash_thing(self, number):
        thing, occasion, hidden = pick(self.memory.things, number), object(), self.hidden()
        for each in self.memory.with_kin(thing):
            each.trashed = each.trashed or occasion
        counts = {"messages": 0, "things": len(self.hidden() - hidden)}
        assert self.phone.add("/trash", things=[thing.id]) == counts

    @precondition(hidden)
    @rule(number=PICKS)
    def restore_thing(self, number):
        hidden = self.hidden()
        thing = pick([each for each in self.memory.things if each in hidden], number)
        for each in [t for t in self.memory.with_kin(thing) if t.trashed is thing.trashed]:
            each.trashed = None
        counts = {"messages": 0, "things": len(hidden - self.hidden())}
        assert self.phone.add("/restore", things=[thing.id]) == counts

    @rule(number=PICKS)
    def erase_message(self, number):
        ids = self.message_ids([number])
        self.erase(ids, [], lambda **dry: self.phone.add("/erase", messages=ids, **dry))

    @precondition(lambda self: self.memory.things)
    @rule(number=PICKS, history=st.sampled_from([False, False, False, True]))
    def erase_thing(self, number, history):
        thing = pick(self.memory.things, number)
        body = {"things": [thing.id], "history": history}
        going = self.memory.with_kin(thing, history=history)
        self.erase([], going, lambda **dry: self.phone.add("/erase", **body, **dry))

    @precondition(hidden)
    @rule()
    def empty_trash(self):
        going = [each for each in self.memory.things if each.trashed]
        self.erase(
            self.trashed_messages(), going, lambda **dry: self.phone.delete("/trash", **dry).json()
        )

    def erase(self, ids, going, ask):
        memory = self.memory
        ids = {id for id in ids if memory.messages[id] != "erased"}
        stretches = memory.stretches()
        gone = memory.erase([*going, *(each for each in memory.things if each.sources & ids)])
        memory.messages |= dict.fromkeys(ids, "erased")
        # The reference keeps its own rule: what was erased ends what it did.
        for at in self.probes():
            assert memory.true_at(at, memory.stretches()) == memory.true_at(at, stretches)

        preview, done = ask(dry_run=True), ask()

        assert {each["id"] for each in preview["first_messages"]} == ids
        assert {each["id"] for each in preview["first_things"]} == {each.id for each in gone}
        assert (done["messages"], done["things"]) == (len(ids), len(gone))
        for each in gone:
            path = f"{self.phone.path}/{PATHS[each.kind]}/{each.id}"
            assert is_refused(self.phone.http.get(path), 404, "thing_not_found")

    def probes(self):
        return [*self.dates, self.server.clock.now(), datetime(2050, 1, 1, tzinfo=UTC)]

    @invariant()
    def what_is_true_is_what_the_reference_says(self):
        facts, stretches = (
            self.phone.get("/facts", all_times=True)["items"],
            self.memory.stretches(),
        )
        spans = [(time(each["valid_at"]), time(each["invalid_at"]), each) for each in facts]
        for at in self.probes():
            true = [
                f for start, end, f in spans if start and start <= at and not (end and end <= at)
            ]
            self.check_true(at, true, stretches)
        assert {f["id"] for f in facts if not f["ends"]} == {f.id for f in self.shown_facts()}
        self.check_references(facts)

    def check_true(self, at, facts, stretches):
        true = sorted((each["attribute"], each["value"]) for each in facts)
        for attribute in SINGLE_VALUED:
            assert sum(name == attribute for name, _ in true) <= 1
        assert true == self.memory.true_at(at, stretches), at

    def check_references(self, views):
        for view in views:
            thing = self.thing(view["id"])
            assert set(view["sources"]) == thing.sources and not self.memory.is_hidden(thing)
            if thing.ends:
                assert [view["from"], view["to"]] == [each.id for each in thing.ends]

    @invariant()
    def the_lists_hold_what_the_reference_says(self):
        there = [id for id, state in self.memory.messages.items() if state == "there"]
        assert [each["id"] for each in self.phone.messages()] == there
        for kind in ("experience", "highlight", "relation"):
            views = self.phone.get(f"/{PATHS[kind]}", limit=200)["items"]
            assert {view["id"] for view in views} == {each.id for each in self.memory.listed(kind)}
            self.check_references(views)
        trash = self.phone.get("/trash", limit=200)["items"]
        trashed = [*self.trashed_messages(), *(t.id for t in self.memory.things if t.trashed)]
        assert sorted((each["message"] or each["thing"])["id"] for each in trash) == sorted(trashed)

    @invariant()
    def no_table_names_what_is_gone(self):
        """Foreign keys see to the rest."""
        with self.server.database.read() as db:
            own = companions.by_slug(db, 1, self.phone.path.rpartition("/")[2]).id
            seqs = db.scalars(select(thing_rows.c.seq).where(thing_rows.c.companion_id == own))
            seqs = set(seqs)
            stored = things.by_seq(db, seqs).values()
            said = select(messages.c.seq).where(messages.c.companion_id == own)

            assert {each.id for each in stored} == {each.id for each in self.memory.things}
            assert len(stored) == len(seqs)
            for each in stored:
                named = set(db.scalars(said)) if each.kind == "highlight" else seqs
                assert set(each.content.about) <= named
            for kind, wanted in (("thing", seqs), ("message", {*db.scalars(said.where(IN_VIEW))})):
                state = store.state(db, own, kind)
                indexed = db.scalars(select(entries.c.id).where(entries.c.index_id == state.id))
                assert (set(indexed), state.entries) == (wanted, len(wanted))

    def teardown(self):
        stretches = self.memory.stretches()
        for at in self.probes()[-12:]:
            self.check_true(at, self.phone.get("/facts", as_of=at.isoformat())["items"], stretches)
        with self.server.database.read() as db:
            numbers = set(db.scalars(select(versions.c.number)))
            assert {
                n for row in db.execute(select(changes)) for n in (row.before[1], row.after[1])
            } <= numbers
            for table in metadata.tables.values():
                if (owner := table.info.get("owner")) is not None:
                    orphans = select(table.c.content).where(table.c.id.not_in(select(owner)))
                    assert not any(set(each) - {0, "\0"} for each in db.scalars(orphans))


def test_any_order_of_changes_leaves_memory_as_the_reference_has_it(server, phone, clock):
    clock.set(NOW)
    slugs = (f"c{number}" for number in itertools.count())

    run_state_machine_as_test(
        lambda: Changes(server, phone.new_companion(next(slugs))),
        settings=settings(
            max_examples=EXAMPLES, stateful_step_count=STEPS, suppress_health_check=HealthCheck
        ),
    )
