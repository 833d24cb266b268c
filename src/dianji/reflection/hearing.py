"""One call's whole answer. It is held in memory only."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing

from dianji.accounts.accounts import Account
from dianji.core import events
from dianji.core.jobs import Job
from dianji.providers import usage
from dianji.providers.failures import ProviderFailure
from dianji.providers.prompts import Piece, Usage
from dianji.reflection import pacing
from dianji.replies.speech import MOST_CHARACTERS

_POLL_SECONDS = 2.0  # for a reply that another process queued


async def hear(
    job: Job, account: Account, pieces: AsyncGenerator[Piece], *, gives_way: bool
) -> str | None:
    """None if it gave way to a reply, as it must where a server answers one call at a time."""
    if not gives_way:
        return await _whole(job, account, pieces)
    call = asyncio.create_task(_whole(job, account, pieces))
    reply = asyncio.create_task(_until_replying(job))
    try:
        await asyncio.wait([call, reply], return_when=asyncio.FIRST_COMPLETED)
        return call.result() if call.done() else None
    finally:
        call.cancel()
        reply.cancel()
        await asyncio.gather(call, reply, return_exceptions=True)


async def _whole(job: Job, account: Account, pieces: AsyncGenerator[Piece]) -> str:
    text, used = "", None
    async with aclosing(pieces):
        async for piece in pieces:
            text += piece if isinstance(piece, str) else ""
            used = piece if isinstance(piece, Usage) else used
            if len(text) > MOST_CHARACTERS:
                raise ProviderFailure("thought_too_long")
    await job.step(usage.record, account, used)
    return text


async def _until_replying(job: Job) -> None:
    with job.database.signals.listen(events.topic(job.account_id)) as listener:
        while not await job.database.reading(pacing.is_replying, job.account_id):
            await listener.wait(_POLL_SECONDS)
