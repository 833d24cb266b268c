"""What a model is told besides the chat, and how its memory is put to it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, Protocol

from dianji.chat.messages import Message
from dianji.companions.macros import ORIGINAL
from dianji.companions.schemas import Manner
from dianji.core.words import SITTING_GAP, Language, Role
from dianji.memory import marks
from dianji.memory.things import Thing
from dianji.notes.pages import Page
from dianji.providers.prompts import Prompt, Turn
from dianji.replies.instructions import MANNERS, SYSTEM


class Known(NamedTuple):
    """A remembered thing, in a line."""

    thing: Thing
    text: str
    message: Message | None  # a highlight's


@dataclass(frozen=True)
class Cast:
    """Who is talking, and when."""

    name: str
    persona: str
    user_name: str
    now: datetime  # in the account's zone
    about_user: str = ""
    manner: Manner = "texting"
    status: str = ""
    stickers: tuple[str, ...] = ()
    core: tuple[Known, ...] = ()
    reminders: tuple[str, ...] = ()  # lines on those that may matter
    pictures: int = 0  # how many come with the newest message
    is_blind: bool = False  # to one that was sent
    intro: str = ""  # a card's, in place of our first sentence


class Quote(NamedTuple):
    """What matters of a recalled message. Quotes sort as the chat does."""

    at: datetime
    seq: int
    role: Role
    text: str


class Written(NamedTuple):
    """What matters of a passage of the user's notes."""

    page: Page
    text: str


class Wording(Protocol):
    # The most that `ending` adds to the system text, the quotes and what was said.
    frame_tokens: int
    # Some models refuse to speak first. This stands in for the user; None drops the first turn.
    opening: str | None
    asks_for_markers: bool

    def system(self, cast: Cast) -> str: ...

    def stamp(self, cast: Cast, at: datetime) -> str:
        """Goes before the user's first message in a sitting."""

    def quote(self, cast: Cast, quote: Quote) -> str: ...

    def known(self, cast: Cast, known: Known) -> str: ...

    def written(self, cast: Cast, written: Written) -> str: ...

    def ending(
        self,
        cast: Cast,
        last_at: datetime | None,
        quotes: Sequence[Quote],
        said: str,
        known: Sequence[Known] = (),
        written: Sequence[Written] = (),
    ) -> Prompt:
        """The whole prompt but for the recent messages. `quotes` come best first."""


CUT: dict[Language, str] = {"en": "\n[… shortened …]\n", "zh": "\n[……中间省略……]\n"}

_PHRASES: dict[str, dict[Language, str]] = {
    "someone": {"en": "the user", "zh": "对方"},
    "you": {"en": "you", "zh": "你"},
    "quote": {"en": "{day}, {speaker} said: {text}", "zh": "{day}，{speaker}说：{text}"},
    "now": {"en": "Their local time: {now}.", "zh": "对方的当地时间：{now}。"},
    "gap": {"en": "The message before was {gap} ago.", "zh": "距离上一条消息已过了 {gap}。"},
    "recalled": {"en": "Earlier remarks that may matter:", "zh": "可能有关的旧话："},
    "about": {"en": "They say of themselves:\n{text}", "zh": "对方的自我介绍：\n{text}"},
    "status": {"en": "Their status: {text}", "zh": "对方的状态：{text}"},
    "stickers": {
        "en": "\n\nNow and then you may send a sticker, as [[sticker: name]]. "
        "There are only these: {names}",
        "zh": "\n\n偶尔可以发一个表情包，写作 [[sticker: 名字]]。只有这些：{names}",
    },
    "pictures": {
        "en": "For each picture that comes with this message, in order, end your reply with "
        "[[picture: one plain sentence on what it shows]].",
        "zh": "这条消息带的每张图片，请按顺序在回复末尾各写一个 "
        "[[picture: 一句话说明图里有什么]]。",
    },
    "blind": {
        "en": "They sent a picture that you cannot see. Say so, and don't guess what it shows.",
        "zh": "对方发了图片，但你看不到。请直说，不要猜图里有什么。",
    },
    "known": {"en": "What you know that may matter:", "zh": "可能有关的记忆："},
    "unconfirmed": {
        "en": "Unconfirmed, so ask before you rely on any of it:",
        "zh": "以下未经确认，要用的话先问问对方：",
    },
    "fact": {"en": "{time}, of {who}: {text}", "zh": "{time}，{who}：{text}"},
    "others_fact": {"en": "{time}: {text}", "zh": "{time}：{text}"},
    "experience": {"en": "{time}, event: {text}", "zh": "{time}，经历：{text}"},
    "diary": {"en": "{time}, your diary: {text}", "zh": "{time}，你的日记：{text}"},
    "highlight": {
        "en": "{time}, a favourite that {who} said: {text}",
        "zh": "{time}，收藏的{who}的话：{text}",
    },
    "page": {
        "en": "{day}, in their note {title}: {text}",
        "zh": "{day}，对方的笔记{title}里写着：{text}",
    },
    "told": {"en": "Told on {time}", "zh": "{time} 提到"},
    "days": {"en": "{n} days", "zh": "{n} 天"},
    "hours": {"en": "{n} hours", "zh": "{n} 小时"},
    "minutes": {"en": "{n} minutes", "zh": "{n} 分钟"},
    "weekdays": {"en": "Mon Tue Wed Thu Fri Sat Sun", "zh": "周一 周二 周三 周四 周五 周六 周日"},
}
_DATES = {"year": "%Y", "month": "%Y-%m"}


def as_data(text: str) -> str:
    """In quotes and on one line, and unable to close the block that it stands in."""
    return json.dumps(text, ensure_ascii=False).replace("</", "<\\/")


class Full:
    frame_tokens = 160
    asks_for_markers = True
    opening: str | None = "[…]"

    def __init__(self, language: Language) -> None:
        self._language = language
        self._system = SYSTEM[language]
        self._say = {name: phrase[language] for name, phrase in _PHRASES.items()}

    def system(self, cast: Cast) -> str:
        about = cast.about_user and self._say["about"].format(text=cast.about_user)
        intro, rules = self._system.split("\n\n", 1)
        intro = intro.format(name=cast.name, user=self._user(cast))
        text = (cast.intro or ORIGINAL).replace(ORIGINAL, intro, 1) + "\n\n"
        text += rules.format(
            persona="\n\n".join(filter(None, (cast.persona.strip(), about))),
            manner=MANNERS[cast.manner][self._language],
        )
        if cast.stickers:
            text += self._say["stickers"].format(names=" | ".join(cast.stickers))
        lines = [self.known(cast, each) for each in cast.core]
        core = "\n".join(["\n\n<memory>", *lines, "</memory>"]) if lines else ""
        return text.replace("\n\n\n\n", "\n\n") + core

    def stamp(self, cast: Cast, at: datetime) -> str:
        return f"[{self._time(cast, at)}]\n"

    def quote(self, cast: Cast, quote: Quote) -> str:
        speaker = self._who(cast, quote.role)
        day = self._day(quote.at.astimezone(cast.now.tzinfo))
        return self._say["quote"].format(day=day, speaker=speaker, text=as_data(quote.text))

    def known(self, cast: Cast, known: Known) -> str:
        thing, zone = known.thing, cast.now.tzinfo or UTC
        said = thing.content
        whose = known.message.role if known.message else said.subject
        is_others = thing.kind == "fact" and whose not in ("user", "companion")
        time = f"{thing.at.astimezone(zone):{_DATES.get(said.certainty, '%Y-%m-%d')}}"
        if thing.kind == "experience" and said.since is None:
            time = self._say["told"].format(time=time)
        line = self._say["others_fact" if is_others else thing.kind].format(
            time=time, who=self._who(cast, whose), text=as_data(known.text)
        )
        return line + marks.of(thing, cast.now, zone, self._language)

    def written(self, cast: Cast, written: Written) -> str:
        page, text = written
        day = self._day(page.updated_at.astimezone(cast.now.tzinfo))
        return self._say["page"].format(day=day, title=as_data(page.title), text=as_data(text))

    def ending(
        self,
        cast: Cast,
        last_at: datetime | None,
        quotes: Sequence[Quote],
        said: str,
        known: Sequence[Known] = (),
        written: Sequence[Written] = (),
    ) -> Prompt:
        lines = [self._say["now"].format(now=self._time(cast, cast.now))]
        if last_at and cast.now - last_at > SITTING_GAP:
            lines.append(self._say["gap"].format(gap=self.span(cast.now - last_at)))
        if cast.status:
            lines.append(self._say["status"].format(text=as_data(cast.status)))
        if cast.pictures or cast.is_blind:
            lines.append(self._say["pictures" if cast.pictures else "blind"])
        lines += cast.reminders
        sections = {
            "known": [self.known(cast, k) for k in known if k.thing.status == "active"],
            "recalled": [f"#{n} {self.quote(cast, q)}" for n, q in enumerate(sorted(quotes), 1)],
            "unconfirmed": [self.known(cast, k) for k in known if k.thing.status != "active"],
        }
        sections["known"] += [self.written(cast, each) for each in written]
        for name, section in sections.items():
            lines += [self._say[name], *section] if section else []
        last = "\n".join(["<context>", *lines, "</context>", said])
        return Prompt(self.system(cast), (Turn("user", last),))

    def _user(self, cast: Cast) -> str:
        return cast.user_name or self._say["someone"]

    def _who(self, cast: Cast, role: str) -> str:
        return self._user(cast) if role == "user" else self._say["you"]

    def _day(self, local: datetime) -> str:
        return f"{local:%Y-%m-%d} {self._say['weekdays'].split()[local.weekday()]}"

    def _time(self, cast: Cast, at: datetime) -> str:
        local = at.astimezone(cast.now.tzinfo)
        return f"{self._day(local)} {local:%H:%M}"

    def span(self, span: timedelta) -> str:
        minutes = span // timedelta(minutes=1)
        if minutes < 120:
            return self._say["minutes"].format(n=minutes)
        if minutes < 48 * 60:
            return self._say["hours"].format(n=minutes // 60)
        return self._say["days"].format(n=span.days)
