"""Some servers answer in one piece when asked to stream. This makes a stream of such an answer."""

import json
from typing import Any

from dianji.providers.presets import Api


def as_events(api: Api, document: object) -> bytes | None:
    """The answer as server-sent events, or None if the document is not an answer."""
    match api, document:
        case "openai", {"choices": [{"message": dict(message), **choice}, *_], **rest}:
            reason = choice.get("finish_reason") or "stop"
            if isinstance(calls := message.get("tool_calls"), list):
                whole = [each for each in calls if isinstance(each, dict)]
                message["tool_calls"] = [{**call, "index": at} for at, call in enumerate(whole)]
            delta = {**choice, "index": 0, "delta": message, "finish_reason": reason}
            return _event({**rest, "object": "chat.completion.chunk", "choices": [delta]})
        case "anthropic", {"content": list(blocks), **fields}:
            events = _replay(fields, blocks)
            return b"".join(_event(event, event["type"]) for event in events)
        case "gemini", ({"candidates": _} | {"promptFeedback": _}):
            return _event(document)
        case "gemini", [{"candidates": _} | {"promptFeedback": _}, *_] as chunks:
            return b"".join(map(_event, chunks))
    return None


def _replay(message: dict[object, object], blocks: list[object]) -> list[dict[str, Any]]:
    return [
        {"type": "message_start", "message": {**message, "content": []}},
        *(
            {"type": "content_block_start", "index": index, "content_block": block}
            for index, block in enumerate(blocks)
        ),
        {
            "type": "message_delta",
            "delta": {"stop_reason": message.get("stop_reason") or "end_turn"},
            "usage": message.get("usage"),
        },
        {"type": "message_stop"},
    ]


def _event(data: object, name: str | None = None) -> bytes:
    heading = f"event: {name}\n" if name else ""
    return f"{heading}data: {json.dumps(data)}\n\n".encode()
