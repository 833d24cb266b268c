import json
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from dianji.core.errors import Problem
from tests.support.chat_files import read

SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
ZONE = "America/Chicago"
CAUSES = {"chatgpt": "cut off", "whatsapp": "day and month"}


def summary(found, expect):
    said = sorted(
        filter(None, ([line for line in lines if line.text] for *_, lines in found.conversations)),
        key=lambda lines: lines[0].at,
    )
    lines = [line for each in said for line in each]

    def time(line, like):
        at = line.at if like.endswith("Z") else line.at.astimezone(ZoneInfo(ZONE))
        return at.isoformat()[:19] + "Z" * like.endswith("Z")

    text = "\n".join(found.texts)
    return {
        "messages": len(lines),
        "media_only": len(found.lines) - len(lines),
        "conversations": len(said),
        "user_messages": sum(bool(n.is_user) or n.name == expect.get("me") for n in lines),
        "first_text": lines[0].text,
        "last_text": lines[-1].text,
        "first_at": time(lines[0], expect["first_at"]),
        "all_at": list(map(time, lines, expect.get("all_at", []))),
        "speakers": sorted({line.speaker: line.name for line in lines}.values()),
        "must_not_contain": [n for n in expect.get("must_not_contain", []) if n not in text],
        "warning": found.warnings.lower().partition(",")[0],
        "me": expect.get("me") if any(line.is_user is None for line in lines) else None,
    }


def check(content, format, expect, day_first=None):
    found = read(content, ZONE, day_first)
    absent = {"media_only": 0, "conversations": 1, "warning": "", "me": None}
    assert found.format == format
    assert summary(found, expect) == absent | {"all_at": [], "must_not_contain": []} | expect


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are absent")
def test_every_chat_sample_gives_its_expected_result(subtests):
    for sample in json.loads((SAMPLES / "expected.json").read_bytes()):
        format, expect = sample["format"], sample["expect"]
        if format.startswith(("card", "lorebook", "obsidian")):
            continue
        with subtests.test(sample["file"]):
            content = (SAMPLES / sample["file"]).read_bytes()
            if "refused" not in expect:
                check(content, format, expect)
                continue
            with pytest.raises(Problem, match=CAUSES[format]):
                read(content)
            if "if_day_first" in expect:
                check(content, format, expect["if_day_first"], day_first=True)
                check(content, format, expect["if_month_first"], day_first=False)
