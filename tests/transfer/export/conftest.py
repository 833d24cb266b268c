import pytest


@pytest.fixture
def elsewhere(start_server, tmp_path):
    """Another server, always on SQLite: with PostgreSQL, each test crosses between the two."""
    return start_server(data=tmp_path / "elsewhere", database_url=None)
