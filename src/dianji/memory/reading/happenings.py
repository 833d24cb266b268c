"""A plain sentence about something that happened on a date."""

import re
from datetime import datetime

from dianji.memory.claims import ExperienceClaim
from dianji.memory.reading import times
from dianji.recall.dates import spans
from dianji.recall.terms import shadow

_PAST_TENSE = r"""(?x)(?:i|we)[ ](?:(?:finally|just|first|also)[ ])?
    (?:(?!need|feed|used|(?:loved|hated|liked|enjoyed|missed)$)[a-z]{2,}ed
    |went|got|met|had|saw|won|lost|ran|took|bought|sold|left|quit|broke|began|gave|made|flew|ate
    |wrote|found|fell)\b"""
# Words that negate, hedge, report or plan, or that begin another clause.
_ENGLISH_DOUBT = r"""(?x)\b(?:not|no|never|\w+n't|if|unless|when|while|because|but|and|or|that|who
    |which|would|could|should|might|will|maybe|almost|nearly|said|told|heard|dreamed|dreamt|imagined
    |wished|hoped|wanted|planned|pretended|supposed|expected|promised|decided|agreed|claimed|lied
    |joked|booked|(?:re)?scheduled|postponed|cancell?ed|due|moved[ ]the|had[ ]to|is|are|was|were
    |(?<!^)(?:i|we|he|she|they))\b"""
_CHINESE_DOUBT = """(?x)[不没别吗呢吧要想会能该说梦但或就]|[订约]了
    |如果|假如|因为|所以|可能|好像|差点|打算|准备|计划|以为|本来|取消"""
_HARMLESS = "演唱会|音乐会|约会|开会|聚会|年会|会议|个会$|小说"


def read(sentence: str, said_at: datetime) -> ExperienceClaim | None:
    """The date leaves the text, since "yesterday" would soon be wrong."""
    folded, today = shadow(sentence), said_at.date()
    found = spans(folded, today, looking_back=True)
    if len(found) != 1 or found[0].first > today:
        return None
    first, last, start, end = found[0]
    before, after = sentence[:start], sentence[end:]
    text = _english(before, after) if folded[0].isascii() and folded[-1].isascii() else None
    if not (text := text or _chinese(before, after)):
        return None
    period = times.of_days(first, last, said_at.tzinfo)
    return ExperienceClaim(text, period.certainty, valid_at=period.start, invalid_at=period.end)


def is_plain_english(folded: str) -> bool:
    """Whether a clause, with its date taken out, is whole and free of doubt."""
    dangling = re.search(
        r"\b(?:for|to|until|till|since|by|from|of|about|before|after|the|a|at)$", folded
    )
    plain = re.fullmatch(r"[\w' -]+", folded) and not re.search(_ENGLISH_DOUBT, folded)
    return bool(plain) and not dangling


def is_plain_chinese(folded: str) -> bool:
    return not re.search(_CHINESE_DOUBT, re.sub(_HARMLESS, "", folded))


def _english(before: str, after: str) -> str | None:
    before = re.sub(r"(?i)(?:^| )(?:on|in) (?:the )?$", "", before).strip(" ,")
    after = after.strip(" ,")
    if before and after:
        return None  # in the middle, a date may belong to a noun: "yesterday's paper"
    text = before or after
    folded = shadow(text)
    return text if is_plain_english(folded) and re.match(_PAST_TENSE, folded) else None


def _chinese(before: str, after: str) -> str | None:
    text = before.removesuffix("在") + after.lstrip(" ,，")
    folded = shadow(text)
    if not re.fullmatch("(?:我们?在?)?", shadow(before)) or not re.fullmatch(r"我\w+", folded):
        return None
    # After a date, these make it a bound or an adjective: 去年开始, 昨天的票.
    if re.match("的|[以之]?[前后]|起|开始|以来|到现在", shadow(after)):
        return None
    return text if "了" in folded and is_plain_chinese(folded) else None
