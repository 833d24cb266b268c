"""Gives a chat file's lines ids that come out the same in every export of that chat.

Neither the speaker nor the role is part of an id, since a contact can be renamed and another
speaker chosen as the user. Lines that are alike are told apart by counting them. The minute is
the one that the file gives, so the account's time zone is no part of an id either.
"""

import json
import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from hashlib import blake2s
from itertools import cycle

from dianji.transfer.chats.clocks import ON_THE_CLOCK
from dianji.transfer.chats.model import Layout, Line

# Some of their files give a message's moment, and others only the time on the clock.
_BOTH_WAYS = {"wechat", "sillytavern"}
_PREFIXES_IN_MIND = 8


class Ids:
    """For one pass over one file. What it has seen is kept on disk, in a file without a name."""

    def __init__(self, layout: Layout, salts: Sequence[bytes], zone: tzinfo) -> None:
        self._layout = layout
        self._app = layout.app.lower()
        self._salts = salts
        self._zone = zone if self._app in _BOTH_WAYS else None
        self._seen = sqlite3.connect("")
        self._seen.executescript(
            "PRAGMA journal_mode=OFF; PRAGMA cache_size=-16000;"
            "CREATE TABLE seen (id TEXT PRIMARY KEY, times INTEGER) WITHOUT ROWID"
        )
        # Neighbours share their ids' first byte. Wholly random ids would have the database rewrite
        # a page of its index for each message, and one byte is too little to give a day away.
        self._prefixes = lru_cache(_PREFIXES_IN_MIND)(lambda g: [hashed(s, g)[:2] for s in salts])

    def close(self) -> None:
        self._seen.close()

    def of_conversation(self, key: str) -> str | None:
        return hashed(self._salts[0], f"{self._app}\n{key}")[:16] if key else None

    def of(self, lines: Sequence[tuple[str, Line]]) -> list[list[str] | None]:
        """For each line, after its conversation's key: its ids, under each of the salts. None for a
        line whose own id the file has had before."""
        firsts = [self._first_ids(key, line) for key, line in lines]
        asked = "SELECT id, times FROM seen WHERE id IN (SELECT value FROM json_each(?))"
        times = dict(self._seen.execute(asked, [json.dumps([ids[0] for ids in firsts])]))
        found: list[list[str] | None] = []
        for ids, (_, line) in zip(firsts, lines, strict=True):
            before = times.get(ids[0], 0)
            times[ids[0]] = before + 1
            if not before:
                found.append(ids)
            elif line.id is None:
                # Hashed again, or a tombstone would show that the erased words are still here.
                both = zip(ids, cycle(self._salts))
                found.append([derived(id, salt, str(before)) for id, salt in both])
            else:
                found.append(None)
        noted = "INSERT OR REPLACE INTO seen SELECT key, value FROM json_each(?)"
        self._seen.execute(noted, [json.dumps(times)])
        return found

    def _first_ids(self, key: str, line: Line) -> list[str]:
        if line.id is not None and self._layout.keeps_ids:
            return [line.id]
        if line.id is not None:
            return self._salted(key, f"{self._app}\n\n{key}\n{line.id}")
        words = " ".join(line.text.split())  # an editor may have changed the spaces
        return [
            id
            for minute in self._minutes(line.at)
            for id in self._salted(minute[:10], f"{self._app}\n{minute}\n{words}")
        ]

    def _minutes(self, at: datetime) -> list[str]:
        """As this file gives it, and then as another file of the same chat may."""
        if at.tzname() == ON_THE_CLOCK:
            return [_minute(at), _minute(at.astimezone(UTC)) + "Z"] if self._zone else [_minute(at)]
        given = _minute(at.astimezone(UTC)) + "Z"
        return [given, _minute(at.astimezone(self._zone))] if self._zone else [given]

    def _salted(self, group: str, said: str) -> list[str]:
        both = zip(self._prefixes(group), self._salts, strict=True)
        return [prefix + hashed(salt, said) for prefix, salt in both]


def _minute(at: datetime) -> str:
    return at.isoformat()[:16]


def hashed(salt: bytes, text: str) -> str:
    return blake2s(salt + text.encode()).hexdigest()[:22]


def derived(id: str, salt: bytes, difference: str) -> str:
    return id[:2] + hashed(salt, f"{id} {difference}")
