"""Builds a prompt within its budget: what never changes first, and what always does last."""

from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from operator import eq

from dianji.accounts.accounts import Account
from dianji.chat.messages import Message, Position
from dianji.companions.companions import Companion
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.core.tokens import tokens
from dianji.core.words import SITTING_GAP
from dianji.look import look
from dianji.memory import core_memory
from dianji.memory.core_memory import Core
from dianji.memory.recalling import Recaller, user_name
from dianji.memory.tracing import Seen
from dianji.pictures import pictures, stickers
from dianji.providers.prompts import Image, Prompt, Turn
from dianji.recall.query import Query
from dianji.reminders import telling
from dianji.replies import budget, occasions, recent, recollection
from dianji.replies.character import Character
from dianji.replies.held import Held
from dianji.replies.notices import notice
from dianji.replies.occasions import Occasion
from dianji.replies.recent import Recent
from dianji.replies.recollection import QUOTE_TOKENS, THING_TOKENS
from dianji.replies.shapes import Shape
from dianji.replies.wording import CUT, Cast

LEAST_ROOM = 100
QUERY_TOKENS = 500
CONTEXT_MESSAGES = 4
MOST_PICTURES = 4
PICTURE_TOKENS = 1200
HITS_WITHOUT_WORDS = 2
_ROOM_FOR_A_REMINDER = 300  # so they take a third at most
_BUDGET_FOR_A_STICKER = 100  # so their names take a few per cent at most


@dataclass(frozen=True)
class Scene:
    account: Account
    companion: Companion
    awaiting: list[Message]
    occasion: Occasion | None = None  # in their place, when the companion writes first


@dataclass(frozen=True)
class Built:
    prompt: Prompt
    window_moved_to: Position | None
    core: Core
    held: Held
    seen: Seen
    pictures: list[int]  # the messages whose pictures it shows
    shortened: bool

    @property
    def tokens(self) -> int:
        return _tokens(self.prompt)


def build(db: Db, recaller: Recaller, scene: Scene, shape: Shape) -> Built:
    account, companion, wording = scene.account, scene.companion, shape.wording
    cast = _cast(db, scene, shape)
    spare = int(shape.budget / shape.ratio) - tokens(wording.system(cast)) - wording.frame_tokens
    character = Character(db, companion, shape.language, spare if shape.has_notes else None)
    cast = replace(cast, persona=character.persona(), intro=character.intro)
    fixed = tokens(wording.system(cast)) + wording.frame_tokens + character.reserved
    room = _room(shape, fixed + tokens(cast.status), account)
    # These shares are set aside whether used or not, so that they never move the window.
    core_room = min(core_memory.CAP, room // 5) if shape.has_core else 0
    recall_room = min(QUOTE_TOKENS + THING_TOKENS, room // 3)
    room -= core_room + recall_room

    sent = [each.seq for each in scene.awaiting if each.kind == "picture"]
    images = pictures.for_model(db, sent[-MOST_PICTURES:]) if sent and shape.sees else {}
    cast = replace(cast, pictures=len(images), is_blind=bool(sent and not images))
    room -= min(PICTURE_TOKENS * len(images), room // 2)
    answered = scene.awaiting if wording.asks_for_markers else []
    listed = telling.listed(
        db, companion.id, answered, shape.language, room // _ROOM_FOR_A_REMINDER
    )
    cast = replace(cast, reminders=listed.lines)
    room -= sum(map(tokens, listed.lines))
    quoted = recent.quoted_by(db, scene.awaiting)
    whole = [recent.told(each, quoted) for each in scene.awaiting]
    if occasion := scene.occasion:
        whole = [occasions.note(occasion, cast, shape.language)]
    said = list(filter(None, budget.share(whole, room, CUT[shape.language])))
    room -= sum(map(tokens, said))
    latest = recent.read(db, companion.id, scene.awaiting, shape, cast, room)
    left = room - sum(tokens(each.text) for each in latest.turns)
    cast = replace(cast, persona=character.persona(left))
    chat = [*latest.messages, *scene.awaiting]
    notes = character.notes(chat, len(scene.awaiting), occasion.text if occasion else "", cast.now)
    instructions = wording.system(cast) + notes.text
    core = Core([], [], is_rewritten=False)
    if core_room and shape.hits:
        core = core_memory.for_prompt(db, companion.id, core_room, may_change=bool(latest.moved_to))
        cast = replace(cast, core=tuple(map(recollection.as_known, core.facts)))

    query, shape = _query(db, scene, latest, shape)
    asked = recaller.ask(db, account, companion, query)
    found = recollection.gather(asked, query, core, cast, shape, recall_room)

    last_at = latest.messages[-1].at if latest.messages else None
    ending = wording.ending(
        cast, last_at, found.quotes, "\n\n".join(said), found.known, found.written
    )
    plain = _alternating([*latest.turns, *ending.turns], wording.opening)
    *turns, last = _alternating(notes.among(plain), wording.opening)
    passing = 1 + len(turns) - sum(takewhile(bool, map(eq, turns, plain)))
    shown = [seq for seq in sent if seq in images]
    last = replace(last, pictures=tuple(Image(*images[seq]) for seq in shown))
    prompt = Prompt(ending.system, (*turns, last), passing)

    known = [each.thing for each in found.known]
    recalled = [Message(q.seq, "", q.role, q.at, None, q.text) for q in sorted(found.quotes)]
    recalled += [*(k.message for k in found.known if k.message), *latest.quoted, *quoted.values()]
    if occasion:
        recalled += occasion.messages
        known += filter(None, [occasion.thing])
    held = Held(
        recent=[each.seq for each in chat],
        recalled=list(dict.fromkeys(each.seq for each in recalled)),
        core=[each.seq for each in core.facts],
        things=list(dict.fromkeys(each.seq for each in known)),
        marked=[each.seq for each in latest.marked],
        lore=notes.lore,
        pages=list(dict.fromkeys(each.page.seq for each in found.written)),
        reminders=sorted({*listed.seqs, *latest.reminders}),
        tokens=_tokens(prompt),
        reason=occasion.reason if occasion else None,
    )
    things = [*core.facts, *known, *latest.marked]
    # What a reply copies from a page must not become a fact that outlives the page.
    instructions = "\n".join([instructions, *(each.text for each in found.written)])
    seen = Seen(scene.awaiting, latest.messages, recalled, things, instructions)
    return Built(prompt, latest.moved_to, core, held, seen, shown, shortened=said != whole)


def _cast(db: Db, scene: Scene, shape: Shape) -> Cast:
    account, companion = scene.account, scene.companion
    can_send = stickers.of_account(db, account.id) if shape.wording.asks_for_markers else []
    return Cast(
        companion.name,
        "",
        user_name(account, companion),
        db.now.astimezone(account.zone),
        about_user=companion.about_me,
        manner=companion.manner,
        status=look.status(db, account.id),
        stickers=tuple(each.name for each in can_send[: shape.budget // _BUDGET_FOR_A_STICKER]),
    )


def _room(shape: Shape, fixed: int, account: Account) -> int:
    if shape.budget - fixed < LEAST_ROOM:
        too_long = notice("no_room", account.language)
        raise Invalid(too_long.code, too_long.detail)
    # The ratio never stops a call, since only a call can correct it.
    return max(int(shape.budget / shape.ratio) - fixed, LEAST_ROOM)


def _query(db: Db, scene: Scene, latest: Recent, shape: Shape) -> tuple[Query, Shape]:
    text = "\n".join(each.text for each in scene.awaiting if each.kind != "sticker")
    text = scene.occasion.text if scene.occasion else text
    before = latest.messages[-CONTEXT_MESSAGES:]
    if not text.strip():  # a picture alone says only that the talk goes on
        going_on = [m for m in before if m.role == "user" and db.now - m.at <= SITTING_GAP]
        text = going_on[-1].text if going_on else ""
        shape = replace(shape, hits=min(shape.hits, HITS_WITHOUT_WORDS), hits_with_neighbours=0)
    in_view = scene.awaiting if shape.recalls_recent else [*latest.messages, *scene.awaiting]
    query = Query(
        budget.shorten(text, QUERY_TOKENS, "\n"),
        context="\n".join(each.text[:500] for each in before),
        at=to_microseconds(db.now),
        exclude=frozenset(each.seq for each in in_view),
    )
    return query, shape


def _tokens(prompt: Prompt) -> int:
    return tokens(prompt.system) + sum(tokens(turn.text) for turn in prompt.turns)


def _alternating(turns: list[Turn], opening: str | None) -> tuple[Turn, ...]:
    runs = groupby(turns, key=lambda turn: turn.role)
    merged = tuple(Turn(role, "\n\n".join(turn.text for turn in run)) for role, run in runs)
    if merged[0].role == "user":
        return merged
    return (Turn("user", opening), *merged) if opening else merged[1:]
