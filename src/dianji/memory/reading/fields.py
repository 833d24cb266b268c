"""The fields of a `[[remember:…]]` marker, with their labels and quotes."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from dianji.memory.reading.spelling import unquoted
from dianji.recall.terms import shadow

_LABELS = {
    "subject": "subject|who|主体|主语",
    "attribute": "attribute|attr|predicate|属性",
    "value": "value|值|属性值",
    "time": "time|date|when|时间|日期",
    "text": "text|what|description|内容|描述",
    "importance": "importance|priority|imp|重要性|重要度|重要程度|权重",
    "cues": "cues?|cue[ _]words|keywords?|tags?|线索词?|关键[词字]|提示词|触发词|标签",
    "cites": "cites?|sources?|refs?|来源|引用",
    "certainty": "certainty",
    "since": "since|from|start|开始|起始",
    "until": "until|till|end|结束|截止",
    "valid_at": "valid[ _]at",
    "invalid_at": "invalid[ _]at",
}
_LABEL = "(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items()) + ") ?[:=]"
_ESCAPED = {ord(each): f"\\u{ord(each):04x}" for each in "|｜[]【】\x85\u2028\u2029"}


class Malformed(ValueError):
    pass


class Field(NamedTuple):
    whole: str  # as written, label and all
    label: str | None
    text: str  # without the label and the quotes
    quoted: bool

    @property
    def word(self) -> str:
        """Folded, to compare with keywords."""
        return shadow(self.text[:120])


def rows(body: str) -> list[list[Field]]:
    """The fields of each claim. A marker holds one, unless each of its lines is a whole claim."""
    lines = [line.strip() for line in body.replace("｜", "|").splitlines() if line.strip()]
    if all(line.count("|") >= 2 and "|" not in (line[0], line[-1]) for line in lines):
        return [_split(line) for line in lines]
    joined = lines[0]
    for line in lines[1:]:
        parted = joined.endswith("|") or line.startswith("|") or not field(line).label
        joined += f" {line}" if parted else f"|{line}"
    return [_split(joined)]


def field(whole: str) -> Field:
    whole = whole.strip()
    found = re.match(_LABEL, shadow(whole[:20]))
    text = whole[found.end() :].strip() if found else whole
    return Field(whole, found and found.lastgroup, *_unquote(text))


def unlabelled(labelled: Field) -> Field:
    """For a place where what looks like a label is part of the text."""
    return Field(labelled.whole, None, *_unquote(labelled.whole))


def quote(text: str) -> str:
    """A JSON string with nothing in it that ends a field, a line or the marker."""
    return json.dumps(text, ensure_ascii=False).translate(_ESCAPED)


def is_plain(text: str) -> bool:
    """Whether a text reads back the same without quotes."""
    return (
        text.isprintable()
        and not re.search(r"[|｜\[\]【】]", text)
        and field(text)[1:] == (None, text, False)
    )


def _split(line: str) -> list[Field]:
    return [field(part) for part in line.strip("|").split("|")]


def _unquote(text: str) -> tuple[str, bool]:
    if len(text) > 1 and text[0] == text[-1] == '"':
        with suppress(ValueError):
            return json.loads(text), True
    # Title marks are part of a title.
    bare = text if text.startswith("《") else unquoted(text)
    return bare, bare != text
