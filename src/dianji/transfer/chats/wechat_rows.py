"""A WeChat message as the export tools write it, each under its own names.

No line gets an id: the tools disagree on them, and a spreadsheet rounds their 19 digits.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import PurePosixPath

from dianji.transfer.chats.model import Line, Placed
from dianji.transfer.chats.reading import Loss, Reading, Skip
from dianji.transfer.chats.stamps import Stamps, dates_in
from dianji.transfer.chats.values import Record, flag, label, record, words
from dianji.transfer.chats.wechat_times import time_of, written_time
from dianji.transfer.files.upload import File

# In `tables.plain`'s spelling, and the better one first.
_KIND = ("typename", "类型", "type")
_TEXT = ("strcontent", "内容", "msg", "content")
_IS_USER = ("issender", "issend")
_SPEAKER = ("talker", "senderusername")
_NAME = ("senderdisplayname", "发送人", "sender")
_CHAT = ("roomname", "talkerid")

_KINDS: dict[str, str] = {
    "text": r"1|文本(消息)?|文字|text",
    "reply": r"引用(消息|回复)?|带有引用的文本消息",
    "notice": r"1000[02]|.*(系统|拍一拍|撤回|通知|公告).*",
    "media": r"3|3[47]|4[23789]|50|6[26]|.*(图|语音|视频|表情|文件|链接|位置|名片|红包|转账|通话|"
    r"音乐|分享|小程序|聊天记录|转发|卡|笔记|收藏|直播|其他).*",
}
_QUOTE = re.compile(r"\n引用[:：]|\[引用\]\(|\[引用 [^\n]{0,100}[:：]")


def has_the_columns(names: set[str]) -> bool:
    is_wechat = not names.isdisjoint(("strcontent", "typename", "消息id", "发送人"))
    return is_wechat and not names.isdisjoint(_KIND) and not names.isdisjoint(_TEXT)


def without_quote(text: str) -> str:
    return text[: found.start()].rstrip() if (found := _QUOTE.search(text)) else text


class Rows:
    """Reads one file's messages in order. `all_rows` starts a second reading of them."""

    def __init__(self, file: File, reading: Reading, all_rows: Callable[[], Iterable[Record]]):
        self._reading = reading
        self._stamps = Stamps(reading, lambda: dates_in(map(written_time, all_rows())))
        self._stem = file.stem
        self._names = _names_beside(file, reading)

    def placed(self, row: Record, unit: str, number: int) -> Placed | None:
        said = _said(row)
        at = time_of(row, self._stamps) if isinstance(said, str) else None
        if isinstance(said, Skip):
            self._reading.skip(said)
        elif isinstance(said, Loss):
            self._reading.lose(said, f"{unit} {number:,}")
        elif at is None:
            self._reading.lose(Loss.NO_TIME, f"{unit} {number:,}")
        else:
            sent = _first(row, _IS_USER)
            is_user = flag(_in_plain_digits(label(sent)) or sent)
            chat = words(_first(row, _CHAT))
            speaker, name = words(_first(row, _SPEAKER)), words(_first(row, _NAME))
            name = name or self._names.get(speaker, speaker) or ("user" if is_user else "other")
            title = self._names.get(chat, chat) if "roomname" in row else self._stem
            return chat or self._stem, title, Line(speaker or name, name, is_user, at, said)
        return None


def _said(row: Record) -> str | Skip | Loss:
    written, text = _first(row, _KIND), _first(row, _TEXT)
    kind = _kind_of(label(written))
    if kind == "media" and _in_plain_digits(label(row.get("subtype"))) == "57":
        is_exported = words(text) and not words(text).startswith("<")
        return without_quote(words(text)) if is_exported else Loss.NO_WORDS
    match kind:
        case "text" | "reply" if text is None:
            return Loss.INCOMPLETE
        case "text":
            return words(text)
        case "reply":
            return without_quote(words(text))
        case "media":
            return ""
        case "notice":
            return Skip.NOTICE
    return Loss.UNKNOWN_KIND if written else Loss.UNREADABLE


@lru_cache(200)
def _kind_of(written: str) -> str | None:
    written = _in_plain_digits(written)
    return next((kind for kind, names in _KINDS.items() if re.fullmatch(names, written)), None)


@lru_cache(200)
def _in_plain_digits(written: str) -> str:
    """A spreadsheet may have made 10000 into 10,000, 10000.00 or 1.0E+04."""
    written = re.sub(r"(?<=\d\d)[,. '](?=\d{3}\b)", "", written).replace(",", ".")
    is_a_number = re.fullmatch(r"\+?\d+(?:\.\d*)?(?:e\+?\d\d?)?", written)
    return f"{float(written):g}" if is_a_number else written


def _first(row: Record, names: tuple[str, ...]) -> object:
    for name in names:
        if name in row:
            return row[name]
    return None


def _names_beside(file: File, reading: Reading) -> dict[str, str]:
    """PyWxDump gives ids in its rows, and the names for them in users.json."""
    users = reading.members.get(str(PurePosixPath(file.name).parent / "users.json"))
    return {
        id: words(record(user).get("remark")) or words(record(user).get("nickname")) or id
        for id, user in record(users.json() if users else None).items()
    }
