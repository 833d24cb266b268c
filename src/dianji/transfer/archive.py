"""Adds an archive's messages to a chat, where they fall into place by their times."""

import secrets
from collections.abc import Iterable, Iterator
from typing import IO

from dianji.chat import messages
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core import events
from dianji.core.database import Database, Db
from dianji.core.schemas import View
from dianji.transfer.chats import json_lines
from dianji.transfer.chats.json_lines import Row
from dianji.transfer.files.upload import Upload

# One transaction's share. A live chat waits for at most one of these.
MESSAGES_AT_ONCE = 500
CHARACTERS_AT_ONCE = 1_000_000


class Imported(View):
    batch: str | None
    added: int
    skipped: int


def add(database: Database, companion: Companion, file: IO[bytes]) -> Imported:
    # Read through once first, so that a bad line changes nothing.
    total = sum(1 for _ in json_lines.rows(Upload(file)))
    batch, added = secrets.token_hex(8), 0
    for lines in _in_shares(json_lines.rows(Upload(file))):
        prepared = {
            line.id: messages.prepare(companion, line.id, line.role, line.at, line.text)
            for line in lines.values()
        }
        with companions.writing(database, companion) as db:
            if new := [prepared[id] for id in _unknown(db, companion, lines)]:
                added += len(messages.insert_all(db, companion, new, {"batch": batch}))
    if added:
        with companions.writing(database, companion) as db:
            events.publish(db, companion.account_id, "history", companion.id)
    return Imported(batch=batch, added=added, skipped=total - added)


def dry_run(database: Database, companion: Companion, file: IO[bytes]) -> Imported:
    total = sum(1 for _ in json_lines.rows(Upload(file)))
    new: set[int] = set()
    for lines in _in_shares(json_lines.rows(Upload(file))):
        with database.read() as db:
            new.update(map(hash, _unknown(db, companion, lines)))
    return Imported(batch=None, added=len(new), skipped=total - len(new))


def _unknown(db: Db, companion: Companion, lines: dict[str, Row]) -> list[str]:
    known = messages.known_ids(db, companion.id, list(lines))
    return [id for id in lines if id not in known]


def _in_shares(lines: Iterable[Row]) -> Iterator[dict[str, Row]]:
    """By id, in the file's order. Of two lines with one id, the first counts."""
    share: dict[str, Row] = {}
    characters = 0
    for line in lines:
        share.setdefault(line.id, line)
        characters += len(line.text)
        if len(share) == MESSAGES_AT_ONCE or characters >= CHARACTERS_AT_ONCE:
            yield share
            share, characters = {}, 0
    if share:
        yield share
