"""ChatGPT's data export: conversations.json, or its numbered parts."""

import re
from collections.abc import Iterator

from dianji.transfer.chats import dialogues
from dianji.transfer.chats.clocks import from_epoch, from_iso
from dianji.transfer.chats.dialogues import Turn
from dianji.transfer.chats.model import Conversation, Layout
from dianji.transfer.chats.reading import Loss, Reading, Skip
from dianji.transfer.chats.values import Record, label, listed, record, string, words
from dianji.transfer.files.upload import File

_KEYS = ("mapping", "current_node")
_MARK = re.compile("\ue200([^\ue200\ue201]*)\ue201|【[\\d:]+†[^【】]*】|[\ue200-\ue206]")
_FIRST_NAMED = re.compile(r'\["[^"]*", ?"([^"]*)"')
_REFERENCE = re.compile(r"turn\d+[a-z]+\d+|https?://|[\[{]|L\d+")


def _read(file: File, reading: Reading) -> Iterator[Conversation]:
    for place, chat in dialogues.numbered(file, *_KEYS):
        if not isinstance(nodes := chat.get("mapping"), dict):
            reading.lose(Loss.UNREADABLE, place)
            continue
        path = dialogues.path_to(_leaf(chat, nodes), nodes, "parent")
        abandoned = nodes.keys() - path
        reading.skip(Skip.BRANCH, sum(bool(_message(nodes[id])) for id in abandoned))
        turns = (turn for id in path if (turn := _turn(id, _message(nodes[id]), place, reading)))
        start = from_epoch(chat.get("create_time")) or from_iso(chat.get("create_time"))
        key = words(chat.get("conversation_id") or chat.get("id")) or string(
            chat.get("create_time")
        )
        lines = dialogues.lines(turns, start, place, reading)
        yield Conversation(key or place, words(chat.get("title")), lines)


def _message(node: object) -> Record:
    return record(record(node).get("message"))


def _leaf(chat: Record, nodes: Record) -> str:
    """The turn that was on screen last, or else the newest."""
    if (current := string(chat.get("current_node"))) in nodes:
        return current
    parents = {string(record(node).get("parent")) for node in nodes.values()}

    def written(id: str) -> float:
        at = from_epoch(_message(nodes[id]).get("create_time"))
        return at.timestamp() if at else 0

    return max(
        reversed([id for id in nodes if id not in parents] or nodes), key=written, default=""
    )


def _turn(id: str, message: Record, place: str, reading: Reading) -> Turn | None:
    if not message:
        return None
    role, content = label(record(message.get("author")).get("role")), record(message.get("content"))
    if role not in ("user", "assistant", "system", "developer", "tool"):
        reading.lose(Loss.UNKNOWN_KIND, f"a message in {place}")
        return None
    if (
        role not in ("user", "assistant")
        or label(message.get("recipient")) not in ("all", "")
        or record(message.get("metadata")).get("is_visually_hidden_from_conversation") is True
        or label(content.get("content_type")) not in ("text", "multimodal_text")
    ):
        reading.skip(Skip.HIDDEN)
        return None
    parts = listed(content.get("parts"))
    text = "\n".join(filter(None, map(_words_of, parts)))
    text = words(text if role == "user" else _MARK.sub(_visible, text))
    if not text and not any(isinstance(part, dict) for part in parts):
        return None
    written = message.get("create_time")
    return Turn(id, role == "user", from_epoch(written) or from_iso(written), text)


def _words_of(part: object) -> str:
    if isinstance(part, dict):
        is_spoken = label(part.get("content_type")) == "audio_transcription"
        return string(part.get("text")) if is_spoken else ""
    return string(part)


def _visible(mark: re.Match[str]) -> str:
    """A citation shows nothing. A link or a name shows its words."""
    kind, *fields = (mark[1] or "").split("\ue202")
    if "cite" in kind or not fields:
        return ""
    if named := _FIRST_NAMED.match(fields[0]):
        return named[1]
    return next((field for field in fields if not _REFERENCE.match(field)), "")


LAYOUT = Layout("chatgpt", "ChatGPT", lambda f: dialogues.place_of(f, *_KEYS) is not None, _read)
