"""Writing experiences and diary entries. Writes need the account's lock."""

from datetime import datetime

from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.memory import keeping
from dianji.memory.claims import ExperienceClaim
from dianji.memory.keeping import Origin, Outcome
from dianji.memory.things import Content, Thing


def content_of(claim: ExperienceClaim) -> Content:
    return Content(
        text=claim.text,
        since=claim.valid_at,
        until=claim.invalid_at,
        certainty=claim.certainty if claim.valid_at else "unknown",
        importance=claim.importance or 3,
        cues=claim.cues,
    )


def write(db: Db, companion: Companion, claim: ExperienceClaim, origin: Origin) -> Outcome:
    content = content_of(claim)
    for known in keeping.alike(db, companion, "experience", content):
        if known.place and _may_be_then(known, content):
            if known.place == "memory" or origin.doubt:
                return Outcome("none", known)
            keeping.put(db, companion, known, keeping.State.of(known)._replace(status="replaced"))
    return Outcome("add", keeping.add(db, companion, "experience", content, origin))


def write_diary(db: Db, companion: Companion, text: str, at: datetime, origin: Origin) -> Thing:
    content = Content(text=text, since=at, certainty="exact")
    return keeping.add(db, companion, "diary", content, origin)


def _may_be_then(known: Thing, new: Content) -> bool:
    """The same words on another day are another experience."""
    old = known.content
    if old.since is None or new.since is None:
        return new.since is None
    earlier, later = (old, new.since) if old.since <= new.since else (new, old.since)
    return earlier.since == later or (earlier.until is not None and later < earlier.until)
