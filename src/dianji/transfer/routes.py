import asyncio
import re
import tempfile

from fastapi import APIRouter, Request

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.body_limits import limited_body
from dianji.core.errors import Unavailable
from dianji.core.parts import TheDatabase, TheSettings
from dianji.transfer import archive
from dianji.transfer.archive import Imported

STREAMED = re.compile(r"/api/companions/[^/]+/archive")
_JSON_LINES = {"content": {"application/jsonl": {"schema": {"type": "string"}}}, "required": True}

router = APIRouter(prefix="/api/companions/{slug}", tags=["messages"])


@router.post("/archive", openapi_extra={"requestBody": _JSON_LINES})
async def add_archive(
    slug: str,
    request: Request,
    account: Caller,
    settings: TheSettings,
    database: TheDatabase,
    dry_run: bool = False,
) -> Imported:
    """Add JSON Lines of `{id, role, at, text}` to the chat. Known ids are skipped."""
    companion = await database.reading(companions.by_slug, account.id, slug)
    # It has no name, so not even a crash leaves the upload behind.
    with tempfile.TemporaryFile(dir=settings.data) as upload:
        try:
            async for chunk in limited_body(request, settings.import_bytes, "An archive"):
                await asyncio.to_thread(upload.write, chunk)
        except OSError as error:
            raise Unavailable("disk", f"The archive cannot be stored: {error.strerror}.") from None
        take = archive.dry_run if dry_run else archive.add
        return await asyncio.to_thread(take, database, companion, upload)
