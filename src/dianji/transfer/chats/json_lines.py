"""Dianji's own archive: JSON Lines of `{id, role, at, text}`. One bad line refuses the file."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from dianji.chat.schemas import MessageId
from dianji.core.problems import describe
from dianji.core.schemas import Time
from dianji.core.words import Role
from dianji.transfer.chats.model import Conversation, Layout, Line
from dianji.transfer.chats.reading import Reading
from dianji.transfer.files.errors import BadFile
from dianji.transfer.files.upload import File


class Row(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: MessageId
    role: Annotated[Role, BeforeValidator(lambda role: str(role).strip().lower())]
    at: Time
    text: str = Field(min_length=1)


def rows(file: File) -> Iterator[Row]:
    try:
        for number, line in enumerate(file.lines(), 1):  # noqa: B007
            if line := line.lstrip("\ufeff").strip():
                yield Row.model_validate_json(line)
    except ValidationError as error:
        raise _refusal(f"Line {number}: {describe(error.errors())}.") from None
    except BadFile as error:
        raise _refusal(error.detail) from None


def _refusal(cause: str) -> BadFile:
    return BadFile(f"{cause} Nothing was imported.", "bad_archive")


def _matches(file: File) -> bool:
    # With one field missing it is still ours, and the reader names the field.
    return len(file.json_paths & Row.model_fields.keys()) >= 3


def _read(file: File, _: Reading) -> Iterator[Conversation]:
    lines = (Line(r.role, r.role, r.role == "user", r.at, r.text, r.id) for r in rows(file))
    yield Conversation("", "", lines)


LAYOUT = Layout("dianji", "Dianji", _matches, _read, keeps_ids=True)
