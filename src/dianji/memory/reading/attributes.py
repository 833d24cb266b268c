"""The attributes that memory knows, read from attributes.txt."""

from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_IGNORED = str.maketrans("", "", " '的")


@dataclass(frozen=True)
class Attribute:
    key: str  # for an unknown attribute, its tidied spelling
    known: bool = False
    single: bool = False  # holds one value at a time
    importance: int = 3
    cues: tuple[str, ...] = ()
    labels: tuple[str, str] | None = None  # English, Chinese
    kind: str = "text"  # how its values are compared
    listed: bool = False  # "a, b and c" is likely to be three values
    contradicts: str | None = None  # the key of the attribute whose line it shares
    echoes: tuple[str, ...] = ()  # how a value may repeat it: "allergic to _"

    def label(self, language: str) -> str | None:
        return self.labels[language.startswith("zh")] if self.labels else None


class Spelt(NamedTuple):
    attribute: Attribute
    ends: bool = False


@dataclass
class Entry:
    """An attribute as the file lists it."""

    heading: list[str]
    marked: dict[str, list[str]] = field(default_factory=dict)

    def attribute(self) -> Attribute:
        key, traits, english, chinese = self.heading
        number, importance, *rest = traits.split()
        return Attribute(
            key,
            known=True,
            single=number == "one",
            importance=int(importance),
            cues=tuple(self.marked["?"]),
            labels=(english, chinese),
            kind=next((trait for trait in rest if trait != "list"), "text"),
            listed="list" in rest,
            contradicts=next(iter(self.marked.get("!", ())), None),
            echoes=tuple(sorted(self.marked.get(">", ()), key=len, reverse=True)),
        )

    def spellings(self) -> list[str]:
        key, _, english, chinese = self.heading
        return [key, english.lower(), chinese.lower(), *self.marked.get("", ())]


def find(spelling: str) -> Spelt | None:
    """Looks up a tidied spelling just as it is. `wording.read` also understands its grammar."""
    return _table().get(spelling.replace("'s ", " ").translate(_IGNORED))


def named(key: str) -> Attribute:
    return _table()[key.translate(_IGNORED)].attribute


def opposite(attribute: Attribute) -> Attribute | None:
    """Dislikes for likes, but not the other way: who does not dislike a thing need not like it."""
    return _opposites().get(attribute.key)


def ended_by(verb: str) -> list[str]:
    """The keys of the attributes that a verb such as "quit" may end."""
    return _keys_by_word("~").get(verb, [])


def ending_with(key: str) -> list[str]:
    """The keys of the attributes that may end when this one does."""
    return _keys_by_word("<").get(key, [])


def entries() -> list[Entry]:
    found: list[Entry] = []
    for line in files(__package__).joinpath("attributes.txt").read_text("utf-8").splitlines():
        if line.startswith("="):
            found.append(Entry([part.strip() for part in line[1:].split("|")]))
        elif line and not line.startswith("#"):
            mark = line[0] if line[0] in "?!-><~" else ""
            words = filter(None, map(str.strip, line.removeprefix(mark).split(",")))
            found[-1].marked.setdefault(mark, []).extend(words)
    return found


@cache
def _table() -> dict[str, Spelt]:
    table: dict[str, Spelt] = {}
    for entry in entries():
        attribute = entry.attribute()
        for ends, spellings in ((False, entry.spellings()), (True, entry.marked.get("-", []))):
            table |= {each.translate(_IGNORED): Spelt(attribute, ends) for each in spellings}
    return table


@cache
def _keys_by_word(mark: str) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for entry in entries():
        for word in entry.marked.get(mark, ()):
            table.setdefault(word, []).append(entry.heading[0])
    return table


@cache
def _opposites() -> dict[str, Attribute]:
    return {each.contradicts: each for each, _ in _table().values() if each.contradicts}
