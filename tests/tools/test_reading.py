import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.tools import sizes
from tests.support.phone import lines
from tests.support.tools import Mcp, Tools


@pytest.fixture
def database_url():
    return None


def to_the_end(mcp, name, **arguments):
    offset = 0
    while offset is not None:
        result = mcp.call(name, offset=offset, **arguments)
        assert mcp.size < 30_000
        offset = result["next"]
        yield result


def test_long_results_come_in_slices_that_no_agent_cuts(phone, notes):
    sections = [f"## 第 {n} 节\n\n" + '他说："\\好"\x01\n' * 20 + "\n" for n in range(300)]
    text, mcp = "".join(sections) + "🧦" * 9000, Mcp(phone.http)
    page = notes.new("长" * 255, text)
    within = {notes.new("名" * 250 + str(n), parent=page) for n in range(40)}

    slices = list(to_the_end(mcp, "page_read", page=page))
    outline = [i for each in to_the_end(mcp, "page_outline", page=page) for i in each["items"]]
    listed = [i for each in to_the_end(mcp, "page_list", parent=page) for i in each["items"]]

    assert "".join(each["markdown"] for each in slices) == text
    assert [each["block"] for each in outline] == list(range(1, 602))
    assert sorted(each["page"] for each in listed) == sorted(within)
    heading = mcp.call("page_outline", page=page, headings_only=True)["items"][7]
    assert mcp.call("page_read", page=page, block=heading["block"])["markdown"] == sections[7]
    assert mcp.call("page_read", page=page, offset=10**6)["refused"] == "invalid"


@given(st.text(min_size=1, max_size=5), st.integers(1, 30_000), st.integers(0, 50))
def test_a_slice_fits_and_always_gets_further(piece, times, start):
    text = "x" * 50 + piece * times
    end = sizes.slice_end(text, start, len(text))
    assert start < end <= len(text)
    assert len(json.dumps(text[start:end], ensure_ascii=False).encode()) <= sizes.ROOM


def test_a_share_link_reads_only_what_the_shared_page_shows(notes, tools, bearer):
    above = notes.new("Private")
    page = notes.new("Soup", "---\nkey: quokka\n---\nLeeks. %%narwhal%%\n", parent=above)
    below = notes.new("Soup stock", "Leeks, too.", parent=page)
    reader = Tools(bearer(notes.call("POST", f"/{page}/share").json()["token"]))

    seen = [reader.call(name, page=page) for name in ("page_read", "page_outline")]
    seen += [reader.call("page_list"), reader.call("page_search", query="leeks")]

    assert all(page in str(each) for each in seen)
    assert not any(word in str(seen) for word in ("quokka", "narwhal", above, below))
    assert reader.call("page_search", query="narwhal")["items"] == []
    assert reader.call("page_read", page=below)["refused"] == "missing_scope"
    assert {(each["actor"], each["text"]) for each in tools.audit()} == {("share", None)}
    notes.call("DELETE", f"/{page}/share")
    assert reader.call("page_read", page=page)["refused"] == "not_signed_in"


def test_recall_leaves_out_what_is_kept_out_trashed_or_anothers(phone, notes, agent):
    phone.archive(lines([f"My parrot {word}" for word in ("sings", "bites", "swears")]))
    phone.fact("pet", "a parrot that bites", sources=["m1"])
    phone.fact("likes", "parrot videos")
    phone.new_companion("other").archive(lines(["My parrot whistles"]))
    notes.open_to(notes.new("Parrot", "My parrot dances"), "default")
    phone.patch("/messages/m1", kept_out=True)
    phone.delete("/messages/m2")
    shown = []

    found = agent(on_shown=lambda db, each: shown.append(each)).call(
        "memory_recall", query="parrot"
    )

    texts = " ".join(each["text"] for each in found["items"])
    assert "sings" in texts and "videos" in texts and found["other_companions"] == ["other"]
    assert not any(word in texts for word in ("bites", "swears", "whistles", "dances"))
    kinds = [each["kind"] for each in found["items"]]
    assert (len(shown[0].messages), len(shown[0].things)) == (kinds.count("message"), 1)


def test_what_is_erased_during_a_call_is_not_handed_out(phone, notes, agent, before_the_commit):
    phone.archive(lines(["My parrot sings"]))
    page = notes.new("Parrot", "It dances")

    for name, erase in [
        ("memory_recall", lambda: phone.delete("/messages/m0", erase=True)),
        ("page_search", lambda: notes.delete(page, erase=True)),
    ]:
        before_the_commit(erase)
        assert agent().call(name, query="parrot")["refused"] == "changed_meanwhile"


def test_a_proposed_fact_waits_for_review(phone, tools):
    phone.fact("lives in", "Oslo")

    answers = [
        tools.call("memory_propose", attribute="lives in", value=value)["status"]
        for value in ("Bergen", "Bergen", "Oslo")
    ]

    assert (answers, phone.values()) == (["candidate", "candidate", "known"], ["Oslo"])
    [waiting] = phone.get("/inbox")["items"]
    assert (waiting["thing"]["author"], waiting["against"][0]["value"]) == ("tool", "Oslo")
    unknown = tools.call("memory_propose", attribute="likes", value="tea", sources=["nope"])
    assert unknown["refused"] == "missing_refs"
