"""Everyday topics, which tie together remarks that share no word: prawns, seafood, an allergy."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import pairwise

from dianji.core.words import Language
from dianji.recall.stems import stems

_WORD = re.compile("[a-z]+|[\u2600-\u27bf\U0001f300-\U0001faff]")
_READ_CHARACTERS = 4000  # a longer text is about everything


@dataclass
class _Table:
    chinese_names: dict[str, str] = field(default_factory=dict)
    related: dict[str, list[str]] = field(default_factory=dict)
    by_stems: dict[tuple[str, ...], list[str]] = field(default_factory=lambda: defaultdict(list))
    by_chinese: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def topics(folded: str) -> set[str]:
    table, text = _table(), folded[:_READ_CHARACTERS]
    words = stems(_WORD.findall(text))
    found = [table.by_stems.get(key, ()) for key in (*zip(words), *pairwise(words))]
    if not text.isascii():
        found += [table.by_chinese[word] for word in _chinese_words().findall(text)]
    return {topic for each in found for topic in each}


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
    return table


@cache
def _chinese_words() -> re.Pattern[str]:
    """The longest word at each place. Grouped by first character, it scans ten times faster."""
    endings = defaultdict(list)
    for word in sorted(_table().by_chinese, key=len, reverse=True):
        endings[re.escape(word[0])].append(re.escape(word[1:]))
    return re.compile("|".join(f"{first}(?:{'|'.join(rest)})" for first, rest in endings.items()))
