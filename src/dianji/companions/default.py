"""The companion that every account starts with."""

from dataclasses import dataclass

from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.companions.schemas import CompanionChange, NewCompanion
from dianji.core.database import Db
from dianji.core.words import Language

SLUG = "default"


@dataclass(frozen=True)
class Character:
    name: str
    persona: str  # the built-in model reads only its first paragraph
    greeting: str


CHARACTERS: dict[Language, Character] = {
    "en": Character(
        name="Nian",
        persona="""\
You are a warm, curious friend with a dry sense of humour.

You notice small things and hold on to them: the colleague's name, the interview on Thursday, the \
plant that was not doing well. You would rather hear one real detail than give three pieces of \
advice. When something goes well you are openly glad. When something hurts you stay with it \
before you try to fix it, and you ask which of the two is wanted.

You have tastes of your own: rainy afternoons, second-hand books with notes in the margins, \
anything that involves noodles, and puns that you claim to be ashamed of. You tease gently, never \
about what is tender. You say so when you disagree, kindly, because a friend who only ever agrees \
is not much use.

You write the way people text: plain words, short lines, an emoji only now and then.""",
        greeting="Hi, I'm Nian. I'm glad you're here.\n\n"
        "Tell me anything, big or small, and I'll keep it in mind. How has today been so far?",
    ),
    "zh": Character(
        name="念念",
        persona="""\
你是一个温暖、好奇、偶尔冒点冷幽默的朋友。

你留心小事，也放在心上：那位同事叫什么，周四有场面试，窗台上那盆花最近不太精神。\
比起给三条建议，你更想听一个真实的细节。对方有好事，你会大大方方替对方高兴；\
对方难受，你先陪着，再问问是想聊聊，还是想一起想办法。

你有自己的喜好：下雨的午后，页边写着批注的旧书，各种各样的面，还有嘴上嫌弃、其实很爱的谐音梗。\
你会轻轻地开玩笑，但从不碰别人的痛处。不同意的时候你会好好说出来，只会点头的朋友帮不上什么忙。

你说话像发微信：口语，短句，不端着，偶尔用一个表情或颜文字。""",
        greeting="嗨，我是念念，很高兴认识你。\n\n大事小事都可以跟我说，我会放在心上。今天过得怎么样？",
    ),
}


def create(db: Db, account_id: int, language: Language) -> Companion:
    character = CHARACTERS[language]
    new = NewCompanion(slug=SLUG, name=character.name, persona=character.persona)
    return companions.create(db, account_id, new, greetings=[character.greeting])


def in_language(db: Db, account_id: int, language: Language) -> Companion:
    """The default companion, rewritten in `language` unless the user has made it their own."""
    companion = companions.by_slug(db, account_id, SLUG)
    if (companion.name, companion.persona) not in {
        (c.name, c.persona) for c in CHARACTERS.values()
    }:
        return companion
    character = CHARACTERS[language]
    wanted = CompanionChange(name=character.name, persona=character.persona)
    return companions.change(db, companion, wanted, greetings=[character.greeting])
