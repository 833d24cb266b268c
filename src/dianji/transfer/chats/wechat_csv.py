"""The CSV files of WeChatMsg (留痕), older and newer, and of PyWxDump."""

from collections.abc import Iterator

from dianji.transfer.chats.model import Conversation, Layout, Placed, grouped
from dianji.transfer.chats.reading import Loss, Reading
from dianji.transfer.chats.wechat_rows import Rows, has_the_columns
from dianji.transfer.files import tables
from dianji.transfer.files.upload import File


def _matches(file: File) -> bool:
    return not file.json_paths and tables.heading(file, has_the_columns) is not None


def _lines(file: File, reading: Reading) -> Iterator[Placed]:
    heading = tables.heading(file, has_the_columns)
    assert heading
    rows = Rows(file, reading, lambda: (row.cells or {} for row in tables.rows(file, heading)))
    for first, last, cells, is_cut_off in tables.rows(file, heading):
        if cells is None:
            place = (
                f"line {first:,}" if first == last else f"the row in lines {first:,} to {last:,}"
            )
            reading.lose(Loss.INCOMPLETE if is_cut_off else Loss.UNREADABLE, place)
        elif placed := rows.placed(cells, "line", first):
            yield placed


def _read(file: File, reading: Reading) -> Iterator[Conversation]:
    return grouped(_lines(file, reading))


LAYOUT = Layout("wechat-csv", "WeChat", _matches, _read)
