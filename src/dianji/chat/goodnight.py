"""Telling that the user has gone to bed, and until when to let them sleep."""

import re
from datetime import UTC, datetime, time, timedelta

from dianji.recall.terms import fold

SLEEP = timedelta(hours=9)
EVENING, MORNING = time(17), time(8)
_READ_CHARACTERS = 300  # at each end

_GOODNIGHT = re.compile(
    r"(?<!a )(?<!very )(?<!really )\bgood ?ni(ght|te)+\b(?!'s)|\b(g'?night|gn|nighty|nite nite)\b"
    r"|\bnight[ -]night\b|^\W*night\W*$|\bsweet dreams\b|\bsleep (well|tight)\b(?! last)"
    r"|\b(off|going|gonna go|gotta go|heading|time to go|need to go) to (bed|sleep)\b"
    r"|\b(gonna|gotta|time to|need to) sleep\b|\b(time for bed|bedtime|turning in)\b"
    r"|晚安|好梦|^安安?\W*$|[去先要该]睡(觉|了|啦|咯|喽)|(^|[我\W])睡觉?去?[了啦咯喽]\W*($|[明晚拜])"
    r"|睡觉去|\bwan ?an\b"
)


def is_said_in(text: str) -> bool:
    ends = {text[:_READ_CHARACTERS], text[-_READ_CHARACTERS:]}
    return any(_GOODNIGHT.search(fold(each).replace("’", "'")) for each in ends)


def wakes_at(said_at: datetime) -> datetime:
    """`said_at` is in the account's zone. Said by day, as after a night shift, it holds too."""
    rested = said_at.astimezone(UTC) + SLEEP
    if said_at.time() < EVENING:
        return rested
    return max(rested, datetime.combine(said_at.date() + timedelta(1), MORNING, said_at.tzinfo))
