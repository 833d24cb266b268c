"""Reads Dianji's own archive format: JSON Lines of `{id, role, at, text}`."""

import io
from collections.abc import Iterator
from typing import IO, Annotated

from charset_normalizer import from_bytes
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from dianji.chat.schemas import MessageId
from dianji.core.errors import Invalid, TooLarge
from dianji.core.problems import describe
from dianji.core.schemas import Time
from dianji.core.words import Role
from dianji.recall.terms import fold

LINE_CHARACTERS = 8_000_000
SAMPLE_BYTES = 1024**2
# In order, not by likelihood: some UTF-8 is also valid GB18030, and `¿` would be read as `驴`.
ENCODINGS = ["utf_8", "utf_16", "gb18030"]


class Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: MessageId
    role: Annotated[Role, BeforeValidator(lambda role: str(role).strip().lower())]
    at: Time
    text: str = Field(min_length=1)


def read(file: IO[bytes]) -> Iterator[Line]:
    """Every line from the file's start. A bad one is an error that names it."""
    text = io.TextIOWrapper(file, _encoding(file))
    number = 0
    try:
        while line := text.readline(LINE_CHARACTERS + 1):
            number += 1
            if len(line) > LINE_CHARACTERS:
                detail = f"Line {number} is longer than {LINE_CHARACTERS:,} characters."
                raise TooLarge("too_large", detail)
            if line := line.lstrip("\ufeff").strip():
                yield Line.model_validate_json(line)
    except ValidationError as error:
        raise _refusal(f"Line {number}: {describe(error.errors())}.") from None
    except UnicodeError:
        raise _refusal(f"The text after line {number} is damaged. Save it as UTF-8.") from None
    finally:
        text.detach()


def _encoding(file: IO[bytes]) -> str:
    file.seek(0)
    sample = file.read(SAMPLE_BYTES)
    file.seek(0)
    if len(sample) == SAMPLE_BYTES:  # end it between lines, not inside a character
        sample = sample[: max(sample.rfind(b"\n{"), sample.rfind(b"\n\0{"), 0)]
    for name in ENCODINGS:
        read = from_bytes(sample, cp_isolation=[name], threshold=1.0).best()
        if read and (name != "gb18030" or _is_everyday_chinese(str(read))):
            return name
    raise _refusal("This is not text in UTF-8, UTF-16 or GB18030. Save it as UTF-8.")


def _is_everyday_chinese(text: str) -> bool:
    """Nearly any bytes decode as GB18030, but Windows-1252 or Big5 then gives rare characters."""
    wide = [each for each in fold(text) if "\u3400" <= each <= "\uf8ff"]
    # GB2312 lists the commonest characters first.
    rare = [each for each in wide if not b"\xb0" <= each.encode("gb2312", "ignore") < b"\xd8"]
    return len(rare) <= len(wide) * 0.2


def _refusal(cause: str) -> Invalid:
    return Invalid("bad_archive", f"{cause} Nothing was imported.")
