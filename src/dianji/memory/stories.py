"""How memory came to be as it is: one thing's story, the log of changes, and the inbox."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from dianji.chat import messages
from dianji.chat.messages import Position
from dianji.chat.schemas import MessageView
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.schemas import Page
from dianji.core.words import Language
from dianji.memory import facts, lines, listing, presenting, relations, things
from dianji.memory.keeping import State
from dianji.memory.schemas import Paging
from dianji.memory.tables import changes
from dianji.memory.tables import things as rows
from dianji.memory.things import Thing
from dianji.memory.views import Candidate, ChangeView, Story
from dianji.memory.words import Kind

MOST_TOLD = 200
_PROPOSED: tuple[Kind, ...] = ("fact", "experience", "relation")


def story(db: Db, language: Language, companion: Companion, thing: Thing) -> Story:
    line = lines.of(db, companion, thing.content) if thing.kind == "fact" else []
    history = sorted((f for f in line if f.place), key=lambda f: (f.at, f.seq), reverse=True)
    told = [thing.seq, *(each.seq for each in line[-MOST_TOLD:] if each.chosen and not each.hidden)]
    said = messages.by_seq(db, things.sources_of(db, [thing.seq])[thing.seq], hidden_too=True)
    return Story(
        thing=presenting.view(db, language, thing),
        sources=[MessageView.model_validate(each) for each in messages.in_order(said.values())],
        history=presenting.views(db, language, history[:MOST_TOLD]),
        changes=_changes(db, language, MOST_TOLD, changes.c.thing_seq.in_(told)),
        relations=presenting.views(db, language, relations.of(db, [thing.seq])),
    )


def log(db: Db, language: Language, companion_id: int, paging: Paging) -> Page[ChangeView]:
    wanted = [changes.c.companion_id == companion_id, rows.c.chosen, ~rows.c.hidden]
    if paging.cursor:
        wanted.append(changes.c.id < Position.parse(paging.cursor).seq)
    found = _changes(db, language, paging.limit + 1, *wanted)
    items = found[: paging.limit]
    following = str(Position(items[-1].at, items[-1].id)) if len(found) > len(items) else None
    return Page(items=items, next=following)


def change(db: Db, language: Language, change_id: int) -> ChangeView:
    return _changes(db, language, 1, changes.c.id == change_id)[0]


def inbox(db: Db, language: Language, companion: Companion, paging: Paging) -> Page[Candidate]:
    waiting, following = listing.of_kinds(db, companion.id, _PROPOSED, paging, "inbox")
    against = facts.against(db, companion, [each for each in waiting if each.kind == "fact"])
    rivals = [fact for each in against.values() for fact in each]
    shown = presenting.by_version(db, language, [*waiting, *rivals])
    items = [
        Candidate(
            thing=shown[each.version],
            against=[shown[fact.version] for fact in against.get(each.seq, ())],
        )
        for each in waiting
        if each.version in shown
    ]
    return Page(items=items, next=following)


def _changes(
    db: Db, language: Language, limit: int, *wanted: ColumnElement[bool]
) -> Sequence[ChangeView]:
    query = select(changes).join(rows).where(*wanted).order_by(changes.c.id.desc()).limit(limit)
    found = [(row, State(*row.after).version) for row in db.execute(query)]
    current = things.by_seq(db, [row.thing_seq for row, _ in found])
    worded = things.wordings(db, [version for _, version in found])
    as_left = [
        current[row.thing_seq]._replace(version=number, **worded[number]._asdict())
        for row, number in found
        if number in worded
    ]
    shown = presenting.by_version(db, language, as_left)
    return [
        ChangeView(thing=shown[version], **row._asdict())
        for row, version in found
        if version in shown
    ]
