import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.editing import answers
from dianji.notes import edits
from tests.support.tools import block

TEXT = "Title\n=======\n\nTeh cat.\n\n- milk\n- eggs\n\nIt ends with </think> here.\n"
FIX, FIXED = block("Teh", "The"), TEXT.replace("Teh", "The")
WRONG = block("cat", "dog")


def edited(answer, text=TEXT):
    found = answers.read(answer, text)
    return None if found is None else edits.apply(text, [(e.search, e.replace) for e in found])


@pytest.mark.parametrize(
    "answer",
    [
        f"Here you are:\n\n```markdown\n{FIX}\n```\nAnything else?",
        f"<think>Perhaps\n{WRONG}\n</think>{FIX}",
        f"Perhaps\n{WRONG}\nNo.</think>\n{FIX}",
        FIX.replace("\n", "\r\n"),
        "<<<< search \nTeh\n=====\nThe\n>>>> Replace",
        f"{FIX}\n{FIX}\n{block('cat', 'cat')}",
        block("```\nTeh\n```", "```\nThe\n```"),
        '```json\n{"edits": [{"search": "Teh", "replace": "The"}]}\n```',
        '<think>[{"a": 1}]</think>Sure: [{"old": "Teh", "new": "The"}]',
        '{"search": "Teh cat.\n", "replace": "The cat.\n"}',
        '{"changes": [{"OLD_TEXT": "Teh", "NEW_TEXT": "The"}], "note": "a typo"}',
        '{"search": "Teh", "replace": "The"}\n{"search": "cat", "replace": "cat"}',
        "1. A typo:\n   " + FIX.replace("\n", "\n   "),
        f"Here you are: {FIX}",
        block("\nTeh\n", "\nThe\n"),
        block(f"<text>\n{TEXT}</text>", f"<text>\n{FIXED}</text>"),
        block("Teh", "The\n======="),
        "<search>Teh</search>\n<replace>The</replace>",
    ],
    ids=range(18),
)
def test_the_form_is_read_forgivingly(answer):
    assert edited(answer) == FIXED


@pytest.mark.parametrize(
    "answer",
    [
        "",
        FIXED,
        f"<think>{FIX}",
        f"{FIX}\n{WRONG[:-16]}",
        f"{WRONG[:-16]}\n{FIX}",
        f"{FIX}\ncat\n=======\ndog\n>>>>>>> REPLACE",
        '[{"search": "Teh", "replace": "The"}, {"search": "cat"}]',
        '[{"search": "Teh", "replace": "The"}, {"search": "cat", "repl',
        block("Teh", "The\n=======\ncat\n=======\ndog"),
        f"No changes to the title. The rest:\n\n{FIXED}",
        "<search>Teh</search><replace>The</replace><search>cat</search><replace>d",
    ],
    ids=range(11),
)
def test_half_an_answer_is_no_answer(answer):
    assert edited(answer) is None


def test_the_pages_own_marks_are_not_taken_for_the_forms():
    assert edited(block("Title\n=======", "Name\n=======")) == TEXT.replace("Title", "Name")
    assert edited(block("with </think> here", "here")) == TEXT.replace("with </think> ", "")
    assert edited(json.dumps([{"search": "</think>", "replace": "x"}])) == TEXT.replace(
        "</think>", "x"
    )
    assert edited("**NO CHANGES**") == edited("无需修改。") == edited('{"edits": []}') == TEXT


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_deleted_line_leaves_no_gap(end):
    for gone in ("- milk\n", "Teh cat.\n\n", " cat"):
        left = edited(block(gone.rstrip("\n"), ""), TEXT.replace("\n", end))
        assert left == TEXT.replace(gone, "").replace("\n", end)


@given(st.lists(st.sampled_from([*FIX.split("\n"), "</think>", "<think>", '[{"', "}]", "```", ""])))
def test_any_answer_is_read_or_refused(lines):
    found = answers.read("\n".join(lines), TEXT)
    assert found is None or all(each.search != each.replace for each in found)
