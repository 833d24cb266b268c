from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.companions.macros import MOST_GROWTH, Macros

FILL = Macros("阿岚", "Sam", "seed")


@pytest.mark.parametrize(
    ("written", "filled"),
    [
        ("{{CHAR}} <Bot> <char> {{ user }} <USER>", "阿岚 阿岚 阿岚 Sam Sam"),
        ("a{{// not for {{user}} }}b{{comment: c}}{{hidden_key:k}}{{noop}}", "ab"),
        ("a\n\n{{trim}}\nb{{newline}}c", "ab\nc"),
        ("{{reverse:{{user}}!}}", "!maS"),
        ("{{random:a\\,b}} {{pick::x,y}} {{roll:1}} {{roll:3d1+2}}", "a,b x,y 1 5"),
        ("{{setvar::x::{{user}}}} {{roll:0}} {{}}", "{{setvar::x::Sam}} {{roll:0}} {{}}"),
        ("{{{char}}} }} {{ {{user}}", "{阿岚} }} {{ Sam"),
        ("{{ " * 20 + "{{user}}", "{{ " * 20 + "Sam"),
        ("It is {{Time}}.{{original}}", "It is [time]."),
    ],
)
def test_macros_are_filled_in_and_the_unknown_stay(written, filled):
    assert FILL(written) == filled


def test_what_a_macro_becomes_is_not_read_again():
    assert Macros("{{user}}", "{{char}}{{char}}")("{{char}}") == "{{user}}"


def test_pick_keeps_its_choice_and_random_changes_with_the_turn():
    turns = [replace(FILL, turn=str(number)) for number in range(60)]

    assert len({fill("{{pick:a,b,c}}") for fill in turns}) == 1
    assert {fill("{{random:a, b,c}}") for fill in turns} == {"a", "b", "c"}
    assert {fill("{{roll:d6}}") for fill in turns} == set("123456")


PIECES = ["{{", "}}", "{", "char", "random:", "reverse:", "roll:99d9", "//", ",", "lastMessage"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40), st.integers(1, 30))
def test_no_text_blows_up(pieces, times):
    text = "".join(pieces) * times
    fill = Macros("名" * 64, "x", moment={"lastmessage": "{{lastMessage}}" * 1000})

    assert len(fill(text)) <= len(text) + MOST_GROWTH
