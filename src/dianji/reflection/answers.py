"""Reads a model's answer. `wording.py` shows the format; a line that is malformed is dropped."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from dianji.memory.claims import NAME_CHARACTERS, TEXT_CHARACTERS
from dianji.replies.cleaning import Cleaner

MOST_LINES = 24  # of each kind
_UNSTATED_CONFIDENCE = 0.5

_NAMES = "remember|ended|link|diary|日记"
_START = rf"(?:(?:\[\[?|【【?) ?|^[ \t*-]*)({_NAMES}) ?[:：|]"
# In brackets a line may run over several. Without them it ends where the next begins.
_LINE = re.compile(
    rf"{_START}(.*?)(?:\]\](?!\])|】】|(?={_START})|\Z)", re.IGNORECASE | re.MULTILINE | re.DOTALL
)
_HANDLE = re.compile(r"[#\[]?([KN]) ?(\d{1,3})\]?", re.IGNORECASE)
_LABEL = re.compile(r"\s*#?N ?(\d{1,3})\s*[|:：]", re.IGNORECASE)
_REPLACES = re.compile(
    r"\|\s*(?:replaces?|updates?|取代|替代|替换|代替) ?[:：=]?"
    r"((?:[ ,，、#]*K ?\d{1,3})+)\s*(?=\||$)",
    re.IGNORECASE,
)
_PLACEHOLDERS = ("your entry", "你的日记", "type", "类型")


class Remark(NamedTuple):
    label: str  # such as N1
    body: str  # of a remember marker
    replaces: tuple[str, ...]  # such as K2


class Ending(NamedTuple):
    handle: str
    words: str


class Link(NamedTuple):
    ends: tuple[str, str]
    type: str
    reason: str
    confidence: float


@dataclass
class Answer:
    remarks: list[Remark] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    diary: str = ""


def read(text: str, *, hold: bool) -> Answer | None:
    """None if nothing in it is in the format."""
    cleaner = Cleaner(hold=hold)
    # Neither database stores a NUL or half of a surrogate pair.
    rest = cleaner.feed(re.sub("[\0\ud800-\udfff]", "", text)).text + cleaner.finish()
    lines = [(each.name, each.body) for each in cleaner.take_markers() if each.name == "remember"]
    lines += [(found[1].lower(), _body(found)) for found in _LINE.finditer(rest)]
    answer = Answer()
    for name, body in lines:
        parts = [each.strip() for each in re.split("[|｜]", body.partition("\n")[0])]
        if name == "remember":
            answer.remarks.append(_remark(body.replace("｜", "|"), len(answer.remarks) + 1))
        elif name == "ended":
            answer.endings += _ending(parts)
        elif name == "link":
            answer.links += _link(parts)
        elif body not in _PLACEHOLDERS and len(body) <= TEXT_CHARACTERS:
            answer.diary = body or answer.diary
    for some in (answer.remarks, answer.endings, answer.links):
        del some[MOST_LINES:]
    return answer if answer != Answer() else None


def _body(line: re.Match[str]) -> str:
    body = line[2].strip().removesuffix("```").strip()
    is_closed = line[0].endswith(("]]", "】】"))
    return body if is_closed or not line[0].startswith(("[", "【")) else body.rstrip("]】")


def _remark(body: str, number: int) -> Remark:
    if label := _LABEL.match(body):
        number, body = int(label[1]), body[label.end() :]
    replaces = [f"K{int(n)}" for each in _REPLACES.findall(body) for n in re.findall(r"\d+", each)]
    return Remark(f"N{number}", _REPLACES.sub("", body).strip(), tuple(replaces))


def _handle(text: str) -> str:
    found = _HANDLE.fullmatch(text)
    return f"{found[1].upper()}{int(found[2])}" if found else ""


def _ending(parts: list[str]) -> list[Ending]:
    handle, words = _handle(parts[0]), " ".join(parts[1:])[:TEXT_CHARACTERS]
    return [Ending(handle, words)] if handle else []


def _link(parts: list[str]) -> list[Link]:
    confidence = _UNSTATED_CONFIDENCE
    if found := re.fullmatch(r"(\d{1,3}(?:\.\d+)?|\.\d+) ?(%?)", parts[-1]):
        confidence, parts = float(found[1]) / (100 if found[2] else 1), parts[:-1]
    if len(parts) < 3 or confidence > 1:
        return []
    if not _handle(parts[1]):  # from, type, to
        parts = [parts[0], parts[2], parts[1], *parts[3:]]
    ends, kind, reason = (_handle(parts[0]), _handle(parts[1])), parts[2], " ".join(parts[3:])
    fits = 0 < len(kind) <= NAME_CHARACTERS and len(reason) <= TEXT_CHARACTERS
    is_whole = all(ends) and fits and kind not in _PLACEHOLDERS
    return [Link(ends, kind, reason, confidence)] if is_whole else []
