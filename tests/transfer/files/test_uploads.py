import io
import json
import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.core.errors import Problem
from dianji.transfer.chats import formats
from dianji.transfer.chats.reading import Reading
from dianji.transfer.files import json_guard, json_stream, upload, zips
from dianji.transfer.files.upload import Upload
from tests.support.chat_files import as_bytes, read, zipped
from tests.transfer.chats.invented import CHATGPT, TELEGRAM

CHAT = "21/05/23, 10:00 - Ada: hello\n"
TRICKY = st.text(st.sampled_from('\\"[]{}ud83é😊\n'), max_size=12)


def patched(offset, layout, value):
    """A zip whose directory says something else about its member."""
    content = bytearray(zipped({"chat.txt": CHAT * 50}))
    struct.pack_into(layout, content, content.rindex(b"PK\1\2") + offset, value)
    return bytes(content)


REFUSED = {
    "outside itself: a/../../b": zipped({"a/../../b": CHAT}),
    "outside itself: /etc": zipped({"/etc": CHAT}),
    "outside itself: C:/a": zipped({"C:\\a": CHAT}),
    "encrypted": patched(8, "<H", 1),
    "zip bomb: it unpacks": patched(24, "<I", 2**30),
    "zip bomb: its files overlap": patched(20, "<I", 2**20),
    "chat.txt: .* not what it declares": patched(24, "<I", 10),
    "unusual way": zipped({"chat.txt": CHAT}, zipfile.ZIP_BZIP2),
    "zip is cut off": zipped({"chat.txt": CHAT})[:-9],
    "zip of zips": zipped({"a.zip": zipped({"chat.txt": CHAT})}),
    "nested more than 64": "[" * 100_000,
    "Line 2 is nested": json.dumps({"mes": "a" * upload.CHUNK_BYTES}) + "\n" + "[" * 100_000,
    "damaged at line 3": '[\n{"mapping": {}},\n{"mapping" 1}\n]',
    "damaged at line 1": '[{"mapping": {}, "a": 1e' + "9" * 30 + "}]",
    "more than 600 digits": '[{"mapping": {}, "a": ' + "9" * 5000 + "}]",
    "cut off at line 2": '[\n{"title": "a',
    "Save it as UTF-8": (CHAT + "Ça va très bien, José").encode("cp1252"),
    "is empty": b"\xef\xbb\xbf\r\n",
    "nothing in it": "[]",
    "a PDF": b"%PDF-1.7\n\xe2\xe3",
    "not a zip": b"Rar!\x1a\x07",
    "as CSV": zipped({"[Content_Types].xml": "<a/>", "xl/workbook.xml": "<a/>"}),
    "Telegram's HTML": '<!DOCTYPE html>\n<body><div class="page_wrap">',
    "This text is no": "2023-05-21 10:00:00 INFO started\n" * 5,
    "This JSON is no": '{"a": 1}\n{"a": 2}\n',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_harmful_damaged_or_foreign_file_is_told_why(cause):
    with pytest.raises(Problem, match=cause):
        read(REFUSED[cause])


def test_what_is_endless_is_refused_at_its_limit(monkeypatch):
    monkeypatch.setattr(zips, "MEMBERS", 2)
    monkeypatch.setattr(json_guard, "VALUE_BYTES", 2**20)
    monkeypatch.setattr(json_stream, "ITEM_BYTES", 2**22)
    lines = ("x" * 99_999 + "\n") * 81
    for cause, content in {
        "at most 2 files": zipped(dict.fromkeys("abc", "")),
        "Line 2 is longer": CHAT + "x" * 8_000_001,
        "message at line 1 is over": CHAT + lines,
        "row at line 2 is over": 'Type,StrContent\n1,"' + lines,
        "value in the JSON is longer": '[{"mapping": "' + "x" * 2**21,
        "entry of the JSON is larger": '[{"mapping": [' + f'"{"x" * 999}",' * 5000,
    }.items():
        with pytest.raises(Problem, match=cause):
            read(content)
    with pytest.raises(Problem, match="unpack to at most 10 bytes"):
        formats.recognise(Upload(io.BytesIO(zipped({"a": CHAT})), unpacked_bytes=10))


def test_a_wrong_byte_far_into_a_file_is_named_by_its_line():
    with pytest.raises(Problem, match="line 20,001 is damaged"):
        read(CHAT.encode() * 20_000 + b"\xff\n")


def test_names_from_chinese_windows_are_read_and_litter_is_not_listed():
    content = zipped({"NAME.txt": "", "__MACOSX/._a": "", "folder/": ""})

    assert list(Upload.of(content.replace(b"NAME", "聊天".encode("gbk"))).members) == ["聊天.txt"]


@given(st.lists(TRICKY, max_size=4), st.integers(1, 14), st.sampled_from([63, 64]))
def test_json_is_judged_alike_wherever_its_chunks_end(texts, size, wraps):
    text = "[" * wraps + json.dumps([*texts, "\ud83d", "a\udc00😊"]) + "]" * wraps
    chunks = json_guard.guarded(text[at : at + size] for at in range(0, len(text), size))

    if wraps == 64:
        with pytest.raises(Problem, match="nested"):
            list(chunks)
    else:
        assert json.loads(b"".join(chunks)[wraps:-wraps]) == [*texts, "\ufffd", "a\ufffd😊"]


@pytest.mark.parametrize(
    "make",
    [
        lambda count: zipped({"c.json": json.dumps([CHATGPT] * count).encode("utf-16")}),
        lambda count: TELEGRAM | {"messages": TELEGRAM["messages"] * count},
        lambda count: CHAT * 10 * count,
    ],
    ids=["chatgpt", "telegram", "whatsapp"],
)
def test_memory_does_not_grow_with_the_file(make, monkeypatch):
    monkeypatch.setattr(upload, "CHUNK_BYTES", 8192)

    def peak(count):
        file = Upload.of(as_bytes(make(count)))
        format = formats.recognise(file)
        tracemalloc.start()
        try:
            assert sum(1 for each in format.read(Reading()) for _ in each.lines) >= count
            assert file.fraction == 1
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(150) + 150_000 > peak(750)
