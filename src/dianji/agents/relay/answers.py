"""The model's answer in OpenAI's two forms."""

import json
import secrets
import time
from abc import ABC, abstractmethod

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Send

from dianji.core.schemas import Notice
from dianji.providers.prompts import Piece, ToolCall, Usage


def refusal(reason: Notice, status: int = 400) -> Response:
    """400 whatever the cause, since agents would retry a 429 or a 500."""
    return _json(_error(reason), status)


class Answer(ABC):
    def __init__(self, model: str, request: Request, send: Send) -> None:
        self._request = request
        self._send = send
        self._heading = {"id": secrets.token_hex(12), "created": int(time.time()), "model": model}
        self._calls: list[dict[str, object]] = []
        self._usage = Usage(0, 0)

    async def add(self, piece: Piece) -> None:
        if isinstance(piece, Usage):
            self._usage = piece
        elif isinstance(piece, ToolCall):
            function = {"name": piece.name, "arguments": piece.arguments}
            call = {"id": piece.id, "type": "function", "function": function}
            self._calls.append({"index": len(self._calls), **call})
        else:
            await self._say(piece if isinstance(piece, str) else "")

    async def fail(self, reason: Notice) -> None:
        await self._respond(refusal(reason))

    @abstractmethod
    async def finish(self) -> None: ...

    @abstractmethod
    async def _say(self, text: str) -> None: ...

    async def _respond(self, response: Response) -> None:
        await response(self._request.scope, self._request.receive, self._send)

    def _ending(self, kind: str, field: str, message: dict[str, object]) -> dict[str, object]:
        message = {"role": "assistant", **message}
        if self._calls:
            message["tool_calls"] = self._calls
        reason = "tool_calls" if self._calls else "stop"
        read, written = self._usage.input_tokens, self._usage.output_tokens
        usage = {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
            "prompt_tokens_details": {"cached_tokens": self._usage.cached_tokens or 0},
        }
        choice = {"index": 0, field: message, "finish_reason": reason}
        return {**self._heading, "object": kind, "choices": [choice], "usage": usage}


class Whole(Answer):
    _text = ""

    async def finish(self) -> None:
        message: dict[str, object] = {"content": self._text or None}
        await self._respond(_json(self._ending("chat.completion", "message", message), 200))

    async def _say(self, text: str) -> None:
        self._text += text


class Streamed(Answer):
    """It begins with the first piece, so that an earlier failure can still be a status."""

    _KIND = "chat.completion.chunk"
    _has_begun = _has_ended = False

    async def fail(self, reason: Notice) -> None:
        if self._has_begun:
            await self._write(_event(_error(reason)), more=False)
        else:
            await super().fail(reason)

    async def finish(self) -> None:
        ending = _event(self._ending(self._KIND, "delta", {}))
        await self._write(ending + b"data: [DONE]\n\n", more=False)

    async def _say(self, text: str) -> None:
        delta = {"content": text} if self._has_begun else {"role": "assistant", "content": text}
        choice = {"index": 0, "delta": delta, "finish_reason": None}
        chunk = {**self._heading, "object": self._KIND, "choices": [choice]}
        await self._write(_event(chunk), more=True)

    async def _write(self, data: bytes, *, more: bool) -> None:
        if not self._has_begun:
            self._has_begun = True
            headers = [(b"content-type", b"text/event-stream")]
            await self._send({"type": "http.response.start", "status": 200, "headers": headers})
        if not self._has_ended:
            self._has_ended = not more
            await self._send({"type": "http.response.body", "body": data, "more_body": more})


def _error(reason: Notice) -> object:
    error = {"message": reason.detail, "type": "invalid_request_error", "code": reason.code}
    return {"error": error}


def _json(document: object, status: int) -> Response:
    return Response(json.dumps(document), status, media_type="application/json")


def _event(document: object) -> bytes:
    return f"data: {json.dumps(document)}\n\n".encode()
