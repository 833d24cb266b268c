import pytest


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def database_url():
    return None
