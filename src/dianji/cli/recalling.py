"""`dianji recall`."""

import sys
from datetime import datetime
from zoneinfo import ZoneInfo

from dianji.cli.client import companion_path, connect
from dianji.cli.terminal import printable

SHOWN_CHARACTERS = 400


def recall(slug: str, text: str, limit: int) -> None:
    with connect() as api:
        companion, account = api.get(companion_path(slug)), api.get("/api/account")
        found = api.post(f"{companion_path(slug)}/recall", text=text, limit=limit)["items"]
    names = {"user": account["display_name"] or "you", "companion": companion["name"]}
    for each in found:
        at = datetime.fromisoformat(each["at"]).astimezone(ZoneInfo(account["time_zone"]))
        said = " ".join(each["text"].split())
        cut = "…" if len(said) > SHOWN_CHARACTERS else ""
        mark = "*" if each["strong"] else " "
        kind = None if each["kind"] == "message" else each["kind"]
        whose = ", ".join(filter(None, (kind, names.get(each["role"]))))
        print(printable(f"{mark} {at:%Y-%m-%d %H:%M}  {whose}: {said[:SHOWN_CHARACTERS]}{cut}"))
        print(printable(f"    {each['why']}"))
    print(
        "* strong enough for a prompt" if found else "Nothing has been said yet.", file=sys.stderr
    )
