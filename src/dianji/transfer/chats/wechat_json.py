"""WeChat as JSON: PyWxDump's list of rows, and WeFlow's `{session, messages}`."""

from collections.abc import Iterator
from functools import lru_cache

from dianji.transfer.chats.model import Conversation, Layout, grouped
from dianji.transfer.chats.reading import Reading
from dianji.transfer.chats.values import Record, record, words
from dianji.transfer.chats.wechat_rows import Rows
from dianji.transfer.files import tables
from dianji.transfer.files.upload import File

_plain = lru_cache(200)(tables.plain)


def _matches(file: File) -> bool:
    paths = file.json_paths
    is_weflow = (
        bool(paths & {"weflow", "messages.item.isSend"}) or {"session.wxid", "messages"} <= paths
    )
    return is_weflow or "item.type_name" in paths


def _read(file: File, reading: Reading) -> Iterator[Conversation]:
    is_list = "item" in file.json_paths

    def records() -> Iterator[Record]:
        for item in file.json_items("item" if is_list else "messages.item"):
            yield {_plain(name[:50]): value for name, value in record(item).items()}

    rows = Rows(file, reading, records)
    placed = filter(None, (rows.placed(row, "message", n) for n, row in enumerate(records(), 1)))
    if is_list:
        yield from grouped(placed)
    else:
        session = record(next(file.json_items("session"), None))
        title = words(session.get("displayName") or session.get("nickname"))
        yield Conversation(words(session.get("wxid")), title, (line for _, _, line in placed))


LAYOUT = Layout("wechat-json", "WeChat", _matches, _read)
