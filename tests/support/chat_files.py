"""Reads chat files as the importer does. Every chat in these tests is invented."""

import io
import json
import zipfile
from dataclasses import dataclass
from datetime import UTC
from zoneinfo import ZoneInfo

from dianji.transfer.chats import formats
from dianji.transfer.chats.reading import Reading
from dianji.transfer.files import foreign
from dianji.transfer.files.upload import Upload


@dataclass
class Read:
    format: str
    conversations: list
    reading: Reading

    @property
    def lines(self):
        return [line for _, _, lines in self.conversations for line in lines]

    @property
    def texts(self):
        return [line.text for line in self.lines]

    @property
    def times(self):
        """In UTC."""
        return [f"{line.at.astimezone(UTC):%Y-%m-%d %H:%M:%S}" for line in self.lines]

    @property
    def warnings(self):
        return " ".join(each.detail for each in self.reading.warnings)

    @property
    def skipped(self):
        return {what.name.lower(): count for what, count in self.reading.skipped.items()}


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def read(content, zone="UTC", day_first=None):
    upload = Upload.of(as_bytes(content))
    format = formats.recognise(upload)
    if format is None:
        raise foreign.refusal(upload)
    reading = Reading(ZoneInfo(zone), day_first)
    found = [(key, title, list(lines)) for key, title, lines in format.read(reading)]
    return Read(format.name, found, reading)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), as_bytes(content), method)
    return buffer.getvalue()
