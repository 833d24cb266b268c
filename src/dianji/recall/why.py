"""Why a message was recalled, in words that a user understands."""

from dianji.core.words import Language
from dianji.recall import topics
from dianji.recall.cues import TELLING, subject_terms
from dianji.recall.query import Hit, Reason
from dianji.recall.terms import fold, is_unspaced, locate

_MAX_WORDS = 3
_MAX_WORD_LENGTH = 16
_PHRASES: dict[Language, dict[Reason, str]] = {
    "en": {
        "words": "shares words",
        "meaning": "similar in meaning",
        "topic": "a related topic",
        "time": "from the time you named",
        "reading": "reads as an answer",
        "surroundings": "the messages around it match",
        "context": "fits what you were just talking about",
        "relation": "related to another hit",
        "speaker": "said by the one you asked about",
    },
    "zh": {
        "words": "用词相同",
        "meaning": "意思相近",
        "topic": "话题相关",
        "time": "正是你说的那段时间",
        "reading": "读起来像是答案",
        "surroundings": "前后的消息相关",
        "context": "和刚才聊的有关",
        "relation": "和想起的另一条有关联",
        "speaker": "正是你问到的人说的",
    },
}
_WEAK: dict[Language, str] = {"en": "only a distant match", "zh": "关系不大"}


def explain(hit: Hit, query_text: str, message_text: str, language: Language) -> str:
    phrases = {reason: _PHRASES[language][reason] for reason in hit.why}
    if "words" in phrases and (shared := _shared_words(query_text, message_text)):
        quoted = [f"“{word}”" for word in shared]
        phrases["words"] = (
            f"都提到{''.join(quoted)}" if language == "zh" else f"mentions {', '.join(quoted)}"
        )
    if "words" in phrases:
        phrases.pop("topic", None)  # it goes without saying
    if "topic" in phrases and (topic := _shared_topic(query_text, message_text)):
        name = topics.name(topic, language)
        phrases["topic"] = f"和{name}有关" if language == "zh" else f"about {name}"
    return ("，" if language == "zh" else "; ").join(phrases.values()) or _WEAK[language]


def _shared_topic(query_text: str, message_text: str) -> str | None:
    asked, said = (topics.topics(fold(text)) for text in (query_text, message_text))
    return min(asked & said or topics.related(asked) & said, default=None)


def _shared_words(query_text: str, message_text: str) -> list[str]:
    """The longest few, with overlapping pairs of characters joined into words again."""
    wanted = {term for term, weight in subject_terms(query_text).items() if weight >= TELLING}
    folded = fold(message_text)
    spans: list[tuple[int, int, str]] = []
    for start, end, term in locate(folded, wanted):
        if spans and start < spans[-1][1]:
            start, last_end, _ = spans.pop()
            end = max(end, last_end)
        spans.append((start, end, term))
    # Folding nearly always keeps the length, and then the message's own spelling can be shown.
    source = message_text if len(message_text) == len(folded) else folded
    words = {
        folded[start:end] if is_unspaced(term) else term: source[start:end][:_MAX_WORD_LENGTH]
        for start, end, term in spans
    }
    return sorted(words.values(), key=len, reverse=True)[:_MAX_WORDS]
