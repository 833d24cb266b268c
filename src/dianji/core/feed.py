"""What an open device is sent: the account's events in order, and what is happening right now."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping

from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic import BaseModel

from dianji.core import events
from dianji.core.database import Database, Db
from dianji.core.events import Event

POLL_SECONDS = 5  # for events that another process published

# Fills an event's ids in with what they name today; None if that has gone.
Describe = Callable[[Db, Event], BaseModel | None]


class Feed:
    def __init__(self, database: Database, describers: Mapping[str, Describe]) -> None:
        self._database = database
        self._describers = describers
        self._live: defaultdict[int, dict[tuple[str, int], BaseModel]] = defaultdict(dict)

    def show(self, account_id: int, kind: str, subject: int, data: BaseModel) -> None:
        """Tell the account's devices of something that is never stored, such as unfinished text."""
        self._live[account_id][kind, subject] = data
        self._database.signals.send(_live_topic(account_id))

    def hide(self, account_id: int, kind: str, subject: int) -> None:
        self._live[account_id].pop((kind, subject), None)

    def shown(self, account_id: int, kind: str, subject: int) -> BaseModel | None:
        return self._live[account_id].get((kind, subject))

    async def follow(
        self, account_id: int, after: int | None, signed_in: Callable[[], bool]
    ) -> AsyncIterator[bytes]:
        """Server-sent events, for as long as the device stays signed in."""
        topic, live_topic = events.topic(account_id), _live_topic(account_id)
        with self._database.signals.listen(topic, live_topic) as listener:
            if after is None:
                after = await self._database.reading(events.latest, account_id)
            yield _frame("ready", "{}", after)
            sent: dict[tuple[str, int], BaseModel] = {}
            heard = {topic}
            while True:
                if heard != {live_topic}:
                    if not await asyncio.to_thread(signed_in):
                        return
                    frames, after = await self._database.reading(self._news, account_id, after)
                    yield frames or KEEPALIVE_COMMENT
                    if frames:
                        sent = {}  # an event may have cleared on the device what is still live
                live = dict(self._live[account_id])
                for (kind, subject), data in live.items():
                    if sent.get((kind, subject)) is not data:
                        yield _frame(kind, data.model_dump_json())
                sent = live
                heard = await listener.wait(POLL_SECONDS)

    def _news(self, db: Db, account_id: int, after: int) -> tuple[bytes, int]:
        news = events.after(db, account_id, after)
        if news:  # among recent events, a gap is one that a later event has taken the place of
            can_resume = news[0].number == after + 1 or news[-1].number - after <= events.KEPT
        else:
            can_resume = after <= events.latest(db, account_id)
        if not can_resume:
            latest = events.latest(db, account_id)
            return _frame("reset", "{}", latest), latest
        frames = [
            _frame(event.kind, data.model_dump_json(), event.number)
            for event in news
            if (data := self._describers[event.kind](db, event))
        ]
        return b"".join(frames), news[-1].number if news else after


def _live_topic(account_id: int) -> str:
    return f"live:{account_id}"


def _frame(kind: str, data: str, number: int | None = None) -> bytes:
    return format_sse_event(data_str=data, event=kind, id=None if number is None else str(number))
