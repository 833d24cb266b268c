"""Telling that the user has gone to bed, and until when to let them sleep."""

import re
from datetime import UTC, datetime, time, timedelta

from dianji.recall.terms import fold

SLEEP = timedelta(hours=9)
EVENING, MORNING = time(17), time(8)
_READ_CHARACTERS = 300  # at each end

# Broad, since one taken in error only keeps the companions quiet for a while.
_ENGLISH = (
    r"(?<!a )(?<!very )(?<!really )\bgood ?ni+(ght+|te+)+\b(?!'s)|\bhave a good night\b(?!'s)"
    r"|\b(g'?ni(ght|te)|gn|nighty|night[ -]night|sweet dreams|bed ?time|sleep time|z{3,})\b"
    r"|(^|[,.!] ?|\b(ok|okay|alright|well|anyway|bye) )ni(ght+|te)"
    r"( (?!shift|owl|out|time)\w+)?\W*($|[,.!])"
    r"|(?<!n't )(?<!not )(?<!never )(?<!did you )\bsleep (well|tight)\b(?! last|\?)"
    r"|\b(off|going|go|heading|head|time) (to |for )?(bed|sleep)\b"
    r"|\b(gonna|gotta|(time|need|have|going|about) to|should|better|let me|i'll|i must)"
    r" (go |try (and|to) |get some |get to )?(sleep|crash|turn in)\b"
    r"|\b(turning in|falling asleep|need (my|some) sleep|hit(ting)? the (hay|sack))\b"
    r"|\bcall(ing)? it a night\b|\btak(e|ing) a nap\b"
    r"|\b(see (you|ya|u)|talk|chat)( to (you|u))? (tomorrow|in the morning)\b|^\W*[😴💤]\W*$"
)
_CHINESE = (
    r"晚安|好梦|\bwan ?an\b|(^|\W)安(安|啦|咯)?(\W|$)|睡觉去|[睡碎]觉觉|碎觉|明[天早]再?[见聊]"
    r"|([去先要该得]|准备)睡(觉|了|啦|咯|喽|\W|$)|([去先要该得]|准备)休息[了啦咯喽]|[眯睡]一?会"
    r"|(^|[我也了\W]|洗洗|关灯)(睡觉?去?[了啦咯喽]|(睡觉)+)[哈哦啊呀]?(\W|$|[明晚拜])"
)
_GOODNIGHT = re.compile(f"{_ENGLISH}|{_CHINESE}")


def is_said_in(text: str) -> bool:
    ends = {text[:_READ_CHARACTERS], text[-_READ_CHARACTERS:]}
    return any(_GOODNIGHT.search(fold(each).replace("’", "'")) for each in ends)


def wakes_at(said_at: datetime) -> datetime:
    """`said_at` is in the account's zone. Said by day, as after a night shift, it holds too."""
    rested = said_at.astimezone(UTC) + SLEEP
    if said_at.time() < EVENING:
        return rested
    return max(rested, datetime.combine(said_at.date() + timedelta(1), MORNING, said_at.tzinfo))
