"""Google's Gemini API."""

import base64
from typing import Any, ClassVar, cast

import httpx2
from google.genai import Client
from google.genai.client import DebugConfig
from google.genai.types import (
    ContentUnionDict,
    GenerateContentConfigDict,
    HttpOptions,
    HttpRetryOptions,
)
from pydantic_ai.messages import ModelMessage
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.models.google import GoogleModel, GoogleModelSettings
from pydantic_ai.profiles import DEFAULT_PROFILE
from pydantic_ai.providers.google import GoogleProvider
from pydantic_ai.usage import RequestUsage

from dianji.providers.prompts import Prompt, ToolCall, Turn
from dianji.providers.sdks.caller import NO_KEY, Caller

_ROLES = {"user": "user", "assistant": "model"}
# What Google says to send with a call that it has not signed, like one made by another model.
_UNSIGNED = base64.b64encode(b"skip_thought_signature_validator").decode()


class GeminiCaller(Caller):
    SAMPLE_ANSWER: ClassVar[object] = {
        "candidates": [{"content": {"parts": [{"text": "."}]}, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": 1, "candidatesTokenCount": 1},
    }

    def build_model(self, client: httpx2.AsyncClient) -> Model:
        options = HttpOptions(
            base_url=self.endpoint.base_url,
            api_version="v1beta",
            httpx_async_client=client,
            # Never used, but the SDK would otherwise make an unguarded one of its own.
            httpx_client=httpx2.Client(transport=httpx2.BaseTransport(), trust_env=False),
            retry_options=HttpRetryOptions(attempts=1),
        )
        sdk = Client(
            vertexai=False,
            api_key=NO_KEY,
            http_options=options,
            debug_config=DebugConfig(client_mode=None),  # Its recording mode writes chats to disk.
        )
        return _Model(
            self.endpoint.name,
            provider=GoogleProvider(client=sdk),
            profile=lambda _: DEFAULT_PROFILE,  # No guesses from the model's name.
        )

    def body(self, prompt: Prompt) -> dict[str, object]:
        config = dict(self.endpoint.switches)
        if self.endpoint.temperature is not None:
            config["temperature"] = self.endpoint.temperature
        turns = [{"role": _ROLES[t.role], "parts": _parts(t)} for t in prompt.turns]
        body: dict[str, object] = {"contents": turns, "generationConfig": config}
        if prompt.system:
            body["systemInstruction"] = {"parts": [{"text": prompt.system}]}
        if prompt.tools:
            declared = [
                {"name": t.name, "description": t.description, "parametersJsonSchema": t.parameters}
                for t in prompt.tools
            ]
            body["tools"] = [{"functionDeclarations": declared}]
        return body

    def cached_tokens(self, usage: RequestUsage) -> int | None:
        return usage.cache_read_tokens  # Its JSON leaves out every figure that is zero.


def _parts(turn: Turn) -> list[object]:
    parts: list[object] = [
        {"inlineData": {"mimeType": image.media_type, "data": image.encoded}}
        for image in turn.pictures
    ]
    parts += [
        {"functionResponse": {"name": each.call.name, "response": {"output": each.text}}}
        for each in turn.results
    ]
    if turn.text or not (parts or turn.calls):
        parts.append({"text": turn.text})
    return parts + [_call(call, is_first=not at) for at, call in enumerate(turn.calls)]


def _call(call: ToolCall, *, is_first: bool) -> object:
    part: dict[str, object] = {"functionCall": {"name": call.name, "args": call.parsed}}
    if call.signature or is_first:
        part["thoughtSignature"] = call.signature or _UNSIGNED
    return part


class _Model(GoogleModel):
    """Hands `extra_body` on to the SDK, which takes one although pydantic-ai does not pass it."""

    unsupported_settings = GoogleModel.unsupported_settings - {"extra_body"}

    async def _build_content_and_config(
        self,
        messages: list[ModelMessage],
        model_settings: GoogleModelSettings,
        model_request_parameters: ModelRequestParameters,
    ) -> tuple[list[ContentUnionDict], GenerateContentConfigDict]:
        contents, config = await super()._build_content_and_config(
            messages, model_settings, model_request_parameters
        )
        body = cast("dict[str, Any]", model_settings["extra_body"])
        config["http_options"] = {"extra_body": body}
        return contents, config
