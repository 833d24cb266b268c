"""What must be said beside a remembered thing, so that it is not taken for a plain truth."""

from datetime import datetime, tzinfo

from dianji.core.words import Language
from dianji.memory.things import Thing

_MARKS: dict[str, dict[Language, str]] = {
    "past": {"en": "no longer true since {end}", "zh": "自 {end} 起已不再成立"},
    "future": {"en": "planned, from {start}", "zh": "计划中，{start} 起"},
    "ending": {"en": "until {end}", "zh": "到 {end} 为止"},
    "candidate": {"en": "unconfirmed", "zh": "未经确认"},
}


def of(thing: Thing, now: datetime, zone: tzinfo, language: Language) -> str:
    names = ["candidate"] if thing.status == "candidate" else []
    if thing.kind == "fact" and (tense := thing.tense(now)) != "present":
        names.append(tense)
    elif thing.kind == "fact" and thing.invalid_at:
        names.append("ending")
    start, end = (at and at.astimezone(zone).date() for at in (thing.valid_at, thing.invalid_at))
    return "".join(f" [{_MARKS[name][language].format(start=start, end=end)}]" for name in names)
