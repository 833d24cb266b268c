import json
import os
import subprocess
import sys

import pytest

from dianji.providers.presets import PRESETS
from dianji.providers.prompts import Prompt, Turn, Usage
from tests.providers.wire import KEY, ONE_OF_EACH_API, ask, chunk, data, endpoint_at, saying

pytestmark = pytest.mark.anyio

OFF = {"thinking": {"type": "disabled"}}
SWITCHES = {
    "openai": {"reasoning_effort": "none"},
    "deepseek": OFF,
    "qwen": {"enable_thinking": False},
    "kimi": OFF,
    "glm": OFF,
    "doubao": OFF,
    "siliconflow": {"enable_thinking": False},
    "minimax": {"reasoning_split": True},
    "ollama": {"reasoning_effort": "none"},
    "lmstudio": {},
    "llamacpp": {"reasoning_effort": "none"},
    "relay": {},
}


def marked(text):
    return [{"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}]


MARKED_TURNS = [
    {"role": "user", "content": "我的猫叫年糕"},
    {"role": "assistant", "content": marked("Sweet name")},
    {"role": "user", "content": "It is 9:00. Hi"},
]


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_preset_gives_text_then_usage_and_no_reasoning(remote, model, preset):
    model.will_send(saying(preset, "你好"))

    outcome = await ask(remote, endpoint_at(model, preset))

    assert (outcome.pieces, outcome.code) == (["你好", Usage(100, 5, 70)], None)


@pytest.mark.parametrize(("preset", "switches"), SWITCHES.items())
async def test_an_openai_style_request(remote, model, preset, switches):
    await ask(remote, endpoint_at(model, preset))

    (request,) = model.requests
    assert request.path == "/v1/chat/completions"
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    assert request.body == {
        "model": "some-model",
        "stream": True,
        "stream_options": {"include_usage": True},
        "messages": [
            {"role": "system", "content": "Be kind."},
            {"role": "user", "content": "我的猫叫年糕"},
            {"role": "assistant", "content": "Sweet name"},
            {"role": "user", "content": "It is 9:00. Hi"},
        ],
        **switches,
    }


async def test_an_openrouter_request_marks_what_stays_the_same(remote, model):
    await ask(remote, endpoint_at(model, "openrouter"))

    body = model.requests[0].body
    assert body["messages"] == [{"role": "system", "content": marked("Be kind.")}, *MARKED_TURNS]
    assert body["reasoning"] == {"enabled": False}


async def test_an_anthropic_request(remote, model):
    await ask(remote, endpoint_at(model, "anthropic", url=model.url + "/", temperature=0.5))

    (request,) = model.requests
    assert request.path == "/v1/messages"
    assert request.headers["x-api-key"] == KEY
    assert request.headers["anthropic-version"] == "2023-06-01"
    assert request.body == {
        "model": "some-model",
        "stream": True,
        "max_tokens": 8192,
        "temperature": 0.5,
        "system": marked("Be kind."),
        "messages": MARKED_TURNS,
        **OFF,
    }


async def test_a_gemini_request(remote, model):
    await ask(remote, endpoint_at(model, "gemini", temperature=0.5))

    (request,) = model.requests
    assert request.path == "/v1beta/models/some-model:streamGenerateContent?alt=sse"
    assert request.headers["x-goog-api-key"] == KEY
    assert request.body == {
        "systemInstruction": {"parts": [{"text": "Be kind."}]},
        "contents": [
            {"role": "user", "parts": [{"text": "我的猫叫年糕"}]},
            {"role": "model", "parts": [{"text": "Sweet name"}]},
            {"role": "user", "parts": [{"text": "It is 9:00. Hi"}]},
        ],
        "generationConfig": {
            "responseModalities": ["TEXT"],
            "temperature": 0.5,
            "thinkingConfig": {"thinkingBudget": 0},
        },
    }


@pytest.mark.parametrize(
    ("preset", "gone", "kept"),
    [
        ("openai", "reasoning_effort", "include_usage"),
        ("anthropic", "thinking", "cache_control"),
        ("gemini", "thinking", "systemInstruction"),
        ("relay", "stream_options", "Be kind."),
    ],
)
async def test_a_plain_request_leaves_out_only_the_switches(remote, model, preset, gone, kept):
    await ask(remote, endpoint_at(model, preset))
    await ask(remote, endpoint_at(model, preset, plain=True))

    usual, plain = (json.dumps(request.body) for request in model.requests)
    assert (gone in usual, gone in plain, kept in plain) == (True, False, True)


@pytest.mark.parametrize(
    ("preset", "name"),
    [("relay", "o3"), ("relay", "qwen/qwen3"), ("anthropic", "claude-opus-5")],
)
async def test_a_models_name_changes_nothing_else(remote, model, preset, name):
    await ask(remote, endpoint_at(model, preset, temperature=0))
    await ask(remote, endpoint_at(model, preset, temperature=0, name=name))

    usual, named = (request.body for request in model.requests)
    assert named == usual | {"model": name, "temperature": 0}


async def test_a_first_message_without_a_persona(remote, model):
    await ask(remote, endpoint_at(model, "openrouter"), Prompt("", (Turn("user", "Hi"),)))

    assert model.requests[0].body["messages"] == [{"role": "user", "content": "Hi"}]


COUNTS = {"prompt_tokens": 9, "completion_tokens": 2}
KIMI_ENDING = {"delta": {}, "finish_reason": "stop", "usage": {**COUNTS, "cached_tokens": 4}}


@pytest.mark.parametrize(
    ("ending", "usage"),
    [
        (chunk(finish="stop"), []),
        (chunk(finish="stop", usage=COUNTS), [Usage(9, 2, None)]),
        (chunk(usage=COUNTS) + chunk(finish="stop", usage=COUNTS), [Usage(9, 2, None)]),
        (chunk(finish="stop", usage={**COUNTS, "prompt_cache_hit_tokens": 4}), [Usage(9, 2, 4)]),
        (data({"choices": [KIMI_ENDING]}), [Usage(9, 2, 4)]),
        (chunk(finish="stop", usage={"prompt_tokens": None}), []),
    ],
    ids=["missing", "uncached", "repeated", "deepseek", "kimi", "null"],
)
async def test_usage_in_each_of_its_places(remote, model, ending, usage):
    model.will_send(chunk("Hi"), ending)

    outcome = await ask(remote, endpoint_at(model))

    assert (outcome.pieces, outcome.code) == (["Hi", *usage], None)


@pytest.mark.parametrize(
    ("chunks", "text"),
    [
        (["<thi", "nk>hmm</th", "ink>\n\nHi", " there"], "Hi there"),
        (["hmm</think>", "Hi"], "hmm</think>Hi"),
        (["a \ud83d", "\ude00 b\0", "\ude00"], "a 😀 b\ufffd"),
    ],
    ids=["paired tags", "lone closing tag", "split emoji"],
)
async def test_the_visible_text(remote, model, chunks, text):
    model.will_send(*map(chunk, chunks), chunk(finish="stop"))

    assert (await ask(remote, endpoint_at(model))).text == text


GEMINI_ANSWER = {
    "candidates": [{"content": {"parts": [{"text": "Hi"}]}, "finishReason": "STOP"}],
    "usageMetadata": {"promptTokenCount": 9, "candidatesTokenCount": 2},
}
ANTHROPIC_ANSWER = {
    "id": "m",
    "model": "m",
    "content": [{"type": "text", "text": "Hi"}],
    "stop_reason": "end_turn",
    "usage": {"input_tokens": 9, "output_tokens": 2},
}
OPENAI_MESSAGE = {"role": "assistant", "content": "Hi", "reasoning_content": "hmm"}


@pytest.mark.parametrize(
    ("preset", "answer"),
    [
        ("relay", {"choices": [{"message": OPENAI_MESSAGE}], "usage": COUNTS}),
        ("anthropic", ANTHROPIC_ANSWER),
        ("gemini", GEMINI_ANSWER),
        ("gemini", [GEMINI_ANSWER]),
    ],
)
async def test_an_unstreamed_answer_works(remote, model, preset, answer):
    model.will_send(b"\n\n", json.dumps(answer).encode(), content_type="application/json")

    outcome = await ask(remote, endpoint_at(model, preset))

    cached = 0 if preset == "gemini" else None  # It leaves out a figure that is zero.
    assert (outcome.pieces, outcome.code) == (["Hi", Usage(9, 2, cached)], None)


async def test_a_mislabelled_stream_works(remote, model):
    model.will_send(saying("relay", "Hi"), content_type="text/html")

    assert (await ask(remote, endpoint_at(model))).text == "Hi"


@pytest.mark.parametrize("preset", ONE_OF_EACH_API)
async def test_the_operators_variables_reach_no_host(remote, model, monkeypatch, preset):
    for name in [
        "OPENAI_API_KEY",
        "OPENAI_ADMIN_KEY",
        "OPENAI_ORG_ID",
        "OPENAI_PROJECT_ID",
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_AUTH_TOKEN",
        "GOOGLE_API_KEY",
        "GOOGLE_CLOUD_PROJECT",
        "GOOGLE_GENAI_API_VERSION",
    ]:
        monkeypatch.setenv(name, "ambient")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "X-Secret: ambient\nAuthorization: ambient")
    for name in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "HTTP_PROXY"):
        monkeypatch.setenv(name, model.url + "/ambient")
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
    model.will_send(saying(preset, "Hi"))

    assert (await ask(remote, endpoint_at(model, preset, key=None))).text == "Hi"

    (request,) = model.requests
    assert request.path.startswith("/v1")
    assert "ambient" not in f"{request.path} {request.headers} {request.body}"
    assert not {"authorization", "x-api-key", "x-goog-api-key"} & set(
        map(str.lower, request.headers)
    )


def test_only_the_sdk_in_use_is_imported_and_it_logs_nothing(model):
    script = f"""
import asyncio, sys
from dianji.providers import guard, presets, prompts, remote, sentences
def loaded():
    print(*(name for name in ("pydantic_ai", "openai", "anthropic", "google.genai")
            if name in sys.modules))
async def main():
    loaded()
    models = remote.RemoteModels(guard.Guard())
    relay = presets.PRESETS["relay"]
    endpoint = remote.Endpoint(relay, {model.url!r}, "m", "k", guard.Reach(True))
    [_ async for _ in models.stream(endpoint, prompts.Prompt("", (prompts.Turn("user", "Hi"),)))]
    await models.aclose()
    loaded()
asyncio.run(main())
"""
    environment = {**os.environ, "OPENAI_LOG": "info"}
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=environment, check=True
    )

    assert (run.stdout.splitlines(), run.stderr) == (["", "pydantic_ai openai"], "")
