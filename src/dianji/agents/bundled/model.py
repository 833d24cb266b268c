"""One step of the model's, through the relay."""

import os
from collections.abc import Callable

from dianji.agents.bundled.requests import Failure, Json, Requests, documents


def name() -> str:
    return os.environ["OPENAI_MODEL"]


def ask(
    requests: Requests, messages: list[Json], tools: list[Json], say: Callable[[str], None]
) -> list[Json]:
    """Passes its words on as they come, and answers its calls. The relay does the retrying."""
    url = f"{os.environ['OPENAI_BASE_URL']}/chat/completions"
    headers = {"Authorization": f"Bearer {os.environ['OPENAI_API_KEY']}"}
    body = {"model": name(), "messages": messages, "tools": [*map(_offer, tools)], "stream": True}
    calls = None
    with requests.post(url, headers, body) as response:
        for chunk in documents(response):
            if "error" in chunk:
                raise Failure(chunk["error"]["message"])
            [choice] = chunk["choices"]
            if text := choice["delta"].get("content"):
                say(text)
            if choice["finish_reason"]:
                calls = list(choice["delta"].get("tool_calls", []))  # the relay sends them whole
    if calls is None:
        raise Failure("The model's answer stopped before its end.")
    return calls


def _offer(tool: Json) -> Json:
    described = {"description": tool.get("description"), "parameters": tool["inputSchema"]}
    return {"type": "function", "function": {"name": tool["name"], **described}}
