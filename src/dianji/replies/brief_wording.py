"""A prompt short and plain enough for the built-in model to follow.

Such a model ignores rules, and mixes up "I" and "you" in a quote. What it does follow is its own
last words. So before a question about the past, the prompt has it say what was recalled, or that
nothing was.
"""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from dianji.core.words import SITTING_GAP, Language, Role
from dianji.memory import marks
from dianji.memory.lines import SPEAKERS
from dianji.providers.prompts import Prompt, Turn
from dianji.recall.cues import TELLING, subject_terms
from dianji.recall.terms import fold, is_question, terms
from dianji.replies.wording import Cast, Known, Quote, Written, as_data

PERSONA_CHARACTERS = 200
QUESTION_BYTES = 200

_PHRASES: dict[str, dict[Language, str]] = {
    "system": {
        "en": "You are {name}, the user's friend. {persona} Reply in one or two short sentences.",
        "zh": "你是{name}，用户的朋友。{persona}用一两句简短的话回答。",
    },
    "recalled": {"en": "You remember:", "zh": "你记得："},
    "user": {
        "en": "On {at:%d %B} the user said: {text}",
        "zh": "{at.month}月{at.day}日用户说：{text}",
    },
    "companion": {
        "en": "On {at:%d %B} you said: {text}",
        "zh": "{at.month}月{at.day}日你说：{text}",
    },
    "fact": {"en": "My {attribute}: {value}.", "zh": "我的{attribute}：{value}。"},
    "asked": {"en": "What do you remember about me?", "zh": "关于我，你记得什么？"},
    "told": {"en": "I told you: {text}", "zh": "我跟你说过：{text}"},
    "forgot": {
        "en": "I'm sorry, I don't remember that. Will you tell me?",
        "zh": "抱歉，这个我不记得了。你跟我说说？",
    },
}
_ABOUT_THE_PAST = re.compile(
    r"\b(remember|did (i|we|you))\b"
    r"|\b(what|who|when|where|which|how (old|many))\b.*\b(my|i|our|we)\b"
    r"|记得|说过|我.*(什么|哪|谁|几|多少)"
)
_ASKS_FOR_ADVICE = re.compile(r"\b(should|shall|can|could|would|think)\b|该|怎么办|觉得")
_NAMING = re.compile(r"\b(called|named?)\b|叫|名字")
_TO_SECOND_PERSON = {
    "i am": "you are",
    "i was": "you were",
    "i'm": "you're",
    "i": "you",
    "me": "you",
    "my": "your",
    "mine": "yours",
    "myself": "yourself",
    "我": "你",
    "你": "我",
}
_PERSON = re.compile(r"\b(?:i am|i was|i'm|i|me|my|mine|myself)\b|[我你]", re.IGNORECASE | re.ASCII)


class Brief:
    frame_tokens = 200  # the added exchange
    opening: str | None = None  # shown its greeting, it repeats it in every reply
    asks_for_markers = False

    def __init__(self, language: Language) -> None:
        self._say = {name: phrase[language] for name, phrase in _PHRASES.items()}

    def system(self, cast: Cast) -> str:
        persona = cast.persona.strip().partition("\n")[0][:PERSONA_CHARACTERS]
        return self._say["system"].format(name=cast.name, persona=persona)

    def stamp(self, cast: Cast, at: datetime) -> str:
        return ""

    def quote(self, cast: Cast, quote: Quote) -> str:
        at = quote.at.astimezone(cast.now.tzinfo)
        return self._say[quote.role].format(at=at, text=as_data(quote.text))

    def known(self, cast: Cast, known: Known) -> str:
        return self.quote(cast, self._as_said(known))

    def written(self, cast: Cast, written: Written) -> str:
        return self.quote(cast, _as_quote(written))

    def _as_said(self, known: Known) -> Quote:
        """It follows a sentence better than a table."""
        thing, said, text = known.thing, known.thing.content, known.text
        if thing.kind == "fact" and said.keys.attribute.key == "note":
            text = said.text
        elif thing.kind == "fact" and said.subject in SPEAKERS:
            text = self._say["fact"].format(attribute=said.attribute, value=said.text)
        is_own = thing.kind == "diary" or said.subject == "companion"
        role: Role = known.message.role if known.message else "companion" if is_own else "user"
        return Quote(thing.at, thing.seq, role, text)

    def ending(
        self,
        cast: Cast,
        last_at: datetime | None,
        quotes: Sequence[Quote],
        said: str,
        known: Sequence[Known] = (),
        written: Sequence[Written] = (),
    ) -> Prompt:
        # It cannot heed a mark, so it is told only what is sure and true now.
        sure = [k for k in known if not marks.of(k.thing, cast.now, UTC, "en")]
        quotes = [*map(self._as_said, sure[:1]), *map(_as_quote, written[:1]), *quotes]
        lead_in: tuple[Turn, ...] = ()
        if _asks_about_the_past(said):
            quotes = [each for each in quotes if _may_answer(said, each.text)]
            lead_in = self._lead_in(quotes, said)
        else:  # in other talk it reads out whatever it is shown, however beside the point
            quotes = [each for each in quotes[:1] if _bears_on(said, each, cast)]
        lines = [self.quote(cast, each) for each in sorted(quotes)]
        recalled = "\n".join(["", self._say["recalled"], *lines]) if lines else ""
        return Prompt(self.system(cast) + recalled, (*lead_in, Turn("user", said)))

    def _lead_in(self, quotes: Sequence[Quote], said: str) -> tuple[Turn, Turn]:
        if not quotes:
            return Turn("user", said), Turn("assistant", self._say["forgot"])
        best = quotes[0]
        if best.role == "user":
            text = _PERSON.sub(
                lambda word: _TO_SECOND_PERSON[word[0].lower()], best.text.replace("’", "'")
            )
        else:
            text = self._say["told"].format(text=as_data(best.text))
        return Turn("user", self._say["asked"]), Turn("assistant", text[0].upper() + text[1:])


def _as_quote(written: Written) -> Quote:
    page, text = written
    return Quote(page.updated_at, page.seq, "user", text or page.title)


def _asks_about_the_past(said: str) -> bool:
    text = fold(said)
    return (
        len(said.encode()) <= QUESTION_BYTES
        and is_question(text)
        and _ABOUT_THE_PAST.search(text) is not None
        and _ASKS_FOR_ADVICE.search(text) is None
    )


def _may_answer(question: str, remark: str) -> bool:
    """Asked for the dog's name and shown the cat's, the model would invent one."""
    remark = fold(remark)
    if _asks_about_the_past(remark):
        return False
    whose, asks_for_a_name = _NAMING.subn(" ", fold(question))
    return not asks_for_a_name or _shares_a_word(whose, remark)


def _bears_on(said: str, quote: Quote, cast: Cast) -> bool:
    is_old = cast.now - quote.at > SITTING_GAP
    return quote.role == "user" and is_old and _shares_a_word(said, quote.text)


def _shares_a_word(said: str, remark: str) -> bool:
    words = {term for term, weight in subject_terms(said).items() if weight >= TELLING}
    return not words or not words.isdisjoint(terms(fold(remark)))
