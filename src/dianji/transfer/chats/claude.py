"""Claude's data export: conversations.json."""

from collections.abc import Iterator

from dianji.transfer.chats import dialogues
from dianji.transfer.chats.clocks import from_iso
from dianji.transfer.chats.dialogues import Turn
from dianji.transfer.chats.model import Conversation, Layout
from dianji.transfer.chats.reading import Loss, Reading, Skip
from dianji.transfer.chats.values import Record, label, listed, record, string, words
from dianji.transfer.files.upload import File

_KEY, _PARENT = "chat_messages", "parent_message_uuid"
_PLACEHOLDER = "```\nThis block is not supported on your current device yet.\n```"


def _read(file: File, reading: Reading) -> Iterator[Conversation]:
    for place, chat in dialogues.numbered(file, _KEY):
        if not isinstance(chat.get(_KEY), list):
            reading.lose(Loss.UNREADABLE, place)
            continue
        messages = list(map(record, chat[_KEY]))
        path = _last_branch(messages)
        reading.skip(Skip.BRANCH, len(messages) - len(path))
        turns = filter(None, (_turn(message, place, reading) for message in path))
        lines = dialogues.lines(turns, from_iso(chat.get("created_at")), place, reading)
        key = words(chat.get("uuid")) or words(chat.get("created_at")) or place
        yield Conversation(key, words(chat.get("name")), lines)


def _last_branch(messages: list[Record]) -> list[Record]:
    """Older exports have no links, and hold only one branch."""
    nodes = {string(message.get("uuid")): message for message in messages}
    parents = {string(message.get(_PARENT)) for message in messages} - {""}
    if parents.isdisjoint(nodes):
        return messages

    def written(id: str) -> float:
        at = from_iso(nodes[id].get("created_at"))
        return at.timestamp() if at else 0

    leaf = max(reversed([id for id in nodes if id not in parents] or nodes), key=written)
    path = [nodes[id] for id in dialogues.path_to(leaf, nodes, _PARENT)]
    if path[0].get(_PARENT):
        return path
    # A conversation that began before there were links.
    before = messages[: messages.index(path[0])]
    return [message for message in before if not message.get(_PARENT)] + path


def _turn(message: Record, place: str, reading: Reading) -> Turn | None:
    sender = label(message.get("sender"))
    if sender not in ("human", "assistant"):
        reading.lose(Loss.UNKNOWN_KIND, f"a message in {place}")
        return None
    if blocks := list(map(record, listed(message.get("content")))):
        texts = (words(each.get("text")) for each in blocks if label(each.get("type")) == "text")
        text = "\n\n".join(filter(None, texts))
    else:
        text = words(message.get("text")).replace(_PLACEHOLDER, "").strip()
    if not (text or message.get("attachments") or message.get("files")):
        return None
    at = from_iso(message.get("created_at"))
    return Turn(string(message.get("uuid")), sender == "human", at, text)


LAYOUT = Layout("claude", "Claude", lambda file: dialogues.place_of(file, _KEY) is not None, _read)
