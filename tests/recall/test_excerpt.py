import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dianji.recall.excerpt import excerpt


def test_a_message_that_fits_is_left_alone() -> None:
    assert excerpt(" 我的猫 ", "狗", 11) == " 我的猫 "


@pytest.mark.parametrize(
    ("padding", "sentence", "asked"),
    [
        ("The spare room was cold. ", "The spare key is with Mrs Aziz. ", "where's the spare key?"),
        ("今天天气不错。", "備用鑰匙在花盆底下。", "备用钥匙在哪"),
        ("and so on ", "kayak ", "my kayaks"),
        ("啦", "钥匙", "钥匙"),
    ],
)
def test_the_part_that_matters_is_kept(padding: str, sentence: str, asked: str) -> None:
    part = excerpt(padding * 200 + sentence + padding * 200, asked, 120)

    assert sentence.strip() in part
    assert part[0] == part[-1] == "…"


def test_with_no_match_the_start_is_kept() -> None:
    assert excerpt("One. Two. Three. Four. Five. Six.", "zebra", 24) == "One. Two. Three.…"


def test_a_match_at_the_end_comes_with_what_leads_up_to_it() -> None:
    assert excerpt("One. Two. Three. Four. Five. Six.", "six", 24) == "…Four. Five. Six."


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("ab 猫。🐈.\né", max_size=200), st.text("ab 猫🐈", max_size=5), st.integers(0, 80))
def test_an_excerpt_is_part_of_the_text_and_fits(text: str, asked: str, max_bytes: int) -> None:
    part = excerpt(text, asked, max_bytes)

    assert len(part.encode()) <= max_bytes
    assert part.strip("…") in text
