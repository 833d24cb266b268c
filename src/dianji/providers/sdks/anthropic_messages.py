"""Anthropic's Messages API."""

from typing import Any, ClassVar

import httpx2
from anthropic import AsyncAnthropic
from pydantic_ai.models import Model
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.profiles import DEFAULT_PROFILE
from pydantic_ai.providers.anthropic import AnthropicProvider

from dianji.providers.exchange import ANTHROPIC_VERSION
from dianji.providers.prompts import Image, Prompt, Thought, Turn
from dianji.providers.sdks.caller import CACHE_MARK, NO_KEY, Caller, chat_messages, content

# The API insists on a limit. This one leaves room for a model that cannot stop thinking.
MAX_TOKENS = 8192


class AnthropicCaller(Caller):
    SAMPLE_ANSWER: ClassVar[object] = {
        "id": "sample",
        "model": "sample",
        "content": [{"type": "text", "text": "."}],
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }

    def build_model(self, client: httpx2.AsyncClient) -> Model:
        sdk = AsyncAnthropic(
            base_url=self.endpoint.base_url,
            api_key=NO_KEY,
            http_client=client,
            max_retries=0,
            default_headers={"anthropic-version": ANTHROPIC_VERSION},
            open_telemetry=False,
        )
        return AnthropicModel(
            self.endpoint.name,
            provider=AnthropicProvider(anthropic_client=sdk),
            profile=lambda _: DEFAULT_PROFILE,  # No guesses from the model's name.
            settings={"max_tokens": MAX_TOKENS},
        )

    def body(self, prompt: Prompt) -> dict[str, object]:
        endpoint, marked = self.endpoint, self.endpoint.preset.marks_cache
        messages = chat_messages(prompt, _picture, _with_tools, marked=marked)
        body = {"messages": messages, **endpoint.switches}
        if prompt.tools:
            body["tools"] = [
                {
                    "name": each.name,
                    "description": each.description,
                    "input_schema": each.parameters,
                }
                for each in prompt.tools
            ]
        if prompt.system:
            body["system"] = content(prompt.system, marked=marked)
        if endpoint.temperature is not None:
            body["temperature"] = endpoint.temperature
        return body


def _with_tools(turn: Turn, marked: bool) -> list[dict[str, object]]:
    blocks: list[dict[str, Any]] = [
        *(_thinking(each) for call in turn.calls for each in call.thoughts if each.signature),
        *(
            {"type": "tool_result", "tool_use_id": r.call.id, "content": r.text}
            for r in turn.results
        ),
        *([{"type": "text", "text": turn.text}] if turn.text else []),
        *({"type": "tool_use", "id": c.id, "name": c.name, "input": c.parsed} for c in turn.calls),
    ]
    if marked:
        blocks[-1] |= CACHE_MARK
    return [{"role": turn.role, "content": blocks}]


def _thinking(thought: Thought) -> dict[str, object]:
    if thought.kind == "redacted_thinking":
        return {"type": "redacted_thinking", "data": thought.signature}
    return {"type": "thinking", "thinking": thought.text, "signature": thought.signature}


def _picture(image: Image) -> object:
    source = {"type": "base64", "media_type": image.media_type, "data": image.encoded}
    return {"type": "image", "source": source}
