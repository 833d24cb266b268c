from collections.abc import AsyncIterator, Iterator

import pytest

from dianji.providers.guard import Guard
from dianji.providers.remote import RemoteModels
from tests.support.scripted_model import ScriptedModel


@pytest.fixture
def anyio_backend() -> str:
    return "asyncio"


@pytest.fixture
def server() -> Iterator[ScriptedModel]:
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
async def remote() -> AsyncIterator[RemoteModels]:
    models = RemoteModels(Guard())
    yield models
    await models.aclose()
