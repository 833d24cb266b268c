"""Reading a query: which terms to look for, and what its wording asks for."""

import re
from dataclasses import dataclass

from dianji.core.words import Role
from dianji.recall import lexicon
from dianji.recall.query import Query
from dianji.recall.terms import fold, is_question, is_unspaced, terms

_MAX_CHARACTERS = 2000
_CONTEXT_CHARACTERS = 400
# A text with a pointer ("that one") is vague when its terms weigh no more than this.
_VAGUE_WEIGHT = 3.5


@dataclass(frozen=True)
class Cues:
    terms: dict[str, float]
    """Each term with its weight, before rarity is known."""
    context_terms: dict[str, float]
    """Empty unless the text is vague."""
    speaker: Role | None
    question: bool
    asks_when: bool
    asks_now: bool
    small_talk: bool


def read(query: Query) -> Cues:
    text = _clipped(query.text)
    user, companion = _name(query.user_name), _name(query.companion_name)
    # People say each other's names all the time, so a name tells who, not what.
    nameless = companion.sub(" ", user.sub(" ", text))
    own = _subject_terms(nameless) or _subject_terms(text)
    small_talk = not any(
        weight >= 0.5 for weight in _weighted(lexicon.PLEASANTRY.sub(" ", nameless)).values()
    )
    context: dict[str, float] = {}
    if lexicon.POINTER.search(text) and sum(own.values()) <= _VAGUE_WEIGHT:
        turns = fold(query.context[-_CONTEXT_CHARACTERS:])
        turns = lexicon.PLEASANTRY.sub(" ", companion.sub(" ", user.sub(" ", turns)))
        context = {term: weight for term, weight in _weighted(turns).items() if term not in own}
    question = is_question(text)
    return Cues(
        terms=own,
        context_terms=context,
        speaker=_speaker(text, user, companion),
        question=question,
        asks_when=lexicon.ASKS_WHEN.search(text) is not None,
        asks_now=question and lexicon.ASKS_NOW.search(text) is not None,
        small_talk=small_talk and not (context and question),
    )


def subject_terms(text: str) -> dict[str, float]:
    """The weighted terms of a query, without its wrapping ("do you remember")."""
    return _subject_terms(_clipped(text))


def _clipped(text: str) -> str:
    """A long paste has its question at one end or the other."""
    half = _MAX_CHARACTERS // 2
    return fold(text if len(text) <= _MAX_CHARACTERS else f"{text[:half]}\n{text[-half:]}")


def _subject_terms(folded: str) -> dict[str, float]:
    return _weighted(lexicon.TELLING.sub(" ", lexicon.FRAME.sub(" ", folded))) or _weighted(folded)


def _weighted(folded: str) -> dict[str, float]:
    return {term: _weight(term) for term in sorted(terms(folded))}


def _weight(term: str) -> float:
    """A Chinese word is counted several times over: as its characters and as its pairs."""
    if not is_unspaced(term):
        return 1.0
    grammar = sum(character in lexicon.FUNCTION_CHARACTERS for character in term)
    return (0.5, 0.15, 0.05)[grammar]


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
