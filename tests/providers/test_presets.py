import re
from pathlib import Path
from typing import get_args

import pytest

from dianji.providers.failures import FailureCode
from dianji.providers.presets import PRESETS, preset_for
from dianji.providers.sentences import Note, sentence


@pytest.mark.parametrize(
    ("url", "preset"),
    [
        ("https://api.deepseek.com/v1", "deepseek"),
        ("https://API.moonshot.ai:443/v1", "kimi"),
        ("http://127.0.0.1:11434/v1", "ollama"),
        ("http://localhost:1234/v1", "lmstudio"),
        ("http://localhost:5000/v1", "relay"),
        ("https://api.anthropic.com/v1", "relay"),
        ("https://api.openai.com.example/v1", "relay"),
        ("http://[broken", "relay"),
        ("", "relay"),
    ],
)
def test_the_preset_for_an_address(url, preset):
    assert preset_for(url).id == preset


@pytest.mark.parametrize("code", [*get_args(FailureCode), *get_args(Note)])
def test_every_code_has_a_sentence_in_both_languages(code):
    assert re.fullmatch(r"[A-Z][ -z]+\.", sentence(code, "en"))
    assert re.fullmatch(r"[一-鿿][^{}]+。", sentence(code, "zh"))


def test_chinese_sets_only_latin_names_apart():
    assert sentence("retrying", "zh", provider="Kimi", seconds=1.2).startswith(
        "Kimi 这会儿比较忙，2 秒"
    )
    assert sentence("no_credit", "zh", provider="豆包").startswith("豆包的余额")


def test_the_docs_name_every_address_and_failure():
    page = (Path(__file__).parents[2] / "docs/models.md").read_text(encoding="utf-8")
    names = [*get_args(FailureCode), *(url for p in PRESETS.values() for url in p.urls)]

    assert [name for name in names if f"`{name}`" not in page] == []
