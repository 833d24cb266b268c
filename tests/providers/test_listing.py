from contextlib import aclosing

import pytest

from dianji.providers.failures import ProviderFailure
from dianji.providers.guard import Guard
from dianji.providers.remote import Deadlines, ListedModel, RemoteModels
from tests.providers.wire import KEY, endpoint_at
from tests.support.scripted_model import PAUSE

pytestmark = pytest.mark.anyio

GEMINI = [
    {"name": "models/a", "inputTokenLimit": 9, "supportedGenerationMethods": ["generateContent"]},
    {"name": "models/b", "inputTokenLimit": 9, "supportedGenerationMethods": ["embedContent"]},
]


@pytest.mark.parametrize(
    ("preset", "path", "body", "context"),
    [
        ("openai", "/v1/models", {"data": [{"id": "a"}]}, None),
        ("kimi", "/v1/models", {"data": [{"id": "a", "context_length": 9}]}, 9),
        ("siliconflow", "/v1/models?sub_type=chat", {"data": [{"id": "a"}]}, None),
        ("anthropic", "/v1/models?limit=1000", {"data": [{"id": "a", "max_input_tokens": 9}]}, 9),
        ("gemini", "/v1beta/models?pageSize=1000", {"models": GEMINI}, 9),
        (
            "relay",
            "/v1/models",
            [7, {"id": 1}, {"id": "a"}, {"id": "a", "max_model_len": "x"}],
            None,
        ),
    ],
)
async def test_a_listing(remote, model, preset, path, body, context):
    model.will_fail(200, body)

    assert await remote.list_models(endpoint_at(model, preset)) == [ListedModel("a", context)]
    assert model.requests[0].path == path
    assert KEY in str(model.requests[0].headers)


LOADED = {"key": "a", "loaded_instances": [{"config": {"context_length": 4096}}]}


@pytest.mark.parametrize(
    ("preset", "path", "status", "details", "context"),
    [
        ("llamacpp", "/props", 200, {"default_generation_settings": {"n_ctx": 4096}}, 4096),
        ("lmstudio", "/api/v1/models", 200, {"models": [{"key": "b"}, LOADED]}, 4096),
        ("lmstudio", "/api/v1/models", 404, {}, None),
    ],
)
async def test_a_local_servers_loaded_context(
    remote, model, preset, path, status, details, context
):
    model.will_fail(200, {"data": [{"id": "a"}]})
    model.will_fail(status, details)

    assert await remote.list_models(endpoint_at(model, preset)) == [ListedModel("a", context)]
    assert model.requests[1].path == path


async def test_a_provider_without_a_listing_is_not_asked(remote, model):
    assert await remote.list_models(endpoint_at(model, "glm")) == []
    assert model.requests == []


async def test_ollama_before_its_first_model(remote, model):
    model.will_fail(200, {"object": "list", "data": None})

    assert await remote.list_models(endpoint_at(model, "ollama")) == []


@pytest.mark.parametrize(
    ("status", "body", "code"),
    [
        (401, {"error": {"message": "no"}}, "bad_key"),
        (404, {"error": {"message": "Invalid URL (GET /models)"}}, "not_an_api"),
        (200, "<html></html>", "not_an_api"),
        (200, {"hello": "world"}, "not_an_api"),
        (200, "{broken", "not_an_api"),
        (200, {"error": {"code": "insufficient_user_quota"}}, "no_credit"),
    ],
)
async def test_a_failed_listing(remote, model, status, body, code):
    model.will_fail(status, body)

    with pytest.raises(ProviderFailure, match=code) as raised:
        await remote.list_models(endpoint_at(model))
    assert raised.value.__context__ is None


async def test_a_listing_has_a_deadline(model):
    model.will_send(PAUSE)
    async with aclosing(RemoteModels(Guard(), Deadlines(listing=0.2))) as remote:
        with pytest.raises(ProviderFailure, match="timed_out"):
            await remote.list_models(endpoint_at(model))
