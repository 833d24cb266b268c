"""One run's events as a stream: each once and in order, until the run has ended."""

import asyncio
from collections.abc import AsyncIterator, Callable

from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event

from dianji.agents import limits, runs
from dianji.agents.runs import Run
from dianji.agents.tables import run_events
from dianji.core import events
from dianji.core.database import Database, Db


async def follow(
    database: Database, run: Run, after: int, signed_in: Callable[[], bool]
) -> AsyncIterator[bytes]:
    with database.signals.listen(events.topic(run.account_id)) as listener:
        while await asyncio.to_thread(signed_in):
            frames, after, goes_on = await database.reading(_news, run, after)
            yield frames or KEEPALIVE_COMMENT
            if not goes_on:
                return
            await listener.wait(limits.POLL)


def _news(db: Db, run: Run, after: int) -> tuple[bytes, int, bool]:
    state = runs.state_of(db, run.seq)
    if state is None:
        return format_sse_event(data_str="{}", event="erased"), after, False
    news = runs.events_of(db, [run.seq], run_events.c.number > after)[run.seq]
    frames = (
        format_sse_event(data_str=each.model_dump_json(), event=each.what.kind, id=str(each.number))
        for each in news
    )
    return b"".join(frames), news[-1].number if news else after, state in runs.OPEN
