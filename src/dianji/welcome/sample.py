"""The sample companion: an invented past, replayed through the functions that write a real one."""

import secrets
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import count

from dianji.accounts.accounts import ERASED, Account
from dianji.chat import messages, removing
from dianji.chat.messages import Message, NewMessage
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.companions.schemas import NewCompanion
from dianji.core.database import Db
from dianji.erasure import leaving, trash
from dianji.memory import experiences, facts, highlights, keeping, relations
from dianji.memory.claims import Certainty, ExperienceClaim, FactClaim
from dianji.memory.keeping import Origin
from dianji.memory.reading import times
from dianji.memory.things import Content, Thing
from dianji.reflection import sittings
from dianji.welcome import script
from dianji.welcome.script import AnyNote, Diary, Experience, Fact, Highlight, Relation, Sitting

SLUG = "sample"


def add(db: Db, account: Account) -> tuple[Companion, bool]:
    """The account's sample, and whether it is new. Call under the account's lock."""
    own = companions.of_account(db, account.id, trashed_too=True)
    for each in own:
        if each.is_sample and each.trashed_at != ERASED:
            return leaving.restore_companion(db, each) if each.trashed_at else each, False
    slugs = (f"{SLUG}_{number}" if number > 1 else SLUG for number in count(1))
    slug = next(slug for slug in slugs if all(each.slug != slug for each in own))
    story = script.read(account.language)
    new = NewCompanion(slug=slug, **story.model_dump(exclude={"sittings"}))
    companion = companions.create(db, account.id, new, is_sample=True)
    replay = _Replay(db, companion, account.zone)
    for sitting in story.sittings:
        replay.play(sitting)
    return companion, True


class _Replay:
    def __init__(self, db: Db, companion: Companion, zone: tzinfo) -> None:
        self.db, self.companion, self.zone = db, companion, zone
        self.named: dict[str, Thing] = {}

    def play(self, sitting: Sitting) -> None:
        db, now = self.db, self.db.now
        new = list(self._prepared(sitting))
        # As an import: these were never answered by a reply, and must not come to await one.
        seqs = messages.insert_all(db, self.companion, new, {"batch": SLUG})
        sittings.mark(db, self.companion.id, seqs)  # nobody should pay to reflect on them
        stored = (
            Message(s, m.id, m.role, m.at, None, m.text) for s, m in zip(seqs, new, strict=True)
        )
        said: list[Message] = []
        for line in sitting.lines:
            if not isinstance(line, str):
                db.now = said[-1].at  # so that the log of changes has the story's dates
                self.named[line.id] = self._remember(line, said)
                db.now = now
            elif line.startswith("x"):
                removing.set_trashed(db, self.companion, [next(stored).seq], trashed=True)
                trash.empty_later(db, self.companion.account_id)
            else:
                said.append(next(stored))

    def _prepared(self, sitting: Sitting) -> Iterator[NewMessage]:
        day = self.db.now.astimezone(self.zone).date() - timedelta(sitting.days_ago)
        at = datetime.combine(day, sitting.at, self.zone).astimezone(UTC)
        for line in sitting.lines:
            if isinstance(line, str):
                is_users, text = not line.startswith("<"), line[2:]
                at += timedelta(seconds=30 + len(text.encode()) if is_users else 6)
                id = secrets.token_hex(10)
                yield messages.prepare(
                    self.companion, id, "user" if is_users else "companion", at, text
                )

    def _remember(self, note: AnyNote, said: Sequence[Message]) -> Thing:
        db, companion = self.db, self.companion
        origin = _origin(note, said)
        match note:
            case Fact():
                claim = FactClaim(
                    *note.fact,
                    valid_at=None if note.day is None else self._period(note.day, "day")[0],
                    importance=note.importance,
                    cues=note.cues,
                )
                fact = facts.write(db, companion, claim, origin).thing
                if note.pinned:
                    keeping.mark(db, fact, pinned=True)
                return fact
            case Experience():
                since, until = self._period(note.day or 0, note.certainty)
                happened = ExperienceClaim(
                    note.experience,
                    note.certainty,
                    valid_at=since,
                    invalid_at=until,
                    importance=note.importance,
                    cues=note.cues,
                )
                return experiences.write(db, companion, happened, origin).thing
            case Highlight():
                kept = next(each for each in reversed(said) if each.role != note.by)
                return highlights.write(db, companion, kept, note.highlight, origin).thing
            case Relation():
                start, type, end = note.relation
                content = Content(attribute=type, text=note.reason, confidence=note.confidence)
                ends = self.named[start], self.named[end]
                return relations.write(db, companion, ends, content, origin).thing
            case Diary():
                return experiences.write_diary(db, companion, note.diary, db.now, origin)

    def _period(self, days: int, certainty: Certainty) -> tuple[datetime | None, datetime | None]:
        if certainty in ("exact", "unknown"):
            return self.db.now if certainty == "exact" else None, None
        day = self.db.now.astimezone(self.zone).date() + timedelta(days)
        next_month = (day.replace(day=1) + timedelta(31)).replace(day=1)
        first, last = {
            "day": (day, day),
            "week": (day - timedelta(3), day + timedelta(3)),
            "month": (day.replace(day=1), next_month - timedelta(1)),
            "year": (date(day.year, 1, 1), date(day.year, 12, 31)),
        }[certainty]
        start, end, _ = times.of_days(first, last, self.zone)
        return start.astimezone(UTC), end.astimezone(UTC)


def _origin(note: AnyNote, said: Sequence[Message]) -> Origin:
    """The sources are those that a marker, a tap in the chat or a reflection would have given."""
    answered: list[Message] = []
    for each in reversed(said):
        if each.role == "user":
            answered.append(each)
        elif answered:
            break
    bubble = said[-1].seq if note.by == "companion" else None
    if isinstance(note, Diary | Relation):
        sources = [each.seq for each in said]
    else:
        sources = [] if isinstance(note, Highlight) else [each.seq for each in answered]
    sources += [bubble] if bubble else []
    return Origin(note.by, answered[0].at, sources, bubble=bubble, doubt=note.doubt)
