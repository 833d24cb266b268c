"""Edits, diffs, merges and blocks, which know no database."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.core.errors import Invalid
from dianji.notes import blocks, diffing, edits, hunks, links, markup, records
from dianji.notes.changes import Change, applied
from dianji.notes.merging import merge
from dianji.recall.pages import cut

BITS = ["a", "b", "ab", "cat", " ", " ", "\n", "\r\n", ".", "猫", "。", "😀", "'", "’"]
texts = st.lists(st.sampled_from(BITS), max_size=25).map("".join)
places = st.lists(st.tuples(st.integers(0, 60), st.integers(0, 4), st.booleans()), max_size=4)


def plain(text):
    return re.sub(r"[ \t]*\r?\n", "\n", text.replace("’", "'"))


@given(texts, st.lists(st.tuples(texts.map(lambda t: t[:4]), st.sampled_from("XY")), max_size=3))
def test_an_edit_changes_exactly_the_matched_text_or_nothing(text, pairs):
    try:
        changes = edits.located(text, pairs)
    except edits.NoSingleMatch as error:
        search = pairs[error.number - 1][0]
        where, what = (text, search) if search in text else (plain(text), plain(search))
        starts = sum(where.startswith(what, place) for place in range(len(where) + 1))
        assert starts != 1 and min(starts, 2) <= error.count <= starts
        assert f"{error.count} times" in error.detail
        return
    except Invalid as error:
        assert error.code == "edits_overlap" and len(pairs) > 1
        return
    matched = [(plain(text[start:end]), new) for start, end, new in changes]
    assert sorted(matched) == sorted((plain(search), new) for search, new in pairs)
    gone = {place for start, end, _ in changes for place in range(start, end)}
    kept = "".join(each for place, each in enumerate(text) if place not in gone)
    assert re.sub("[XY]", "", edits.apply(text, pairs)) == kept


def test_an_edit_tolerates_only_line_ends_trailing_spaces_and_quotes():
    page = "It’s one  \r\ntwo\r\nthree three\r\n"

    assert edits.apply(page, [("It's one\ntwo", "1\n2")]) == "1\r\n2\r\nthree three\r\n"
    assert edits.apply("", [("", "first")]) == "first"
    for search, count in (("three", 2), ("Two", 0), ("one two", 0)):
        with pytest.raises(edits.NoSingleMatch) as refused:
            edits.apply(page, [("two", "2"), (search, "x")])
        assert (refused.value.number, refused.value.count) == (2, count)
    with pytest.raises(Invalid, match="overlap"):
        edits.apply(page, [("two\r\nthree", "x"), ("two", "y")])


@given(texts, texts)
def test_a_diff_leads_from_one_text_to_the_other(old, new):
    assert applied(old, diffing.diff(old, new)) == new
    shown = hunks.between(old, new)
    assert shown.added - shown.removed == len(new) - len(old)
    for hunk in shown.hunks:
        assert "".join(part.text for part in hunk.parts if part.kind != "added") in old


def typed(text, wanted, marks):
    """The text after some deletions and insertions, each of a character that nothing else has."""
    for (place, length, adds), mark in zip(wanted, marks, strict=False):
        text = text[:place] + mark * adds + text[place + length :]
    return text


@given(texts, places, places)
def test_a_merge_loses_nothing_that_either_side_wrote(base, by_me, by_them):
    mine, theirs = typed(base, by_me, "MNOP"), typed(base, by_them, "甲乙丙丁")

    merged = merge(base, mine, theirs)

    for mark in "MNOP甲乙丙丁":
        assert merged.text.count(mark) == (mine + theirs).count(mark)
    assert merge(base, mine, base) == merge(base, base, mine) == (mine, False)


@given(st.lists(st.sampled_from(["", "mine", "theirs", "my cut", "their cut"]), max_size=12))
def test_changes_to_different_lines_never_conflict(fates):
    def version(*done):
        return "".join(
            ("" if "cut" in fate else f"{n} is {fate}\n") + f"<{n}>\n"
            if fate in done
            else f"{n} as it was\n<{n}>\n"
            for n, fate in enumerate(fates)
        )

    mine, theirs = ("mine", "my cut"), ("theirs", "their cut")
    merged = merge(version(), version(*mine), version(*theirs))
    assert merged == (version(*mine, *theirs), False)


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("the cat sat", "the cats sat", "the cat stood", "the cats stood"),
        ("今天去公园", "今天下午去公园", "今天去动物园", "今天下午去动物园"),
        ("hel", "hello", "hell", "hello"),
        ("list: ", "list: a", "list: apples", "list: aapples"),
        ("one two three", "one three", "one", "one"),
        ("a\nred car\nb", "a\nblue car\nb", "a\npink car\nb", "a\nblue car\npink car\nb"),
        ("a\nold line\nb", "a\nold, dear line\nb", "a\nb", "a\nold, dear line\nb"),
    ],
)
def test_merges_read_as_a_person_would_expect(base, mine, theirs, merged):
    assert merge(base, mine, theirs, may_resend=True).text == merged


def test_the_work_of_a_diff_is_bounded_on_text_made_to_be_hard(monkeypatch):
    looked_at, pairs = [], diffing._pairs

    def counting(a, in_a, b, in_b):
        looked_at.append(len(in_a) + len(in_b))
        return pairs(a, in_a, b, in_b)

    monkeypatch.setattr(diffing, "_pairs", counting)
    # Each anchor frees just one more, which is what makes patience diff quadratic.
    old = "".join(f"{n + 1}\n{n}\nold\n" for n in range(3000))
    new = "".join(f"{n + 1}\n{n}\nnew\n" for n in range(3000))
    assert applied(old, diffing.diff(old, new)) == new
    assert sum(looked_at) < 8 * len(old + new)
    same = "the same line\n" * 5000
    edited = applied(same, [Change(20, 20, "x"), Change(69_000, 69_000, "y")])
    assert sum(len(each.text) for each in diffing.diff(same, edited)) < 40


PAGE = (
    "---\r\na: 1\r\n---\r\n# Title\r\ntext\r\n\r\n- a\r\n\r\n- b\r\n\r\n"
    "```\r\n# no\r\n```\r\n\r\nEnd\r\n==\r\n"
)


def test_blocks_are_the_top_level_elements():
    kinds = ["front_matter", "heading", "paragraph", "bullet_list", "fence", "heading"]
    assert [block.kind for block in blocks.of(PAGE)] == kinds
    assert [(b.number, b.heading) for b in blocks.outline(PAGE)] == [(2, "Title"), (6, "End")]
    assert blocks.replace(PAGE, 4, "x\ny\n") == PAGE.replace("- a\r\n\r\n- b", "x\r\ny")
    assert blocks.replace(PAGE, 3, "") == PAGE.replace("text\r\n\r\n", "")
    assert blocks.insert(PAGE, 0, "new") == PAGE.replace("# Title", "\r\nnew\r\n\r\n# Title")
    with pytest.raises(Invalid, match="has 6"):
        blocks.insert(PAGE, 7, "new")


def test_links_are_found_in_all_their_forms_and_not_in_code():
    text = r"""---
up: "[[A]]"
---
[[B.md]] [[Folder/C|shown]] [[D#Heading]] [[E#^block|x]] [[#Here]] ![[f.png]] \[[no]]
| [[G\|shown]] | [t](H%20(1).md#x "title") [t](<I J.md>) [t](https://no.example/no.md) [t](#no)
`[[no]]` ``a ` [[no]]`` ` [[K]]

    [[no]]

- item

    [[L]]
  ~~~
  [[no]]
  ~~~
> ```
> [[no]]

[[M]]
````md
```
[[no]]
"""
    wanted = ["A", "B", "Folder/C", "D", "E", "f.png", "G", "H (1)", "I J", "K", "L", "M"]
    assert [link.target for link in links.found_in(text)] == wanted


MARKS = ["[[", "]]", "](", ")", "`", "```", "%%", "\n", "---\n", "    ", "- ", "> ", "a", "#", "猫"]


@given(st.lists(st.sampled_from([*MARKS, "aliases: ", "[", "\r", "\\", "\0"])).map("".join))
def test_any_markup_is_read_without_an_error(text):
    assert all(text[link.start : link.end].strip() for link in links.found_in(text))
    if not {"`", "%"} & set(text):
        assert "SECRET" not in markup.public(f"{text}\n%%SECRET%%")
    assert all(links.aliases(text))
    found = blocks.of(text)
    assert all(a.end <= b.start for a, b in pairwise(found))
    with suppress(Invalid):
        assert "NEW" in blocks.insert(text, 1, "NEW")


def test_an_edit_changes_only_the_passages_around_it():
    text = "".join(f"Sentence {n} says {n * n}. 第{n}句。\n" for n in range(3000))
    before, after = (cut(each, "T", 1, b"key") for each in (text, text.replace("700 says", "x")))

    assert "".join(passage for _, passage in before.values()) == text
    assert len(after.keys() - before.keys()) <= 12 < len(before) / 10


@given(
    st.lists(
        st.tuples(
            st.integers(0, 200),
            st.sampled_from(["user", "user", "agent"]),
            st.sampled_from([0, 1, 3, 300]),
            st.sampled_from([0, 0, 2]),
            st.text("aé字😀", max_size=2),
        )
    )
)
def test_records_are_read_as_they_were_packed(saves):
    start = datetime(2026, 1, 1, tzinfo=UTC)
    cursor, data, written = records.Cursor(start), b"", []
    for revision, (seconds, author, place, gone, text) in enumerate(saves, 1):
        at, splice = cursor.at + timedelta(seconds=seconds), (place, place + gone, text.encode())
        written.append(records.Record(revision, at, author, False, b"", [splice]))
        data, cursor = data + records.packed(written[-1], cursor), cursor.after(written[-1])
    assert list(records.unpacked(data, 1, start)) == written
