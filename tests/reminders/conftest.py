import pytest

from tests.support.reminders import Reminders


@pytest.fixture
def reminders(server, phone, clock):
    """On a Wednesday afternoon in Shanghai."""
    clock.set("2027-03-10T14:10:00+08:00")
    phone.http.patch("/api/account", json={"time_zone": "Asia/Shanghai", "reflects": False})
    return Reminders(phone, server)
