"""Reading a query: which terms to look for, and what its wording asks for."""

import re
from dataclasses import dataclass
from datetime import date

from dianji.core.words import Role
from dianji.recall import lexicon
from dianji.recall.dates import Span, spans
from dianji.recall.query import Query
from dianji.recall.terms import fold, is_question, is_unspaced, terms
from dianji.recall.topics import topics

_MAX_CHARACTERS = 2000
_CONTEXT_CHARACTERS = 400

TELLING = 0.5
"""The least weight of a term that is more than grammar."""


@dataclass(frozen=True)
class Cues:
    terms: dict[str, float]
    """Each term with its weight, before rarity is known."""
    context_terms: dict[str, float]
    """Empty unless the text is vague."""
    vagueness: float
    """From 0, for a text that stands alone, to 1, for one that only points at the context."""
    speaker: Role | None
    question: bool
    asks_when: bool
    asks_now: bool
    asks_first: bool
    spans: list[Span]
    date_words: str
    """How the text names those days."""
    looks_back: bool
    """False for "I fly tomorrow": what was said lately is no likelier to matter to that."""
    topics: set[str]
    small_talk: bool

    @property
    def trust(self) -> float:
        """How much a match with the text itself counts."""
        return 1 - 0.6 * self.vagueness


def read(query: Query, today: date) -> Cues:
    text = _clipped(query.text)
    user, companion = _name(query.user_name), _name(query.companion_name)
    # People say each other's names all the time, so a name tells who, not what.
    named = spans(text, today, looking_back=True)
    # A date is not looked for as words: "yesterday" named another day each time it was said.
    # Only "this morning" and its like still tell today's messages apart.
    undated = _without([span for span in named if (span.first, span.last) != (today, today)], text)
    bare = nameless(undated, query.user_name, query.companion_name)
    own = _subject_terms(bare) or _subject_terms(undated)
    question, about = is_question(text), topics(bare)
    asks_now = question and lexicon.ASKS_NOW.search(text) is not None
    is_pleasantry = _word_count(weighted_terms(lexicon.PLEASANTRY.sub(" ", bare))) == 0
    small_talk = is_pleasantry and not (question and named)
    # A remark with a topic of its own stands alone, whatever its pronouns.
    vagueness = _vagueness(text, own) if question or not (small_talk or about) else 0.0
    if asks_now:
        own = _changes(bare) | own
    context: dict[str, float] = {}
    if vagueness:
        turns = fold(query.context[-_CONTEXT_CHARACTERS:])
        turns = lexicon.PLEASANTRY.sub(" ", nameless(turns, query.user_name, query.companion_name))
        context = {term: w for term, w in _context_terms(turns).items() if term not in own}
        about = topics(turns) or about
    return Cues(
        terms=own,
        context_terms=context,
        vagueness=vagueness if context else 0.0,
        speaker=_speaker(text, user, companion),
        question=question,
        asks_when=lexicon.ASKS_WHEN.search(text) is not None,
        asks_now=asks_now,
        asks_first=lexicon.ASKS_FIRST.search(text) is not None,
        spans=named,
        date_words=" ".join(text[span.start : span.end] for span in named),
        looks_back=question or any(span.last < today for span in named),
        topics=about,
        small_talk=small_talk and not context,
    )


def nameless(folded: str, *names: str) -> str:
    for name in names:
        folded = _name(name).sub(" ", folded)
    return folded


def _without(named: list[Span], text: str) -> str:
    for span in reversed(named):
        text = f"{text[: span.start]} {text[span.end :]}"
    return text


def subject_terms(text: str) -> dict[str, float]:
    """The weighted terms of a query, without its wrapping ("do you remember")."""
    return _subject_terms(_clipped(text))


def _clipped(text: str) -> str:
    """A long paste has its question at one end or the other."""
    half = _MAX_CHARACTERS // 2
    return fold(text if len(text) <= _MAX_CHARACTERS else f"{text[:half]}\n{text[-half:]}")


def _subject_terms(folded: str) -> dict[str, float]:
    return weighted_terms(
        lexicon.REPORTING.sub(" ", lexicon.FRAME.sub(" ", folded))
    ) or weighted_terms(folded)


def _changes(text: str) -> dict[str, float]:
    """The words that would tell of a change in what is asked about."""
    told = " ".join(change for state, change in lexicon.CHANGES if state.search(text))
    return weighted_terms(told)


def _context_terms(turns: str) -> dict[str, float]:
    """The subject is what comes up turn after turn."""
    total: dict[str, float] = {}
    for turn in turns.splitlines():
        for term, weight in weighted_terms(turn).items():
            if weight >= TELLING:
                total[term] = min(total.get(term, 0) + weight, 3 * weight)
    return total


def weighted_terms(folded: str) -> dict[str, float]:
    return {term: _weight(term) for term in sorted(terms(folded))}


def _word_count(weighted: dict[str, float]) -> float:
    """Roughly: a Chinese word has two characters."""
    return sum(1 if not is_unspaced(term) else 0.5 * (len(term) == 1) for term in weighted)


def _vagueness(text: str, own: dict[str, float]) -> float:
    words = _word_count(own)
    if words > 4 or not lexicon.POINTER.search(text):
        return 0.0
    return 1.0 if words <= 2 else 0.4


def _weight(term: str) -> float:
    """A Chinese word is counted several times over: as its characters and as its pairs."""
    if not is_unspaced(term):
        return 1.0
    if term in lexicon.LIGHT_CHARACTERS:
        return 0.25
    grammar = sum(character in lexicon.FUNCTION_CHARACTERS for character in term)
    return (TELLING, 0.15, 0.05)[grammar]


def _name(name: str) -> re.Pattern[str]:
    folded = re.escape(fold(name).strip())
    return re.compile(rf"(?<![a-z]){folded}(?:'s)?(?![a-z])" if folded else r"(?!)")


def _speaker(text: str, user: re.Pattern[str], companion: re.Pattern[str]) -> Role | None:
    """Whose words are asked about."""
    text = lexicon.FRAME.sub(" ", text)
    if lexicon.COMPANION_SAID.search(text):
        return "companion"
    # Pronouns come first: beside one, a name is only a form of address.
    if lexicon.FIRST_PERSON.search(text):
        return "user"
    if lexicon.SECOND_PERSON.search(text):
        return "companion"
    names_user, names_companion = bool(user.search(text)), bool(companion.search(text))
    if names_user == names_companion:
        return None
    return "user" if names_user else "companion"
