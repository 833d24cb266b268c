"""Builds a prompt within its budget: what never changes first, and what always does last."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from dianji.accounts.accounts import Account
from dianji.chat.messages import Message, Position
from dianji.companions.companions import Companion
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.core.words import SITTING_GAP, Language
from dianji.memory.recalling import Recalled, Recaller, user_name
from dianji.providers.chat_models import Chosen
from dianji.providers.choice import Remote
from dianji.providers.prompts import Prompt, Turn
from dianji.recall.excerpt import excerpt
from dianji.recall.query import Query
from dianji.replies import budget, window
from dianji.replies.brief_wording import Brief
from dianji.replies.budget import tokens
from dianji.replies.notices import notice
from dianji.replies.wording import CUT, Cast, Full, Quote, Wording

LEAST_ROOM = 100
RECALL_TOKENS = 800
QUOTE_BYTES = 480
QUERY_TOKENS = 500
CONTEXT_MESSAGES = 4


@dataclass(frozen=True)
class Scene:
    account: Account
    companion: Companion
    awaiting: list[Message]


@dataclass(frozen=True)
class Shape:
    """How much a prompt may hold."""

    wording: Wording
    language: Language
    budget: int
    recent_messages: int
    hits: int
    hits_with_neighbours: int
    # The tokens that the model counts for each that we estimate.
    ratio: float = 1
    waits_for_second_stage: bool = False
    # The built-in model overlooks even what was just said, unless it is recalled.
    recalls_recent: bool = False


@dataclass(frozen=True)
class Built:
    prompt: Prompt
    window_moved_to: Position | None
    held: dict[str, list[int]]
    shortened: bool

    @property
    def tokens(self) -> int:
        return tokens(self.prompt.system) + sum(tokens(turn.text) for turn in self.prompt.turns)


def shape_for(chosen: Chosen, language: Language) -> Shape:
    if isinstance(chosen.model, Remote):
        most, ratio = chosen.model.budget, chosen.traits.token_ratio
        return Shape(Full(language), language, most, 200, 8, hits_with_neighbours=3, ratio=ratio)
    language = chosen.model.language or language
    return Shape(
        Brief(language), language, 800, 6, hits=2, hits_with_neighbours=0, recalls_recent=True
    )


def build(db: Db, recaller: Recaller, scene: Scene, shape: Shape) -> Built:
    account, companion, wording = scene.account, scene.companion, shape.wording
    now = db.now.astimezone(account.zone)
    cast = Cast(companion.name, companion.persona, user_name(account, companion), now)
    fixed = tokens(wording.system(cast)) + wording.frame_tokens
    if shape.budget - fixed < LEAST_ROOM:
        too_long = notice("no_room", account.language)
        raise Invalid(too_long.code, too_long.detail)
    # The ratio never stops a call, since only a call can correct it.
    room = max(int(shape.budget / shape.ratio) - fixed, LEAST_ROOM)
    # Recall's share is set aside whether used or not, so that it never moves the window.
    recall_room = min(RECALL_TOKENS, room // 3)
    room -= recall_room

    whole = [each.text for each in scene.awaiting]
    said = budget.share(whole, room, CUT[shape.language])

    def written(before: Message | None, message: Message) -> str:
        new_sitting = before is None or message.at - before.at > SITTING_GAP
        stamped = new_sitting and message.role == "user"
        return wording.stamp(cast, message.at) + message.text if stamped else message.text

    recent = window.read(
        db,
        companion.id,
        before=scene.awaiting,
        room=room - sum(map(tokens, filter(None, said))),
        most_messages=shape.recent_messages,
        longest=shape.budget // 4,
        cost=lambda before, message: tokens(written(before, message)),
    )
    in_view = [each.seq for each in (*recent.messages, *scene.awaiting)]
    query = Query(
        budget.shorten("\n".join(whole), QUERY_TOKENS, "\n"),
        context="\n".join(each.text[:500] for each in recent.messages[-CONTEXT_MESSAGES:]),
        at=to_microseconds(db.now),
        exclude=frozenset(in_view[len(recent.messages) :] if shape.recalls_recent else in_view),
    )
    quotes = _quotes(_recall(db, recaller, scene, shape, query), query, cast, wording, recall_room)

    last_at = recent.messages[-1].at if recent.messages else None
    ending = wording.ending(cast, last_at, quotes, "\n\n".join(filter(None, said)))
    earlier = [
        Turn("user" if message.role == "user" else "assistant", written(before, message))
        for before, message in zip([None, *recent.messages], recent.messages, strict=False)
        if not message.text.isspace()
    ]
    return Built(
        Prompt(ending.system, _alternating([*earlier, *ending.turns], wording.opening)),
        recent.moved_to,
        held={"recent": in_view, "recalled": [each.seq for each in quotes]},
        shortened=said != whole,
    )


def _recall(db: Db, recaller: Recaller, scene: Scene, shape: Shape, query: Query) -> list[Message]:
    """The strong hits, best first, and then their neighbours."""
    found: Sequence[Recalled] = ()
    if shape.hits:
        found = recaller.recall(
            db,
            scene.account,
            scene.companion,
            query,
            limit=shape.hits,
            wait=shape.waits_for_second_stage,
        )
    strong = [each for each in found if each.hit.strong]
    wanted = [each.message for each in strong] + [
        n for each in strong[: shape.hits_with_neighbours] for n in each.neighbours
    ]
    # An archive's wrong dates must not come back as things that were said tomorrow.
    past = (each for each in dict.fromkeys(wanted) if each.at - db.now < timedelta(days=1))
    return [each for each in past if each.seq not in query.exclude]


def _quotes(
    wanted: Iterable[Message], query: Query, cast: Cast, wording: Wording, room: int
) -> list[Quote]:
    """As many as fit."""
    quotes = []
    for each in wanted:
        quote = Quote(each.at, each.seq, each.role, excerpt(each.text, query.text, QUOTE_BYTES))
        cost = tokens(wording.quote(cast, quote))
        if cost <= room and quote.text.strip():
            quotes.append(quote)
            room -= cost
    return quotes


def _alternating(turns: list[Turn], opening: str | None) -> tuple[Turn, ...]:
    runs = groupby(turns, key=lambda turn: turn.role)
    merged = tuple(Turn(role, "\n\n".join(turn.text for turn in run)) for role, run in runs)
    if merged[0].role == "user":
        return merged
    return (Turn("user", opening), *merged) if opening else merged[1:]
