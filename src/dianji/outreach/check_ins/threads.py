"""Open threads: what the user said lately that a friend would come back to."""

import re
from collections.abc import Sequence

from dianji.chat import goodnight
from dianji.chat.messages import Message
from dianji.core.words import SITTING_GAP
from dianji.memory.reading import sentences
from dianji.outreach.check_ins.pacing import DAY, Chance
from dianji.recall.terms import shadow
from dianji.replies.occasions import Occasion

OPEN_FOR = 14 * DAY
MOST = 3
_LEAST_BYTES = 15
_READ_CHARACTERS = 1000

_OPEN = re.compile(
    r"\b(wait(ing)? (for|to hear|on)|haven'?t (heard|decided)|not sure|can'?t (decide|sleep)"
    r"|worr(y|ied)|nervous|anxious|stress(ed|ful)|upset|sad|sick|ill|fever|flu|hurts?|pain"
    r"|hospital|doctor|vet|argu(ed|ment)|f(ou|i)ght|broke up|deadline|appl(y|ied)|results?"
    r"|thinking (of|about)|going to|gonna|about to|off to|heading|on my way|trying to|hope|later)\b"
    r"|等.{0,6}(结果|消息|通知|回复)|还没|不知道[该要怎]|纠结|犹豫|担心|紧张|焦虑|压力|难过|难受|失眠"
    r"|生病|感冒|发烧|不舒服|疼|医院|吵架|吵了|分手|加班|投了|打算|准备|正在|要去|去上[班课]|出门|待会|回头"
)
_ERRAND = re.compile(r"\b(remind me|remember)\b|提醒我|记住")


def chances(typed: Sequence[Message]) -> list[Chance]:
    """`typed` are the user's latest messages, newest first. The likeliest come first."""
    telling = [each for each in typed if _tells(each.typed[:_READ_CHARACTERS])]
    found = [each for each in telling if _OPEN.search(shadow(each.typed[:_READ_CHARACTERS]))]
    last_talk = [each for each in telling if telling[0].at - each.at <= SITTING_GAP]
    if last_talk and not {*found} & {*last_talk}:
        # Words cannot tell, and the model may.
        found.insert(0, max(last_talk, key=lambda each: len(each.typed.encode())))
    return [
        Chance(
            f"thread:{m.seq}", m.at, m.at + OPEN_FOR, Occasion("thread", m.told, m.at, message=m)
        )
        for m in found[:MOST]
    ]


def _tells(text: str) -> bool:
    return (
        len(text.encode()) >= _LEAST_BYTES
        and not goodnight.is_said_in(text)
        and not _ERRAND.search(shadow(text))
        and not all(map(sentences.tells_nothing, sentences.split(text)))
    )
