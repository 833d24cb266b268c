"""A WeChat row's time. It may have two, and a spreadsheet may have rounded the better one."""

import re
from datetime import UTC, datetime, timedelta

from dianji.transfer.chats.clocks import from_epoch
from dianji.transfer.chats.stamps import Stamps
from dianji.transfer.chats.values import Record, string

_WRITTEN = ("strtime", "formattedtime", "时间", "createtime")
_SCIENTIFIC = re.compile(r"\d(?:[.,](\d+))?E\+?(\d\d?)", re.IGNORECASE)
_GROUPED = re.compile(r"\d{1,3}([,. '’\u00a0\u202f])\d{3}(?:\1\d{3})+")
_ZONE_STEP = timedelta(minutes=15)


def written_time(row: Record) -> str:
    for name in _WRITTEN:
        if written := string(row.get(name)):
            return written
    return ""


def time_of(row: Record, stamps: Stamps) -> datetime | None:
    epoch = string(row.get("createtime")).strip()
    if epoch.isdigit() and (at := from_epoch(epoch)):
        return at
    if found := _SCIENTIFIC.fullmatch(epoch):
        return _mended(found, written_time(row), stamps)
    if found := _GROUPED.match(epoch):
        epoch = found[0].replace(found[1], "")
    return from_epoch(epoch.replace(",", ".")) or stamps.read(written_time(row))


def _mended(epoch: re.Match[str], written: str, stamps: Stamps) -> datetime | None:
    """1.69966E+09 is hours off, so the written time counts. With more digits, the two together
    give the exact moment, whatever the zone."""
    rough = from_epoch(epoch[0].replace(",", "."))
    digits_lost = 9 - len(epoch[1] or "")
    local = None if _SCIENTIFIC.fullmatch(written.strip()) else stamps.read(written)
    if rough is None or digits_lost > 2:
        return local
    if local is None or digits_lost <= 0:
        return rough
    return local.astimezone(UTC) + round((rough - local) / _ZONE_STEP) * _ZONE_STEP
