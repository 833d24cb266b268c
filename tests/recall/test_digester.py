import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dianji.recall import terms
from dianji.recall.dates import chinese, english
from dianji.recall.dates import english_relative as relative
from dianji.recall.digester import Digester

KEY, DAY = b"k" * 16, date(2024, 5, 1)
PIECES = ["Prawns", "ice cream", "don't", "’s", "U盘", "3号", "海鮮", "6.5", "é", "🍤", "last week"]
SPACES = [" ", "\n", "\x1c", "\u3000", "_", "'", ".", "?"]
TEXTS = st.lists(st.sampled_from(PIECES + SPACES) | st.text(max_size=4), max_size=12).map("".join)


@given(st.lists(TEXTS, max_size=4))
def test_a_digester_makes_the_same_digests_as_are_made_one_by_one(texts):
    digester = Digester(KEY)

    for some in (texts, texts[::-1]):
        expected = [terms.digest(text, KEY, DAY) for text in some]
        assert digester.digests(some, [DAY] * len(some)) == expected


def test_terms_that_share_a_slot_keep_their_own_hashes(monkeypatch):
    monkeypatch.setattr("dianji.recall.digester._SLOT_BITS", 2)
    digester, texts = Digester(KEY), ["我家的猫叫年糕", "猫が好きです", "年糕𠮷家"]

    for text in texts * 2:
        assert digester.digests([text], [DAY]) == [terms.digest(text, KEY, DAY)]


@pytest.mark.parametrize(
    ("rule", "starts"),
    [
        *((rule, chinese.STARTS) for rule, _ in chinese.RULES),
        *((r, english.STARTS) for r, _ in (*english.RULES, *relative.RULES, *relative.PREFIXES)),
    ],
    ids=lambda _: "",
)
@settings(max_examples=15)
@given(data=st.data())
def test_every_date_rule_begins_where_the_search_looks(rule, starts, data):
    unconditional = re.sub(r"\(\?<?[=!](?:[^()]|\([^()]*\))*\)", "", rule)

    assert re.match(starts, data.draw(st.from_regex(unconditional, fullmatch=True)))


@given(st.text(st.characters(max_codepoint=127, exclude_categories=["Nd"])))
def test_plain_text_is_bared_of_all_but_its_words(text):
    assert terms.bare(text) == re.sub(r"\W", "", text)
