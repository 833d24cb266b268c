"""Writing first. Nobody waits for it, so it is drafted whole and stored in one transaction."""

import re
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import asdict, dataclass

from dianji.accounts import calls
from dianji.accounts.accounts import Account
from dianji.companions.companions import Companion
from dianji.core import events
from dianji.core.database import Db
from dianji.core.jobs import Job
from dianji.core.settings import Settings
from dianji.memory.recalling import Recaller
from dianji.providers import usage
from dianji.providers.chat_models import ChatModels, Chosen
from dianji.providers.choice import Remote
from dianji.providers.failures import ProviderFailure
from dianji.providers.prompts import Piece, Usage
from dianji.replies import prompt, replies
from dianji.replies.bubbles import Splitter
from dianji.replies.cleaning import Cleaner
from dianji.replies.held import Held
from dianji.replies.occasions import Occasion
from dianji.replies.prompt import Scene
from dianji.replies.shapes import shape_for

MOST_BUBBLES = 3
MOST_CHARACTERS = 8000

_SILENCE = re.compile(r"[\[【]\s*(silen(t|ce)|沉默)\s*[\]】]|\A\W*silen(t|ce)\W*\Z", re.IGNORECASE)
# After one of these, a prompt may hold words that are no longer there.
_OUTDATING = {
    "history",
    "changed",
    "withdrawn",
    "memory",
    "companion",
    "companions",
    "look",
    "page",
    "pages",
}


@dataclass(frozen=True)
class Draft:
    bubbles: Sequence[str]
    held: Held
    after_event: int  # the account's latest, from before anything was read for it
    sticker: str | None = None
    usage: Usage | None = None

    @property
    def is_silent(self) -> bool:
        return not self.bubbles


@dataclass(frozen=True)
class Opener:
    settings: Settings
    models: ChatModels
    recaller: Recaller

    async def draft(
        self,
        job: Job,
        account: Account,
        companion: Companion,
        occasion: Occasion,
        after_event: int | None = None,
    ) -> Draft:
        """Counts its call and stores no message. `after_event` is from when `occasion` was read."""
        database = job.database
        if after_event is None:
            after_event = await database.reading(events.latest, account.id)
        chosen = await database.reading(self.models.choose, account, companion.id)
        if not (chosen and isinstance(chosen.model, Remote)):
            # The built-in model can neither keep to an occasion nor choose silence.
            return Draft([occasion.plain] if occasion.plain else [], _bare(occasion), after_event)
        scene, shape = Scene(account, companion, [], occasion), shape_for(chosen, account.language)
        built = await database.reading(prompt.build, self.recaller, scene, shape)
        await self.models.prepare(chosen)
        await job.step(self._start_call, account, chosen)
        cleaner = Cleaner()
        text, used = await _hear(self.models.stream(chosen, built.prompt), cleaner)
        await job.step(_end_call, account, used)
        splitter = Splitter(1 if companion.manner == "story" else MOST_BUBBLES)
        bubbles = [] if _SILENCE.search(text) else splitter.feed(text) + splitter.finish()
        # Its other markers are dropped: nothing is learnt from what only the companion said.
        sticker = next((m.body for m in cleaner.take_markers() if m.name == "sticker"), None)
        return Draft(bubbles, built.held, after_event, sticker, used)

    def _start_call(self, db: Db, account: Account, chosen: Chosen) -> None:
        calls.make(db, self.settings, account, on_server_model=chosen.is_servers)


def store(db: Db, companion: Companion, draft: Draft) -> list[int] | None:
    """The seqs of its bubbles. None if what it was written from may have gone meanwhile."""
    for event in events.after(db, companion.account_id, draft.after_event):
        if event.kind in _OUTDATING and event.companion_id in (None, companion.id):
            return None
    tokens = asdict(draft.usage) if draft.usage else {}
    reply = replies.create_done(db, companion, held=draft.held.model_dump(mode="json"), **tokens)
    seqs = [replies.add_bubble(db, companion, reply, text) for text in draft.bubbles]
    if draft.sticker and (seq := replies.add_sticker(db, companion, reply, draft.sticker)):
        seqs.append(seq)
    replies.push(db, companion)
    return seqs


def store_plain(db: Db, companion: Companion, occasion: Occasion, text: str) -> list[int]:
    draft = Draft([text], _bare(occasion), events.latest(db, companion.account_id))
    return store(db, companion, draft) or []


def _bare(occasion: Occasion) -> Held:
    return Held(recent=[], recalled=[], reason=occasion.reason)


def _end_call(db: Db, account: Account, used: Usage | None) -> None:
    usage.record(db, account, used)
    calls.release(db, account.id, None)


async def _hear(pieces: AsyncGenerator[Piece], cleaner: Cleaner) -> tuple[str, Usage | None]:
    text, used = "", None
    async with aclosing(pieces):
        async for piece in pieces:
            if isinstance(piece, Usage):
                used = piece
            elif isinstance(piece, str):
                cleaned = cleaner.feed(piece)
                text = cleaned.text if cleaned.take_back else text + cleaned.text
                if len(text) > MOST_CHARACTERS:
                    raise ProviderFailure("broke_off")
    return text + cleaner.finish(), used
