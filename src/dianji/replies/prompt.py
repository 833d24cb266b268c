"""Builds a prompt within its budget: what never changes first, and what always does last."""

from dataclasses import dataclass, replace
from itertools import groupby

from dianji.accounts.accounts import Account
from dianji.chat.messages import Message, Position
from dianji.companions.companions import Companion
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.core.words import SITTING_GAP
from dianji.memory import core_memory
from dianji.memory.core_memory import Core
from dianji.memory.recalling import Recaller, user_name
from dianji.memory.things import Thing
from dianji.memory.tracing import Seen
from dianji.providers.prompts import Prompt, Turn
from dianji.recall.query import Query
from dianji.replies import budget, marking, recollection, window
from dianji.replies.budget import tokens
from dianji.replies.held import Held
from dianji.replies.notices import notice
from dianji.replies.recollection import QUOTE_TOKENS, THING_TOKENS
from dianji.replies.shapes import Shape
from dianji.replies.window import Window
from dianji.replies.wording import CUT, Cast

LEAST_ROOM = 100
QUERY_TOKENS = 500
CONTEXT_MESSAGES = 4


@dataclass(frozen=True)
class Scene:
    account: Account
    companion: Companion
    awaiting: list[Message]


@dataclass(frozen=True)
class Built:
    prompt: Prompt
    window_moved_to: Position | None
    core: Core
    held: Held
    seen: Seen
    shortened: bool

    @property
    def tokens(self) -> int:
        return _tokens(self.prompt)


def build(db: Db, recaller: Recaller, scene: Scene, shape: Shape) -> Built:
    account, companion, wording = scene.account, scene.companion, shape.wording
    now = db.now.astimezone(account.zone)
    cast = Cast(companion.name, companion.persona, user_name(account, companion), now)
    instructions = wording.system(cast)
    fixed = tokens(instructions) + wording.frame_tokens
    if shape.budget - fixed < LEAST_ROOM:
        too_long = notice("no_room", account.language)
        raise Invalid(too_long.code, too_long.detail)
    # The ratio never stops a call, since only a call can correct it.
    room = max(int(shape.budget / shape.ratio) - fixed, LEAST_ROOM)
    # These shares are set aside whether used or not, so that they never move the window.
    core_room = min(core_memory.CAP, room // 5) if shape.has_core else 0
    recall_room = min(QUOTE_TOKENS + THING_TOKENS, room // 3)
    room -= core_room + recall_room

    whole = [each.text for each in scene.awaiting]
    said = list(filter(None, budget.share(whole, room, CUT[shape.language])))
    recent, earlier, marked = _recent(db, scene, shape, cast, room - sum(map(tokens, said)))
    core = Core([], [], is_rewritten=False)
    if core_room and shape.hits:
        core = core_memory.for_prompt(db, companion.id, core_room, may_change=bool(recent.moved_to))
        cast = replace(cast, core=tuple(map(recollection.as_known, core.facts)))

    in_view = [each.seq for each in (*recent.messages, *scene.awaiting)]
    query = Query(
        budget.shorten("\n".join(whole), QUERY_TOKENS, "\n"),
        context="\n".join(each.text[:500] for each in recent.messages[-CONTEXT_MESSAGES:]),
        at=to_microseconds(db.now),
        exclude=frozenset(in_view[len(recent.messages) :] if shape.recalls_recent else in_view),
    )
    asked = recaller.ask(db, account, companion, query)
    found = recollection.gather(asked, query, core, cast, shape, recall_room)

    last_at = recent.messages[-1].at if recent.messages else None
    ending = wording.ending(cast, last_at, found.quotes, "\n\n".join(said), found.known)
    prompt = Prompt(ending.system, _alternating([*earlier, *ending.turns], wording.opening))
    known = [each.thing for each in found.known]
    quoted = [Message(q.seq, "", q.role, q.at, None, q.text) for q in sorted(found.quotes)]
    quoted += [each.message for each in found.known if each.message]
    held = Held(
        recent=in_view,
        recalled=[each.seq for each in quoted],
        core=[each.seq for each in core.facts],
        things=[each.seq for each in known],
        marked=[each.seq for each in marked],
        tokens=_tokens(prompt),
    )
    things = [*core.facts, *known, *marked]
    seen = Seen(scene.awaiting, recent.messages, quoted, things, instructions)
    return Built(prompt, recent.moved_to, core, held, seen, shortened=said != whole)


def _recent(
    db: Db, scene: Scene, shape: Shape, cast: Cast, room: int
) -> tuple[Window, list[Turn], list[Thing]]:
    """The window, its turns, and the things that they show as markers."""
    most = shape.recent_messages
    latest = window.read(db, scene.companion.id, scene.awaiting, most, longest=shape.budget // 4)
    bubbles = [each.seq for each in latest if each.reply_id and shape.wording.asks_for_markers]
    marked = marking.surviving(db, bubbles)

    def turns(messages: list[Message]) -> list[Turn]:
        written = []
        for before, each in zip([None, *messages], messages, strict=False):
            if each.role == "companion":
                text = marking.written(each, marked.get(each.seq, ()), scene.account.zone)
                written.append(Turn("assistant", text))
            elif before is None or each.at - before.at > SITTING_GAP:
                written.append(Turn("user", shape.wording.stamp(cast, each.at) + each.text))
            else:
                written.append(Turn("user", each.text))
        return written

    earlier = turns(latest)
    costs = [tokens(each.text) for each in earlier]
    recent = window.fit(latest, costs, room, most, end=scene.awaiting[0].position)
    if recent.moved_to:
        earlier = turns(recent.messages)
    return (
        recent,
        [t for t, m in zip(earlier, recent.messages, strict=True) if not m.text.isspace()],
        [thing for each in recent.messages for thing in marked.get(each.seq, ())],
    )


def _tokens(prompt: Prompt) -> int:
    return tokens(prompt.system) + sum(tokens(turn.text) for turn in prompt.turns)


def _alternating(turns: list[Turn], opening: str | None) -> tuple[Turn, ...]:
    runs = groupby(turns, key=lambda turn: turn.role)
    merged = tuple(Turn(role, "\n\n".join(turn.text for turn in run)) for role, run in runs)
    if merged[0].role == "user":
        return merged
    return (Turn("user", opening), *merged) if opening else merged[1:]
