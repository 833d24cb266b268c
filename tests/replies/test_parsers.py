import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dianji.replies import budget
from dianji.replies.bubbles import MOST_BUBBLES, Splitter
from dianji.replies.cleaning import Cleaner

LONG = "That sounds like a very long day indeed, and you got through it. "
LONG_ZH = "今天听起来真的很辛苦，不过你还是撑过来了，我替你高兴。"


def split(*chunks):
    splitter = Splitter()
    return [bubble for chunk in chunks for bubble in splitter.feed(chunk)] + splitter.finish()


def clean(*chunks, hold=False):
    cleaner, text = Cleaner(hold=hold), ""
    for chunk in chunks:
        cleaned = cleaner.feed(chunk)
        text = ("" if cleaned.take_back else text) + cleaned.text
    return text + cleaner.finish()


def texts_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=25).map("".join)


@pytest.mark.parametrize(
    "whole",
    [
        "Hello there. How are you?",
        "好耶！(ﾉ´ヮ`)ﾉ*: ･ﾟ 恭喜你。",
        "  /\\_/\\\n ( o.o )\n  > ^ <",
        "```python\na = 1\n\n\nb = 2\n```",
        "````\n```\n\ntext\n````",
        "Try this:\n\n```\nx\n\ny\n```",
        "You need:\n\n1. flour\n\n2. eggs\n\n   fresh ones\n\n3. milk",
        "要带的东西：\n\n1、身份证\n\n2、充电器",
        "- one\n\n- two",
        "## Plan\n\nSleep.",
        f"{LONG_ZH * 2}真的真的真的真的真的真的真的太好了！(。・ω・。)",
        f"她说：“{LONG_ZH * 5}”",
        f"{LONG * 3}I saw Dr. Li and Mrs. Ng.",
        f"- {LONG * 5}Done.\n- Next.",
    ],
)
def test_what_belongs_together_stays_in_one_bubble(whole):
    assert split(whole) == split(*whole) == [whole]


@pytest.mark.parametrize(
    ("text", "bubbles"),
    [
        ("a\n\nb\r\n\r\nc\n \n\n\nd\n", ["a", "b", "c", "d"]),
        ("- one\n- two\n\nThat's all.", ["- one\n- two", "That's all."]),
        ("```x``` is inline\n\nNext", ["```x``` is inline", "Next"]),
        (LONG * 5, [(LONG * 4).strip(), LONG.strip()]),
        (LONG_ZH * 4, [LONG_ZH * 3, LONG_ZH]),
    ],
)
def test_a_reply_is_cut_at_blank_lines_and_in_long_paragraphs(text, bubbles):
    assert split(text) == bubbles


@settings(max_examples=400)
@given(
    texts_of("\n", "\n\n", " ", "```", "- ", "1. ", "1", "a:", "。", "(", ")", "# ", LONG, LONG_ZH)
)
def test_bubbles_lose_nothing_and_do_not_depend_on_the_chunks(text):
    bubbles = split(text)

    assert split(*text) == bubbles
    assert "".join("".join(bubbles).split()) == "".join(text.split())
    assert len(bubbles) <= MOST_BUBBLES and all(bubble.strip() for bubble in bubbles)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<think>a</think>Hi", "Hi"),
        ("Hi<THINKING>a</THINKING>!", "Hi!"),
        ("Hi<think>never closed", "Hi"),
        ("a thought</think>Hi", "Hi"),
        ("<think>a</think>Hi</think>", "Hi"),
        ("Hi [[remember: likes tea]]there", "Hi there"),
        ("好[[sticker：猫]]", "好"),
        ("a[[remind: unclosed\n\nb", "a\n\nb"),
        ("Split on `</think>`, after `<think>`.", "Split on `</think>`, after `<think>`."),
        ("(´ω`</think>Hi", "Hi"),
        ("x[[0]] < 1 and [[a link]] <thin", "x[[0]] < 1 and [[a link]] <thin"),
    ],
)
def test_reasoning_and_markers_are_taken_out(text, shown):
    assert clean(text) == clean(*text) == clean(text, hold=True) == shown


def markers(*chunks):
    cleaner = Cleaner()
    for chunk in chunks:
        cleaner.feed(chunk)
    cleaner.finish()
    return [each.body.strip() for each in cleaner.take_markers()]


@pytest.mark.parametrize(
    ("text", "shown", "bodies"),
    [
        ("好【记住：user | 喜欢 | 猫】呀", "好呀", ["user | 喜欢 | 猫"]),
        ("【【记住：用户｜不吃｜香菜｜4｜点菜、外卖】】", "", ["用户｜不吃｜香菜｜4｜点菜、外卖"]),
        ("[記住:a|b|c]【remember: d】", "", ["a|b|c", "d"]),
        ("Eek [[remember: a | b | 3] anyway, how?", "Eek  anyway, how?", ["a | b | 3"]),
        ("Eek [[remember: a | b | 3]", "Eek ", ["a | b | 3"]),
        ("[[remember: a | [a, b]]]!", "!", ["a | [a, b]"]),
        ("[[remember: a | [b] c | 【d】]]!", "!", ["a | [b] c | 【d】"]),
        ("[remember: a | [b] | c]!", "!", ["a | [b] | c"]),
        ("[[remember: a | :] | :[ | 3] ]!", "!", ["a | :] | :[ | 3]"]),
        ("Hi\n\n**[[fav: a]]**", "Hi\n\n", ["a"]),
        ("`[[fav: a]]` _[[fav: b]]_ **`【记住：c|d】`**", "  ", ["a", "b", "c|d"]),
        ("**[[fav: a]] [[fav: b]]**", "", ["a", "b"]),
        ("```text\n[[fav: a]]\n```", "", ["a"]),
        ("**Yes**[[fav: a]] *nods* [[fav: b]] *waves*", "**Yes** *nods*  *waves*", ["a", "b"]),
        ("**[[fav: a]]Yes**", "**Yes**", ["a"]),
    ],
)
def test_a_marker_is_found_however_it_is_enclosed(text, shown, bodies):
    assert clean(text) == clean(*text) == clean(text, hold=True) == shown
    assert markers(text) == markers(*text) == bodies


@pytest.mark.parametrize(
    "text",
    ["【记住】", "记住：多喝水", "【记住：多喝水】a|b", "【记住：多喝水，", "**a** b", "`a`."],
)
def test_ordinary_text_is_given_out_without_waiting_for_more(text):
    cleaner = Cleaner()
    assert "".join(cleaner.feed(each).text for each in text) == text


@settings(max_examples=600)
@given(
    texts_of(
        *("<think>", "</think>", "<", "</", "[[fav:", "]]", "【记住：", "**", "```", "a" * 15),
        *"`[]【】| *\na猫",
    ),
    st.booleans(),
)
def test_cleaning_does_not_depend_on_the_chunks(text, hold):
    assert clean(*text, hold=hold) == clean(text)
    assert markers(*text) == markers(text)


@given(st.lists(st.text(min_size=1, max_size=300), min_size=1, max_size=8), st.integers(0, 400))
def test_shared_texts_fit_their_count_and_are_whole_when_they_can_be(texts, most):
    fitted = budget.share(texts, most, "…")

    assert sum(budget.tokens(text) for text in fitted if text) <= most
    assert fitted == texts or sum(map(budget.tokens, texts)) > most
