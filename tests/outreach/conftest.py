import pytest

from tests.outreach.friend import Friend


@pytest.fixture
def friend(server, model):
    """A Tuesday evening in Shanghai, far from any festival."""
    server.clock.set("2027-03-09T20:00+08:00")
    model.default = Friend.answer
    return Friend(server, "Asia/Shanghai")
