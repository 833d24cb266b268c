"""One chat as it is shown, for other programs: Markdown, or SillyTavern's JSON Lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from pydantic_core import to_json

from dianji.chat import messages
from dianji.chat.messages import IN_VIEW, Message
from dianji.companions.companions import Companion
from dianji.core.database import Database
from dianji.core.words import Role
from dianji.transcript.bubbles import QUOTED_CHARACTERS
from dianji.transfer.export.out.messages import walk
from dianji.transfer.export.out.packing import as_lines

ChatFormat = Literal["markdown", "sillytavern"]

# Anywhere; and what begins a heading, a list, a rule or a table's rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$]|^[#+=:-]|(?<=\d)[.)](?=\s|$)")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LINE_END = re.compile(r"\r\n?|\n")


class Said(NamedTuple):
    message: Message
    quoted: Message | None


def _shares(database: Database, companion: Companion) -> Iterator[list[Said]]:
    for seqs in walk(database, companion.id, IN_VIEW):
        with database.read() as db:
            found = messages.in_order(messages.by_seq(db, seqs).values())
            quoted = messages.by_seq(db, {each.quotes for each in found if each.quotes})
        yield [Said(each, quoted.get(each.quotes or 0)) for each in found]


def _names(companion: Companion) -> dict[Role, str]:
    you = companion.user_name or companion.display_name
    return {
        "user": you or {"en": "Me", "zh": "我"}[companion.language],
        "companion": companion.name,
    }


def _plain(line: str) -> str:
    """So that Markdown shows it as it was typed."""
    shown = _CONTROL.sub("\ufffd", line)
    words = shown.lstrip()
    indent = "".join(f"&#{ord(each)};" for each in shown[: len(shown) - len(words)])
    return indent + _MARKUP.sub(r"\\\g<0>", words)


def _one_line(text: str) -> str:
    return _plain(" ".join(text.split()))


def _markdown(companion: Companion, shares: Iterable[list[Said]]) -> Iterator[bytes]:
    names = {role: _one_line(name) for role, name in _names(companion).items()}
    zone, day = ZoneInfo(companion.time_zone), None
    yield f"# {names['companion']}\n".encode()
    for share in shares:
        blocks = []
        for message, quoted in share:
            at = message.at.astimezone(zone)
            if day != (day := at.date()):
                blocks.append(f"## {day}")
            blocks.append(f"**{names[message.role]}** {at:%H:%M}")
            if quoted:
                blocks.append(
                    f"> {names[quoted.role]}: {_one_line(quoted.told[:QUOTED_CHARACTERS])}"
                )
            # Two spaces keep a line break.
            lines = "  \n".join(map(_plain, _LINE_END.split(message.told)))
            blocks.append(re.sub(r"  \n(?:  \n)+", "\n\n", lines))
        yield "".join(f"\n{each}\n" for each in blocks).encode()


def _sillytavern(companion: Companion, shares: Iterable[list[Said]]) -> Iterator[bytes]:
    names = _names(companion)
    header = {
        "user_name": names["user"],
        "character_name": names["companion"],
        "create_date": _stamp(companion.created_at),
        "chat_metadata": {},
    }
    yield as_lines([to_json(header)])
    for share in shares:
        turns = (
            {
                "name": names[message.role],
                "is_user": message.role == "user",
                "is_system": message.kept_out,  # its word for a turn that no model is sent
                "send_date": _stamp(message.at),
                "mes": message.told,
                "extra": {"dianji_id": message.id},  # so that it is known again here
            }
            for message, _ in share
        )
        yield as_lines(list(map(to_json, turns)))


def _stamp(at: datetime) -> str:
    return at.isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Writer(NamedTuple):
    ending: str
    media_type: str
    write: Callable[[Companion, Iterable[list[Said]]], Iterator[bytes]]

    def stream(self, database: Database, companion: Companion) -> Iterator[bytes]:
        return self.write(companion, _shares(database, companion))


WRITERS: dict[ChatFormat, Writer] = {
    "markdown": Writer("md", "text/markdown", _markdown),
    "sillytavern": Writer("jsonl", "application/jsonl", _sillytavern),
}
