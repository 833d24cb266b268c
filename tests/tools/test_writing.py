import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.tools import flags

PAGE = "# Week\n\nMonday: swim.\n\nTuesday: rest.\n\nFriday: swim.\n"
LONG = " ".join(f"Sentence number {n} of a long passage." for n in range(8))


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def page(notes):
    return notes.new("Week", PAGE)


def pairs(*texts):
    return [{"search": a, "replace": b} for a, b in zip(texts[::2], texts[1::2], strict=True)]


def user(answer=True, *, meanwhile=lambda: None):
    """Answers what they are asked, and keeps it in `asked`."""

    async def ask(proposal):
        ask.asked.append(proposal)
        await asyncio.to_thread(meanwhile)
        return answer

    ask.asked = []
    return ask


def test_page_edit_answers_as_the_interface_says(phone, notes, tools, page):
    def edit(revision, *texts):
        answer = tools.call("page_edit", page=page, revision=revision, edits=pairs(*texts))
        return tools.status, answer.get("refused"), answer.get("detail", "")

    assert edit(1, "rest", "run", "swim", "dive")[:2] == (422, "no_single_match")
    assert "matches 2 times" in edit(1, "swim", "dive")[2]
    assert edit(1, "Tuesday: re", "", "rest", "")[:2] == (422, "edits_overlap")
    assert edit(1)[:2] == (422, "invalid")
    assert edit(2, "rest", "run")[:2] == (409, "stale_revision")
    assert edit(1, "rest", "run")[:2] == (200, None)
    assert edit(1, "Monday", "Sunday")[:2] == (409, "stale_revision")
    assert notes.text(page) == PAGE.replace("rest", "run")
    assert notes.get(f"/{page}/revisions")["items"][0]["author"] == "tool"

    half = b'{"page": "%b", "revision": 2, "markdown": "\\ud83d"}' % page.encode()
    for body in (b"[]", b'"x"', b"", b'{"page": "\\ud83d\\u0000"}', half):
        headers = {"Content-Type": "application/json"}
        sent = phone.http.post("/api/tools/page_replace", content=body, headers=headers)
        assert sent.status_code == 422
    assert phone.http.post("/api/tools/page_read", content=b"\xe4\xb8\x80").status_code == 422
    assert tools.call("shell", command="ls")["refused"] == "tool_not_found"


def test_blocks_and_whole_pages_are_written(notes, tools, page):
    tools.call("block_delete", page=page, revision=1, block=3)
    tools.call("block_replace", page=page, revision=2, block=2, markdown="- a\n- b")
    tools.call("block_insert", page=page, revision=3, after=0, markdown="Top")
    assert notes.text(page) == "Top\n\n# Week\n\n- a\n- b\n\nFriday: swim.\n"
    assert tools.call("block_delete", page=page, revision=4, block=9)["refused"] == "no_such_block"
    same = tools.call("page_replace", page=page, revision=4, markdown=notes.text(page))
    assert (same["changed"], same["revision"]) == (False, 4)

    made = tools.call("page_create", title="Big", markdown="x" * 2**21, parent=page)["page"]
    tools.call("page_rename", page=made, title="Large")
    assert notes.paths() == {"Week": page, "Week/Large": made}
    assert tools.call("page_move", page=page, parent=made)["refused"] == "page_cycle"
    tools.call("page_move", page=made)
    assert set(notes.paths()) == {"Week", "Large"}


def test_only_the_diff_that_was_allowed_is_committed_around_what_was_typed(notes, agent, page):
    # The search would now match twice, and the block has another number.
    typed = "Tuesday: rest, I said.\n\n" + PAGE
    ask = user(meanwhile=lambda: notes.save(page, typed))

    done = agent(asks_first=True, ask=ask).call(
        "page_edit", page=page, revision=1, edits=pairs("rest", "walk")
    )

    [shown] = ask.asked
    changed = [(part.kind, part.text) for part in shown.diff.hunks[0].parts if part.kind != "same"]
    assert (shown.page, changed) == (page, [("removed", "rest"), ("added", "walk")])
    assert notes.text(page) == "Tuesday: rest, I said.\n\n" + PAGE.replace("rest", "walk")
    notes.save(page, notes.text(page) + "Later.\n")
    undone = notes.call("POST", f"/{page}/revisions/{done['revision']}/undo").json()
    assert undone["markdown"] == typed + "Later.\n"


def test_what_the_user_changed_while_being_asked_is_not_overwritten(notes, agent, page):
    typed = PAGE.replace("rest", "rest, and call Mum")
    home = notes.new("Home")
    cases = [
        ("block_delete", {"revision": 1, "block": 3}, lambda: notes.save(page, typed)),
        ("page_rename", {"title": "Plan"}, lambda: notes.change(page, title="Mine")),
        ("page_move", {"parent": notes.new("Away")}, lambda: notes.change(page, parent=home)),
    ]

    for name, arguments, meanwhile in cases:
        client = agent(asks_first=True, ask=user(meanwhile=meanwhile))
        code = client.call(name, page=page, **arguments)["refused"]
        assert code in ("stale_revision", "changed_meanwhile")

    assert (notes.text(page), notes.paths()["Home/Mine"]) == (typed, page)


def test_an_agents_edit_of_an_earlier_revision_is_merged(notes, agent, page):
    notes.save(page, "New first block.\n\n" + PAGE)

    agent().call("block_replace", page=page, revision=1, block=3, markdown="Tuesday: work.")

    assert notes.text(page) == "New first block.\n\n" + PAGE.replace("rest", "work")


def test_a_gutting_is_asked_even_where_writes_are_allowed(notes, tools, agent):
    text = f"# Notes\n\n{LONG}\n\n" + "Other things.\n" * 100
    page, ask = notes.new("Notes", text), user(False)
    gutting = {"page": page, "edits": pairs(LONG, "(其余内容保持不变)")}

    assert agent(ask=ask).call("page_edit", revision=1, **gutting)["refused"] == "not_allowed"
    small = agent(ask=ask).call("page_edit", page=page, revision=1, edits=pairs("Notes", "Diary"))
    assert (small["changed"], [each.flags for each in ask.asked]) == (True, [["placeholder"]])

    assert tools.call("page_edit", revision=2, **gutting)["flags"] == ["placeholder"]
    marks = [(each["asked"], each["flags"]) for each in tools.audit()]
    assert marks == [(False, ["placeholder"]), (False, []), (True, ["placeholder"])]


def test_one_that_asks_first_and_has_nobody_to_ask_writes_nothing(agent, page):
    answer = agent(asks_first=True).call("page_rename", page=page, title="x")
    assert answer["refused"] == "not_allowed"


@pytest.mark.parametrize(
    ("now", "flagged"),
    [
        ("// ... keep the existing code ...", ["placeholder"]),
        ("[Rest of the paragraph unchanged]", ["placeholder"]),
        ("...", ["placeholder"]),
        ("……", ["placeholder"]),
        ("（此处省略）", ["placeholder"]),
        ("Eight sentences, in short.", []),
        (LONG.upper(), []),
        (LONG + " The rest of the day is unchanged.", []),
        ("".join(f"这是一段长文字里的第{n}句话。" for n in range(8)), []),
    ],
    ids=range(9),
)
def test_a_placeholder_is_told_from_a_rewrite(now, flagged):
    around = "Something else entirely.\n" * 40 + "\n{}\n\nThe end.\n"
    assert flags.of(around.format(LONG), around.format(now)) == flagged


def test_a_deletion_is_large_by_its_size_or_its_share():
    assert flags.of(LONG, "Short.") == flags.of("Hi", " ") == ["large_deletion"]
    kept = "".join(f"Line {n}.\n" for n in range(500))
    assert flags.of(LONG * 4 + "\n" + kept, kept + "新" * 2000) == ["large_deletion"]


@given(st.text(), st.text(), st.text())
def test_adding_is_never_flagged(before, added, after):
    assert flags.of(before + after, before + added + after) == []
