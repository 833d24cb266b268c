"""Where the words of a model's claim came from: the user, the model itself, or its prompt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from dianji.chat.messages import Message
from dianji.memory.things import Thing
from dianji.recall.lexicon import FUNCTION_CHARACTERS
from dianji.recall.terms import fold, is_question, is_unspaced, terms

_REPEATED = 0.8  # of a claim's words, for it to count as a copy of what was shown
_READ_CHARACTERS = 40_000
_SENTENCE = 5  # words
_LAST_WORDS = 4  # messages


class Words:
    def __init__(self, text: str) -> None:
        self.folded = fold(text[:_READ_CHARACTERS])

    @cached_property
    def all(self) -> set[str]:
        return terms(self.folded)

    @cached_property
    def loose(self) -> set[str]:
        """What survives a rewording: stems, and single Chinese characters."""
        return {term for term in self.all if len(term) == 1 or not is_unspaced(term)}

    @cached_property
    def telling(self) -> set[str]:
        """What two texts rarely share by chance: stems, and pairs of Chinese characters."""
        alone = set(self.folded.split())
        return {
            t for t in self.all if t in alone or (len(t) > 1 and FUNCTION_CHARACTERS.isdisjoint(t))
        }

    def share_in(self, others: Sequence["Words"]) -> float:
        if not self.loose:
            return any(self.folded in each.folded for each in others)
        found = {term for term in self.loose if any(term in each.all for each in others)}
        has_other_number = any(len(term) > 2 and term.isdigit() for term in self.loose - found)
        return (
            0 if has_other_number and len(self.loose) < _SENTENCE else len(found) / len(self.loose)
        )


class Trace(NamedTuple):
    said_by_user: list[Message]  # empty when it rests only on the model's own words
    is_copy: bool  # of something that the model was shown
    sources: list[int]
    grounds: list[int]


@dataclass(frozen=True)
class Seen:
    """All that a model had before it."""

    new: Sequence[Message]  # the messages that it was answering, or reflecting on
    recent: Sequence[Message] = ()
    recalled: Sequence[Message] = ()  # a handle is a place in this list, from 1
    things: Sequence[Thing] = ()
    instructions: str = ""
    spent: frozenset[int] = field(default_factory=frozenset)
    # Each text is read once, for all the claims that are traced.
    words_of: Callable[[str], Words] = field(default_factory=lambda: lru_cache(None)(Words))

    def by_user(self, some: Sequence[Message]) -> list[Message]:
        return [each for each in some if each.role == "user" and each.seq not in self.spent]

    def cited(self, handles: Sequence[int]) -> list[Message]:
        return [self.recalled[n - 1] for n in handles if 0 < n <= len(self.recalled)]


def trace(seen: Seen, text: str, about: str, cites: Sequence[int], enough: float) -> Trace:
    """`enough` is the share of `text` that the user must have said; `about` is traced too."""
    words_of, by_user = seen.words_of, seen.by_user
    claimed, cited = Words(text), seen.cited(cites)

    def share(messages: Sequence[Message]) -> float:
        return claimed.share_in([words_of(each.text) for each in messages])

    old = [each for each in (*seen.new, *seen.recent) if each.seq in seen.spent]
    # Its last words are apart: "Yes" can make them true.
    old += [each for each in seen.recent[:-_LAST_WORDS] if each.role == "companion"]
    shown = [words_of(each.text) for each in (*seen.recalled, *old)]
    shown += [words_of(each) for each in (*map(_as_shown, seen.things), seen.instructions)]
    new, recent = by_user(seen.new), by_user(seen.recent)
    is_copy = share(new) < _REPEATED and any(claimed.share_in([s]) >= _REPEATED for s in shown)
    # A whole recalled sentence is a copy even if the user has just said it again. A name is not.
    is_sentence = len(claimed.loose) >= _SENTENCE or is_question(claimed.folded)
    is_copy |= is_sentence and any(each.text == text for each in seen.recalled)
    choices = [*([m] for m in new[::-1]), new, *([m] for m in recent[::-1]), new + by_user(cited)]
    said = [] if is_copy else next((each for each in choices if share(each) >= enough), [])

    # Whatever else lent it words is a source too, so that erasing there erases here.
    own = [*said, *cited]
    lent_by, grounds = lenders(seen, f"{about}\n{text}", [*own, *seen.new])
    return Trace(said, is_copy, [each.seq for each in own] + lent_by, grounds)


def lenders(seen: Seen, text: str, own: Sequence[Message]) -> tuple[list[int], list[int]]:
    """The messages and the things that hold words of `text` which its own sources lack."""
    missing = Words(text).telling.difference(*(seen.words_of(each.text).all for each in own))
    shown = (*seen.new, *seen.recalled, *seen.recent)
    messages = {each.seq: seen.words_of(each.text) for each in shown}
    things = {each.seq: seen.words_of(_as_shown(each)) for each in seen.things}
    return _cover(missing, messages), _cover(missing, things)


def _as_shown(thing: Thing) -> str:
    return " ".join([thing.content.subject, thing.content.attribute, thing.content.text])


def _cover(missing: set[str], shown: dict[int, Words]) -> list[int]:
    """A few of those shown that between them hold what they can, which is taken off `missing`."""
    taken = []
    while missing and shown:
        best = max(shown, key=lambda seq: len(missing & shown[seq].all))
        if missing.isdisjoint(shown[best].all):
            break
        missing -= shown[best].all
        taken.append(best)
    return taken
