"""A prompt short and plain enough for the built-in model to follow."""

from collections.abc import Sequence
from datetime import datetime

from dianji.chat.messages import Message
from dianji.core.words import Language
from dianji.replies.wording import Cast, as_data

PERSONA_CHARACTERS = 200

_PHRASES: dict[str, dict[Language, str]] = {
    "system": {
        "en": "You are {name}, chatting with a friend. {persona} Reply in a sentence or two.",
        "zh": "你是{name}，正在和朋友聊天。{persona}用一两句简短的话回答。",
    },
    "user": {"en": "Earlier I told you: {text}", "zh": "我以前跟你说过：{text}"},
    "companion": {"en": "Earlier you told me: {text}", "zh": "你以前跟我说过：{text}"},
}


class Brief:
    def __init__(self, language: Language) -> None:
        self._say = {name: phrase[language] for name, phrase in _PHRASES.items()}

    def system(self, cast: Cast) -> str:
        persona = cast.persona.strip().partition("\n")[0][:PERSONA_CHARACTERS]
        return self._say["system"].format(name=cast.name, persona=persona)

    def stamp(self, cast: Cast, at: datetime) -> str:
        return ""

    def quote(self, cast: Cast, message: Message, text: str) -> str:
        return self._say[message.role].format(text=as_data(text))

    def last_turn(
        self, cast: Cast, last_at: datetime | None, quotes: Sequence[str], said: str
    ) -> str:
        return "\n".join([*quotes, said])
