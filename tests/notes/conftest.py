import pytest

from tests.support.notebook import Notebook


@pytest.fixture
def notes(phone):
    return Notebook(phone.http)
