"""Imports the one SDK that an endpoint needs. All of this blocks, and belongs in a thread."""

import asyncio
import logging
import threading
from dataclasses import replace

import httpx2

from dianji.providers.endpoints import Endpoint
from dianji.providers.exchange import Exchange
from dianji.providers.guard import plain_client
from dianji.providers.presets import Api
from dianji.providers.prompts import Prompt, Turn
from dianji.providers.sdks.caller import Caller

_loaded: dict[Api, type[Caller]] = {}
_loading = threading.Lock()


def build_caller(endpoint: Endpoint, connections: httpx2.AsyncBaseTransport) -> Caller:
    api = endpoint.preset.api
    with _loading:
        if api not in _loaded:
            kind = _import(api)
            # At lower levels, which variables like OPENAI_LOG turn on, they log whole requests.
            for name in ("openai", "anthropic", "google_genai", "httpx2", "httpcore2"):
                logging.getLogger(name).setLevel(logging.ERROR)
            _rehearse(kind, endpoint)
            _loaded[api] = kind
    return _loaded[api](endpoint, plain_client(Exchange(endpoint, connections)))


def _import(api: Api) -> type[Caller]:
    if api == "anthropic":
        from dianji.providers.sdks.anthropic_messages import AnthropicCaller

        return AnthropicCaller
    if api == "gemini":
        from dianji.providers.sdks.gemini import GeminiCaller

        return GeminiCaller
    from dianji.providers.sdks.openai_chat import OpenAICaller

    return OpenAICaller


def _rehearse(kind: type[Caller], endpoint: Endpoint) -> None:
    """An SDK's first call imports and builds much more, so make it here, in memory."""
    endpoint = replace(endpoint, name="sample", key=None)
    stand_in = httpx2.MockTransport(lambda _: httpx2.Response(200, json=kind.SAMPLE_ANSWER))
    caller = kind(endpoint, plain_client(Exchange(endpoint, stand_in)))
    asyncio.run(caller.call(Prompt(".", (Turn("user", "."),)), lambda _: None))
