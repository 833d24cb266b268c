"""Whom a fact is about."""

import re
from functools import cache

from dianji.memory.reading.spelling import tidy, unquoted

# The first spelling of each line is the key. English does not say whether a sister is older or
# younger, nor on which side a grandmother is, so those stay apart from the Chinese words.
_SPEAKERS = """
user, i, me, my, myself, {{user}}, 我, 用户, 我自己, 本人, 使用者, 用户本人
companion, you, your, yourself, assistant, ai, bot, {{char}}, 你, 您, 你自己, 助手, ai助手, 伙伴
"""
_KIN = """
mother, mum, mom, mummy, mommy, mam, 妈妈, 妈, 母亲, 老妈, 妈咪
father, dad, daddy, 爸爸, 爸, 父亲, 老爸, 爹
parents, 父母, 爸妈, 爸爸妈妈
husband, hubby, 老公, 丈夫
wife, 老婆, 妻子, 太太
boyfriend, bf, 男朋友, 男友
girlfriend, gf, 女朋友, 女友
partner, 对象, 伴侣
son, 儿子
daughter, 女儿, 闺女
sister, sis
brother, bro
older sister, elder sister, big sister, 姐姐, 姐
younger sister, little sister, 妹妹, 妹
older brother, elder brother, big brother, 哥哥, 哥
younger brother, little brother, 弟弟, 弟
grandmother, grandma, granny
grandfather, grandpa, grandad, granddad
奶奶, 祖母
爷爷, 祖父
外婆, 姥姥, 外祖母
外公, 姥爷, 外祖父
boss, 老板, 上司
best friend, 最好的朋友
cat, 猫, 猫咪
dog, 狗, 狗狗
"""
# Words that name another person each time.
_ANYONE = """
friend, a friend, 朋友, 一个朋友
colleague, a colleague, coworker, co-worker, 同事
classmate, a classmate, 同学
neighbour, neighbor, a neighbour, a neighbor, 邻居
roommate, flatmate, housemate, 室友, 舍友
cousin, a cousin
aunt, auntie
uncle
child, kid, 孩子, 小孩
pet, 宠物
"""


def subject_key(subject: str) -> str:
    """The same for every way to name someone: "user", "companion" or a folded name."""
    text = tidy(subject)
    text = " ".join(unquoted(text).replace("_", " ").split()).strip(" :.。,") or text
    text = text.removeprefix("the ")
    if speaker := _spellings(_SPEAKERS).get(text):
        return speaker
    if found := re.fullmatch(r"(?:your |(?:companion|assistant)'s |(?:你|companion)的)(.+)", text):
        return f"companion's {_relative(found[1]) or found[1]}"
    if text.startswith("你") and (relative := _relative(text[1:])):
        return f"companion's {relative}"
    if found := re.fullmatch(r"(?:my |our |user'?s |(?:我们?家?|用户|user)的)(.+)", text):
        # "My assistant" is a person.
        return f"my {found[1]}" if found[1] in _spellings(_SPEAKERS) else _named(found[1])
    if (found := re.fullmatch("(?:我们?家?|用户|user[ .])(.+)", text)) and _relative(found[1]):
        return _named(found[1])
    return _named(text)


def owned(wording: str) -> tuple[str, str] | None:
    """The relative and the rest of "mum's job" or 妈妈的工作."""
    for at in range(min(len(wording) - 1, 16), 0, -1):
        rest = re.fullmatch("(?:'s |的| |(?![\0-\u2e7f]))(.+)", wording[at:])
        if rest and (relative := _relative(wording[:at])):
            return relative, rest[1]
    return None


def is_one_being(key: str) -> bool:
    """False for "friend" and the like, whose facts may each be about someone else."""
    return key not in _spellings(_ANYONE)


def is_only_one(key: str) -> bool:
    """Whether nobody has two of this relative, as one may have two sisters or cats."""
    return key in ("mother", "father", "wife", "husband", "partner", "boyfriend", "girlfriend")


def relatives() -> list[str]:
    """Every word for someone close, longest first."""
    return sorted(_spellings(_KIN + _ANYONE), key=len, reverse=True)


def _named(text: str) -> str:
    return _relative(text) or text


def _relative(text: str) -> str | None:
    return _spellings(_KIN + _ANYONE).get(text)


@cache
def _spellings(table: str) -> dict[str, str]:
    rows = [line.split(", ") for line in table.splitlines() if line]
    return {spelling: row[0] for row in rows for spelling in row}
