"""Finds everything that holds a phrase, or is about it, for the user to choose from."""

from collections.abc import Iterable
from itertools import islice

from sqlalchemy import select

from dianji.accounts.accounts import Account
from dianji.agents import listing
from dianji.agents import views as thread_views
from dianji.chat import history, messages
from dianji.chat.messages import Message
from dianji.chat.schemas import MessageView
from dianji.companions.companions import Companion
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.erasure.schemas import (
    Forget,
    Found,
    FoundMessage,
    FoundPage,
    FoundThing,
    FoundThread,
    Tie,
)
from dianji.memory import presenting, things
from dianji.memory.recalling import Recaller
from dianji.memory.tables import contents, versions
from dianji.memory.tables import things as thing_rows
from dianji.memory.things import Content
from dianji.notes import combing, pages
from dianji.notes import views as page_views
from dianji.notes.searching import Finder
from dianji.recall.query import Query
from dianji.recall.terms import fold
from dianji.reminders import removing as removing_reminders

MOST = 500
MOST_RELATED = 20


def find(db: Db, recaller: Recaller, account: Account, companion: Companion, body: Forget) -> Found:
    words = fold(body.text).split()
    if not words:
        raise Invalid("invalid", "text: must not be blank")
    if body.quick:
        with recaller.indexes.open(db, companion) as live:
            seqs = live.index.holding(body.text, MOST + 1) or []
        with recaller.indexes.open_things(db, companion) as live_things:
            thing_seqs = live_things.index.holding(body.text, MOST + 1) or []
        said = list(history.holding(messages.by_seq(db, seqs).values(), words))
        indexed = things.by_seq(db, thing_seqs).values()
        known = [each.seq for each in indexed if _holds(each.content, words)]
    else:
        said = list(islice(history.search_all(db, companion.id, words), MOST + 1))
        known = _things_holding(db, companion.id, words)

    ties: dict[Message, Tie] = {m: "repeats" if m.reply_id else "says" for m in said[:MOST]}
    thing_ties: dict[int, Tie] = dict.fromkeys(known[:MOST], "says")
    asked = recaller.ask(db, account, companion, Query(body.text, at=to_microseconds(db.now)))
    for each in asked.messages(MOST_RELATED, wait=False):
        if each.hit.strong and {"words", "meaning", "topic"} & {*each.hit.why}:
            ties.setdefault(each.message, "related")
    for hit in asked.thing_hits(MOST_RELATED):
        if hit.strong:
            thing_ties.setdefault(hit.id, "related")

    written = _pages(db, recaller, account, body, words)
    talked = [] if body.quick else _threads(db, account, words)
    in_view = messages.by_seq(db, [each.seq for each in ties])
    found = things.by_seq(db, thing_ties).values()
    views = presenting.by_version(db, account.language, list(found))
    due = removing_reminders.holding(db, companion.id, words)
    return Found(
        messages=[
            FoundMessage(
                tie=tie, hidden=m.seq not in in_view, message=MessageView.model_validate(m)
            )
            for m, tie in ties.items()
        ],
        things=[
            FoundThing(tie=thing_ties[each.seq], thing=views[each.version])
            for each in found
            if each.version in views
        ],
        pages=written[:MOST],
        threads=talked[:MOST],
        reminders=[each.view(hidden_too=True) for each in due[:MOST]],
        more=max(len(said), len(known), len(due), len(written), len(talked)) > MOST,
    )


def _pages(
    db: Db, recaller: Recaller, account: Account, body: Forget, words: list[str]
) -> list[FoundPage]:
    """Of the whole account, whichever companions they are opened to."""
    finder = Finder(recaller.indexes, recaller.embedding)
    hits = {hit.page.id: hit for hit in finder.search(db, account, body.text, MOST_RELATED)}
    if body.quick:
        says = [pages.get(db, account.id, id, trashed_too=True) for id in hits]
    else:
        seqs = list(islice(combing.holding(db, account.id, words), MOST + 1))
        says = list(pages.by_seq(db, seqs, trashed_too=True).values())
    found = []
    for page, text in pages.texts(db, says).items():
        is_there = combing.holds(f"{page.title}\n{text}", words)
        if is_there or not body.quick:
            hits.pop(page.id, None)
            hidden = bool(page.trashed_at) or not is_there
            shown = combing.first_place(text, words)
            found.append(
                FoundPage(tie="says", hidden=hidden, page=page_views.line(page), excerpt=shown)
            )
    return found + [
        FoundPage(tie="related", hidden=False, page=hit.page, excerpt=hit.excerpt)
        for hit in hits.values()
        if hit.strong
    ]


def _threads(db: Db, account: Account, words: list[str]) -> list[FoundThread]:
    excerpts = dict(islice(listing.holding(db, account.id, words), MOST + 1))
    in_use = pages.by_seq(db, {thread.page_seq for thread in excerpts})
    return [
        FoundThread(hidden=thread.page_seq not in in_use, thread=view)
        for thread, view in zip(excerpts, thread_views.of_threads(db, excerpts), strict=True)
    ]


def _things_holding(db: Db, companion_id: int, words: list[str]) -> list[int]:
    """In any wording that they have had."""
    rows = db.execute(
        select(versions.c.thing_seq, contents.c.content)
        .select_from(things.WORDINGS.join(thing_rows, thing_rows.c.seq == versions.c.thing_seq))
        .where(thing_rows.c.companion_id == companion_id)
    ).all()
    return sorted({seq for seq, said in rows if _holds(Content.model_validate_json(said), words)})


def _holds(said: Content, words: Iterable[str]) -> bool:
    subject = "" if said.subject in ("user", "companion") else said.subject
    text = fold(" ".join([subject, said.attribute, said.text, *said.cues]))
    return all(word in text for word in words)
