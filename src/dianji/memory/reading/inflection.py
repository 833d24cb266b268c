"""The regular forms of English words. A wrong form matches nothing, so it does no harm."""

import re

# Plurals that mean something else than their singular, and singulars that look like plurals.
_NOT_PLURAL = """
    arts blues customs darts glasses goods greens news oranges shorts spirits sweets windows woods
    friends queens chips reds times james lens series species roots peppers
"""
_ENDS_IN_E = """
    brownies cookies movies smoothies veggies selfies zombies hoodies pies ties lies calories indies
    quiches brioches ganaches headaches niches mousses shoes toes canoes aloes oboes sloes axes
"""


def singular(phrase: str) -> str:
    """With its last word in the singular."""
    if not phrase.endswith("s"):
        return phrase
    others, space, word = phrase.rpartition(" ")
    return others + space + _singular(word)


def _singular(word: str) -> str:
    if not re.fullmatch("[a-z]{3,}s", word) or word.endswith(("ss", "us", "ics", "sis", "tis")):
        return word
    if word in _NOT_PLURAL.split() or (word.endswith("is") and word != "kiwis"):
        return word
    if word in _ENDS_IN_E.split():
        return word[:-1]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("oes", "ches", "shes", "xes", "sses")) else word[:-1]


def third_person(phrase: str) -> str:
    """Of a phrase that begins "bake" or "baking"."""
    verb, space, others = phrase.partition(" ")
    if re.fullmatch(".{2,}ing", verb) and re.search("[aeiouy]", verb[:-3]):
        verb = verb[:-3]
        if re.search(r"([bdgmnpt])\1$", verb):
            verb = verb[:-1]
        elif re.search(r"^[^aeiou]*[aeiou][^aeiouwxy]$|[cvz]$", verb):
            verb += "e"
    if verb == "have":
        return "has" + space + others
    verb = re.sub("(?<=[^aeiou])y$", "ie", verb)
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s") + space + others


def gerund(phrase: str) -> str:
    """Of a phrase that begins "bake" or "bakes"."""
    verb, space, others = phrase.partition(" ")
    verb = {"goes": "go", "does": "do"}.get(verb) or _singular(verb)
    if not re.fullmatch("[a-z]{2,}", verb) or re.search("[aeiouy].*ing$", verb[:30]):
        return phrase
    if re.fullmatch("[^aeiou]+[aeiou][bdgmnpt]", verb):
        verb += verb[-1]
    return re.sub("(?<=.[^aeo])e$", "", verb) + "ing" + space + others
