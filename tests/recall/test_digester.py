import re
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from dianji.recall import terms
from dianji.recall.digester import Digester

KEY, DAY = b"k" * 16, date(2024, 5, 1)
PIECES = ["Prawns", "ice cream", "don't", "’s", "U盘", "3号", "海鮮", "6.5", "é", "🍤", "last week"]
SPACES = [" ", "\n", "\x1c", "\u3000", "_", "'", ".", "?"]
TEXTS = st.lists(st.sampled_from(PIECES + SPACES) | st.text(max_size=4), max_size=12).map("".join)


@given(st.lists(TEXTS, max_size=4))
def test_a_digester_makes_the_same_digests_as_are_made_one_by_one(texts):
    digester = Digester(KEY)

    for text in texts * 2:
        assert digester.digest(text, DAY) == terms.digest(text, KEY, DAY)


@given(st.text(st.characters(max_codepoint=127, exclude_categories=["Nd"])))
def test_plain_text_is_bared_of_all_but_its_words(text):
    assert terms.bare(text) == re.sub(r"\W", "", text)
