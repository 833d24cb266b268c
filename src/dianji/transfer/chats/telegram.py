"""Telegram Desktop's result.json, for one chat or a whole account.

A chat is one huge object, so a first pass notes each chat's particulars and counts its messages,
and a second streams the messages.
"""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from dianji.transfer.chats.clocks import WallClock, from_epoch, from_iso
from dianji.transfer.chats.model import Conversation, Layout, Line
from dianji.transfer.chats.reading import Loss, Reading, Skip
from dianji.transfer.chats.values import Record, label, string, words
from dianji.transfer.files import json_stream
from dianji.transfer.files.upload import File

# The path of a chat's messages, by that of the chat.
_LISTS = {
    chat: f"{chat}.messages".removeprefix(".")
    for chat in ("", "chats.list.item", "left_chats.list.item")
}
_SIGNS = {"chats.list", "left_chats.list", "personal_information.user_id"} | {
    f"messages.item.{key}" for key in ("date_unixtime", "from_id", "actor_id", "text_entities")
}
_MESSAGES_JUDGED = 500


def _matches(file: File) -> bool:
    paths = file.json_paths
    is_chat = {"type", "id", "messages"} <= paths or {
        "messages.item.from",
        "messages.item.date",
    } <= paths
    return is_chat or bool(paths & _SIGNS)


def _outline(file: File) -> tuple[str, dict[str, list[Record]]]:
    """The account's own id, if the file has it, and the chats by their path."""
    owner = ""
    chats: dict[str, list[Record]] = {path: [] for path in _LISTS}
    for path, event, value in json_stream.outline(file.text, set(_LISTS.values())):
        parent, _, key = path.rpartition(".")
        if path == "personal_information.user_id":
            owner = _number(value)
        elif path in chats and event == "start_map":
            chats[path].append({})
        elif event == "count" and chats[parent]:
            chats[parent][-1]["count"] = chats[parent][-1].get("count", 0) + value
        elif chats.get(parent) and key in ("name", "type", "id"):
            chats[parent][-1][key] = words(value)
    return owner, chats


def _read(file: File, reading: Reading) -> Iterator[Conversation]:
    owner, found = _outline(file)
    for path, chats in found.items():
        messages = (m for m in file.json_items(f"{_LISTS[path]}.item") if isinstance(m, dict))
        for chat in chats:
            if count := chat.get("count"):
                own, name = islice(messages, count), chat.get("name", "")
                yield Conversation(chat.get("id") or name, name, _lines(chat, own, owner, reading))
                deque(own, 0)


def _lines(
    chat: Record, messages: Iterator[Record], owner: str | None, reading: Reading
) -> Iterator[Line]:
    first = list(islice(messages, _MESSAGES_JUDGED))
    owner = owner or _the_remaining_sender(chat, first)
    clock = WallClock(reading.zone)
    for number, message in enumerate(chain(first, messages), 1):
        kind = label(message.get("type", "message"))
        if kind in ("service", "unsupported"):
            reading.skip(Skip.NOTICE)
        elif kind != "message":
            reading.lose(Loss.UNKNOWN_KIND, _place(number, chat))
        elif "forwarded_from" in message:
            reading.skip(Skip.FORWARDED)
        elif at := from_epoch(message.get("date_unixtime")) or from_iso(message.get("date"), clock):
            sender = _number(message.get("from_id"))
            name = words(message.get("from")) or words(message.get("from_id"))
            is_user = sender == owner if sender and owner is not None else None
            text = words(_joined(message.get("text") or message.get("rich_message")))
            id = string(message.get("id")) if chat.get("id") else ""
            yield Line(sender or name, name, is_user, at, text, id or None)
        else:
            reading.lose(Loss.NO_TIME, _place(number, chat))


def _place(number: int, chat: Record) -> str:
    return f"message {number:,} of {chat.get('name', '')[:64] or 'a chat'}"


def _the_remaining_sender(chat: Record, messages: list[Record]) -> str | None:
    """A chat of two has the other person's id. None where the senders do not bear that out."""
    if (kind := label(chat.get("type"))) not in ("personal_chat", "bot_chat", "saved_messages"):
        return None
    senders = {_number(message.get("from_id")) for message in messages} - {""}
    if kind != "saved_messages":
        senders.discard(chat.get("id", ""))
    return senders.pop() if len(senders) == 1 and chat.get("id") else None


def _number(id: object) -> str:
    """Old exports have 123 where newer ones have "user123"."""
    return words(id).removeprefix("user")


def _joined(text: object) -> str:
    if isinstance(text, list):
        return "".join(map(_joined, text))
    if not isinstance(text, dict):
        return string(text)
    for key in ("blocks", "items"):
        if isinstance(text.get(key), list):
            return "\n".join(filter(None, map(_joined, text[key])))
    return _joined(text.get("text") or text.get("content") or text.get("caption"))


LAYOUT = Layout("telegram", "Telegram", _matches, _read)
