"""Each API's answers as bytes, and a way to make one call and keep all that came of it."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from dianji.providers.failures import ProviderFailure
from dianji.providers.guard import Reach
from dianji.providers.presets import PRESETS
from dianji.providers.prompts import Piece, Prompt, Turn
from dianji.providers.remote import Endpoint, RemoteModels
from tests.support.scripted_model import ScriptedModel

KEY = "sk-the-users-key"
PROMPT = Prompt(
    "Be kind.",
    (Turn("user", "我的猫叫年糕"), Turn("assistant", "Sweet name"), Turn("user", "It is 9:00. Hi")),
)
ONE_OF_EACH_API = ["deepseek", "anthropic", "gemini"]


@dataclass
class Outcome:
    pieces: list[Piece] = field(default_factory=list)
    failure: ProviderFailure | None = None

    @property
    def text(self) -> str:
        return "".join(piece for piece in self.pieces if isinstance(piece, str))

    @property
    def code(self) -> str | None:
        return self.failure.code if self.failure else None


def endpoint_at(model: ScriptedModel, preset: str = "relay", **changes: Any) -> Endpoint:
    url = model.url if PRESETS[preset].api == "openai" else model.url.removesuffix("/v1")
    return replace(Endpoint(PRESETS[preset], url, "some-model", KEY, Reach(True)), **changes)


async def ask(remote: RemoteModels, endpoint: Endpoint, prompt: Prompt = PROMPT) -> Outcome:
    outcome = Outcome()
    try:
        async for piece in remote.stream(endpoint, prompt):
            outcome.pieces.append(piece)
    except ProviderFailure as failure:
        outcome.failure = failure
    return outcome


def data(document: object) -> bytes:
    return f"data: {json.dumps(document)}\n\n".encode()


def chunk(text: str = "", finish: str | None = None, **more: object) -> bytes:
    choice = {"index": 0, "delta": {"content": text}, "finish_reason": finish}
    return data({"id": "c", "model": "m", "created": 1, "choices": [choice], **more})


def anthropic_event(kind: str, **fields: object) -> bytes:
    return f"event: {kind}\n".encode() + data({"type": kind, **fields})


def anthropic_stream(text: str, finish: str | None = "end_turn") -> bytes:
    usage = {
        "input_tokens": 10,
        "cache_read_input_tokens": 70,
        "cache_creation_input_tokens": 20,
        "output_tokens": 1,
    }
    message = {"id": "m", "role": "assistant", "model": "m", "content": [], "usage": usage}
    thought = {"type": "thinking", "thinking": "", "signature": ""}
    events = [
        anthropic_event("message_start", message=message),
        anthropic_event("content_block_start", index=0, content_block=thought),
        anthropic_event(
            "content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": "hmm"}
        ),
        anthropic_event("content_block_stop", index=0),
        anthropic_event("content_block_start", index=1, content_block={"type": "text", "text": ""}),
        anthropic_event("ping"),
        anthropic_event("content_block_delta", index=1, delta={"type": "text_delta", "text": text}),
    ]
    if finish:
        events += [
            anthropic_event("content_block_stop", index=1),
            anthropic_event(
                "message_delta", delta={"stop_reason": finish}, usage={"output_tokens": 5}
            ),
            anthropic_event("message_stop"),
        ]
    return b"".join(events)


def gemini_stream(text: str, finish: str | None = "STOP") -> bytes:
    def candidate(part: object, **more: object) -> list[object]:
        return [{"content": {"role": "model", "parts": [part]}, **more}]

    usage = {"promptTokenCount": 100, "candidatesTokenCount": 5, "cachedContentTokenCount": 70}
    events = [
        {"candidates": candidate({"text": "hmm", "thought": True})},
        {"candidates": candidate({"text": text})},
    ]
    if finish:
        ending = candidate({"text": ""}, finishReason=finish)
        events.append({"candidates": ending, "usageMetadata": usage})
    return b"".join(map(data, events))


def saying(preset: str, text: str, *, whole: bool = True) -> bytes:
    match PRESETS[preset].api:
        case "anthropic":
            return anthropic_stream(text, "end_turn" if whole else None)
        case "gemini":
            return gemini_stream(text, "STOP" if whole else None)
    usage = {
        "prompt_tokens": 100,
        "completion_tokens": 5,
        "prompt_tokens_details": {"cached_tokens": 70},
    }
    ending = chunk(finish="stop") + data({"choices": [], "usage": usage}) + b"data: [DONE]\n\n"
    thought = data({"choices": [{"index": 0, "delta": {"reasoning_content": "hmm"}}]})
    return thought + chunk(text) + (ending if whole else b"")
