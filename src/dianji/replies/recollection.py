"""Chooses what a prompt is reminded of: remembered things first, then pages, then messages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from dianji.chat.messages import Message
from dianji.core.tokens import tokens
from dianji.memory import indexing
from dianji.memory.core_memory import Core
from dianji.memory.recalling import Asked
from dianji.memory.things import Thing
from dianji.recall.excerpt import excerpt
from dianji.recall.query import Query
from dianji.replies.shapes import Shape
from dianji.replies.wording import Cast, Known, Quote, Written

T = TypeVar("T")

QUOTE_TOKENS = 800
THING_TOKENS = 400
QUOTE_BYTES = 480
PASSAGES_OF_A_PAGE = 2


@dataclass(frozen=True)
class Recollection:
    known: list[Known]
    quotes: list[Quote]  # best first
    written: list[Written]


def as_known(fact: Thing) -> Known:
    return Known(fact, indexing.plain(fact, {}), None)


def gather(
    asked: Asked, query: Query, core: Core, cast: Cast, shape: Shape, room: int
) -> Recollection:
    """As much as fits in `room` tokens."""
    if not shape.hits:
        return Recollection([], [], [])
    wording = shape.wording
    found = asked.things(shape.hits, [each.seq for each in (*core.facts, *core.newer)])
    wanted = [as_known(each) for each in core.newer] + [
        Known(each.thing, excerpt(each.text, query.text, QUOTE_BYTES), each.message)
        for each in found
        if each.hit.strong and not (each.message and each.message.seq in query.exclude)
    ]
    known, used = _fit(wanted, lambda each: wording.known(cast, each), min(THING_TOKENS, room // 2))
    passages = (
        Written(each.page, excerpt(each.text.strip(), query.text, QUOTE_BYTES))
        for each in asked.pages(shape.hits, PASSAGES_OF_A_PAGE)
        if each.hit.strong
    )
    left = min(QUOTE_TOKENS, room - used)  # of which pages may take half
    written, spent = _fit(passages, lambda each: wording.written(cast, each), left // 2)
    kept = {each.message.seq for each in known if each.message}
    quotes = (
        Quote(each.at, each.seq, each.role, excerpt(each.told, query.text, QUOTE_BYTES))
        for each in _messages(asked, shape, cast.now)
        if each.seq not in query.exclude and each.seq not in kept and each.text.strip()
    )
    fitting, _ = _fit(quotes, lambda each: wording.quote(cast, each), left - spent)
    return Recollection(known, fitting, written)


def _messages(asked: Asked, shape: Shape, now: datetime) -> Sequence[Message]:
    """The strong hits, best first, and then their neighbours."""
    found = asked.messages(shape.hits, wait=shape.waits_for_second_stage)
    strong = [each for each in found if each.hit.strong]
    wanted = [each.message for each in strong] + [
        n for each in strong[: shape.hits_with_neighbours] for n in each.neighbours
    ]
    # An archive's wrong dates must not come back as things that were said tomorrow.
    return [each for each in dict.fromkeys(wanted) if each.at - now < timedelta(days=1)]


def _fit(wanted: Iterable[T], written: Callable[[T], str], room: int) -> tuple[list[T], int]:
    fitting, used = [], 0
    for each in wanted:
        if used + (cost := tokens(written(each))) <= room:
            fitting.append(each)
            used += cost
    return fitting, used
