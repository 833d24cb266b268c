"""Whether the user's own words bear out what a model makes of them.

A wrong "no" costs one tap in the inbox, and a wrong "yes" can end a true fact unseen.
"""

import re
from collections.abc import Sequence
from datetime import datetime

from dianji.memory.claims import FactClaim
from dianji.memory.reading import keys
from dianji.memory.reading.statements import read_statement
from dianji.memory.things import Content
from dianji.memory.tracing import Words
from dianji.recall.terms import fold

_MOST_CLAUSES = 20

_CLAUSE = re.compile(r"[^.,;!?。，；！？\n]+[?？]?")
_CHANGE = re.compile(
    r"\b(?:mov(?:ed|ing)|relocated|now|nowadays|these days|new|switch\w*|chang(?:e|ed|ing)|became"
    r"|start(?:ed|ing)?|joined|promoted|turned|got (?:the|a) job|actually|meant|instead)\b"
    r"|搬|换|改|新|变|现在|如今|已经|跳槽|入职|转行|升[职级]|成了|当上|其实|说错|[瘦胖涨降]到?了?"
)
_BESIDES = re.compile(
    r"\b(?:also|too|as well|second|another|on the side|visiting|trip|holiday|conference"
    r"|thinking|maybe|might|would|if|dreamt?|wish)\b"
    r"|也|还有|另|第二|兼职|出差|旅[游行]|想|考虑|可能|如果|要是|梦"
)
_END = re.compile(
    r"\b(?:no longer|any ?more|quit|stopped|gave up|given up|resigned|fired|laid off|retired|sold"
    r"|broke up|split up|divorced|died|passed away|outgr[eo]wn?|moved out|graduated|cancell?ed)\b"
    r"|不再|戒|辞[职了]|离职|被裁|退休|卖了|卖掉|分手|离婚|去世|没了|搬走|毕业|取消|改掉"
)
_NOT = r"(?:\b(?:not|never|no)\b|n't\b|[不没未])"
_WEAK_END = re.compile(rf"{_NOT}|\b(?:left|lost|over|ended|used to)\b|停|以前|好了")


def state(texts: Sequence[str], said: Content, said_at: datetime) -> bool:
    """Whether a rule reads just this fact out of them, however the value is spelt."""
    clauses = [clause for text in texts for clause in _CLAUSE.findall(text)][-_MOST_CLAUSES:]
    wanted = said.keys.line, said.keys.value, said.ends
    for claim in (each for text in clauses for each in read_statement(text, said_at, "user")):
        if isinstance(claim, FactClaim):
            read = keys.read(claim.subject, claim.attribute, claim.value)
            if (read.line, read.value, claim.ended or read.ends) == wanted:
                return True
    return False


def tell_of_a_change(texts: Sequence[str]) -> bool:
    """And not of something more, or passing, or only imagined."""
    text = fold("\n".join(texts))
    return bool(_CHANGE.search(text)) and not _BESIDES.search(text)


def tell_of_its_end(texts: Sequence[str], said: Content) -> bool:
    words = Words("\n".join(texts))
    is_named = Words(said.text).share_in([words]) >= 0.5
    if _END.search(words.folded):
        # "We broke up" names nobody. But which of several allergies has gone must be said.
        return is_named or said.keys.attribute.single
    return is_named and bool(_WEAK_END.search(words.folded))


def deny(texts: Sequence[str], said: Content) -> bool:
    """As "I'm not a doctor" does. Of tastes, "not" may be just what the attribute says."""
    just_before = rf"{_NOT}(?: ?\w+ ){{0,2}} ?[是在住]{{0,2}}{re.escape(fold(said.text))}"
    return said.keys.attribute.single and bool(re.search(just_before, fold("\n".join(texts))))
