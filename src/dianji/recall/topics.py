"""Everyday topics, which tie together remarks that share no word: prawns, seafood, an allergy."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import pairwise
from string import ascii_lowercase

from dianji.core.words import Language
from dianji.recall.stems import stems

_WORD = re.compile("[a-z]+|[\u2600-\u27bf\U0001f300-\U0001faff]")
_ONLY_LETTERS = bytes(code if chr(code) in ascii_lowercase else 32 for code in range(256))
_FIRSTS_IN_A_GROUP = 32
_READ_CHARACTERS = 4000  # a longer text is about everything


@dataclass
class _Table:
    chinese_names: dict[str, str] = field(default_factory=dict)
    related: dict[str, list[str]] = field(default_factory=dict)
    by_stems: dict[tuple[str, ...], list[str]] = field(default_factory=lambda: defaultdict(list))
    by_chinese: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    first_stems: set[str] = field(default_factory=set)
    pair_starts: set[str] = field(default_factory=set)


def topics(folded: str, stems_of: Callable[[list[str]], list[str]] = stems) -> set[str]:
    table, text = _table(), folded[:_READ_CHARACTERS]
    words = stems_of(_words(text))
    keys: list[tuple[str, ...]] = [*zip(table.first_stems.intersection(words))]
    if not table.pair_starts.isdisjoint(words):
        keys += pairwise(words)
    found = [*filter(None, map(table.by_stems.get, keys))]
    if not text.isascii():
        found += [table.by_chinese[word] for word in _chinese_words().findall(text)]
    return {topic for each in found for topic in each}


def _words(text: str) -> list[str]:
    if text.isascii():  # several times faster than the pattern
        return text.encode().translate(_ONLY_LETTERS).decode().split()
    return _WORD.findall(text)


def related(own: set[str]) -> set[str]:
    """What a friend would also think of."""
    return {other for topic in own for other in _table().related[topic]} - own


def name(topic: str, language: Language) -> str:
    return _table().chinese_names[topic] if language == "zh" else topic.replace("_", " ")


def as_term(topic: str) -> str:
    """A term that no text can hold."""
    return f"topic {topic}"


@cache
def _table() -> _Table:
    table, topic = _Table(), ""
    for line in files("dianji.recall").joinpath("topics.txt").read_text("utf-8").splitlines():
        match line.split():
            case ["=", topic, chinese_name]:
                table.chinese_names[topic] = chinese_name
            case ["en", *phrases]:
                for phrase in phrases:
                    table.by_stems[tuple(stems(phrase.strip("\ufe0f").split("_")))].append(topic)
            case ["zh", *words]:
                for word in words:
                    table.by_chinese[word].append(topic)
            case [">", *others]:
                table.related[topic] = others
    table.first_stems = {key[0] for key in table.by_stems}
    table.pair_starts = {key[0] for key in table.by_stems if len(key) > 1}
    return table


@cache
def _chinese_words() -> re.Pattern[str]:
    """The longest word at each place. Choices are tried in turn, so they are arranged as a tree."""
    endings = defaultdict(list)
    for word in sorted(_table().by_chinese, key=len, reverse=True):
        endings[re.escape(word[0])].append(re.escape(word[1:]))
    firsts, groups = list(endings), []
    for start in range(0, len(firsts), _FIRSTS_IN_A_GROUP):
        some = firsts[start : start + _FIRSTS_IN_A_GROUP]
        words = "|".join(f"{first}(?:{'|'.join(endings[first])})" for first in some)
        groups.append(f"(?=[{''.join(some)}])(?:{words})")
    return re.compile(f"(?=[{''.join(firsts)}])(?:{'|'.join(groups)})")
