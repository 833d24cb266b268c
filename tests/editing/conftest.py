import pytest

from tests.support.notebook import Notebook
from tests.support.tools import Tools


@pytest.fixture
def notes(phone):
    return Notebook(phone.http)


@pytest.fixture
def tools(phone):
    return Tools(phone.http)


@pytest.fixture
def database_url():
    return None
