"""Requests that the rules leave to the model, whose marker a wrong reminder would overrule."""

import re
from collections.abc import Sequence

from dianji.recall.dates.rules import Match
from dianji.reminders.reading.pieces import When

# We cannot keep these, and must not make something else of them.
_UNKEPT = (
    r"\b(?:every|each) (?:\S+ ){0,2}(?:hours?|hrs?|min(?:ute)?s?)\b|\bhourly|每.{0,5}(?:小时|分钟)"
    r"|每年.{0,2}[农阴]历|\b(?:utc|gmt|[ecmp][sd]t|cet|bst)\b|(?:北京|纽约|伦敦|东京|国内|美国)时间"
    r"|\b(?:every|each) .{0,30}\b(?:until|till|except|for (?:the next|\w+ (?:days|weeks)))\b"
    r"|\b(?:first|second|third|fourth|last) \w{3,6}day of (?:every|each)|每个?月的?(?:第|最后一个)"
    r"|早中?晚各?[\d一二两三四五六七八九十]|(?:[这本下]个?(?:周|星期|月)|(?:接下来|连续|这).{1,3}天)每"
)
# Right after a time, these show that only a part of it has been read.
_MORE_OF_A_TIME = (
    r"[ ,]*(?:(?:and|at|or|to(?= \d\d? (?:to|about)\b)|@) ?)?(?:\d|half\b)"
    r"| (?:(?!(?:to|about|that|this|it|my|one)\b|its )\w+ ){1,2}time\b| [ecmp]t\b"
    r"|[ ,]*(?:no wait|no,|i mean)"
)
_AN_HOUR_IN_OTHER_WORDS = (
    r"[ ,]*(?:(?:at|after|before|around|by|during|when|once|as soon as)\b"
    r"|[下上]班|下课|放学|睡觉?前|起床[后时]|[早午晚]?饭[前后]|到家)"
)


def cannot_be_kept(folded: str) -> bool:
    return re.search(_UNKEPT, folded) is not None


def is_half_read(cue: Match, when: When, own: When, rest: str, named: Sequence[When]) -> bool:
    """`own` is the first part of `when` after the cue, and `rest` what is left unread behind it."""
    if not when.has_time and re.match(_AN_HOUR_IN_OTHER_WORDS, rest):
        return True
    # "Remind me to call at 5 and to eat at 9" is two.
    passed_over = [each for each in named if each.clocks and cue.end() <= each.start < own.start]
    is_two = any(re.match(r",? and\b", cue.string[each.end :]) for each in passed_over)
    return bool(cue["english"] and (is_two or re.match(_MORE_OF_A_TIME, rest)))
