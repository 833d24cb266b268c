import shutil
from datetime import timedelta

import pytest
from sqlalchemy import update

from dianji.core.database import SERVER
from dianji.index.tables import states
from dianji.inference.catalog import ENCODER
from dianji.inference.folders import Shelf
from tests.support.local_models import fake_hub, real_model
from tests.support.phone import eventually, lines

HISTORY = [
    "I can't eat prawns, they make my throat swell",
    *(f"The number {number} bus was late" for number in range(150)),
    "明天要去医院看牙",
]


@pytest.fixture
def with_encoder(tmp_path):
    """Puts the real encoder into the test's own cache."""
    source, target = real_model(ENCODER), Shelf(tmp_path / "cache", ENCODER).ready

    def install():
        shutil.copytree(source, target.with_name("arriving")).rename(target)

    return install


def caught_up(phone):
    state = phone.get("/index")
    return state["embedded"] == state["messages"]


def test_words_serve_while_the_hub_refuses_and_meaning_joins_when_the_encoder_comes(
    start_server, with_encoder, monkeypatch
):
    with fake_hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        phone = start_server(encoder="default").phone()
        phone.archive(lines(HISTORY, step=timedelta(hours=1)))
        eventually(lambda: phone.http.get("/api/local-models").json()["encoder"]["problem"], 60)
    assert phone.recall("什么时候看牙")[0]["id"] == "m151"
    assert phone.get("/index") == {"messages": 152, "embedded": 0}

    with_encoder()
    eventually(lambda: caught_up(phone), 60)

    assert phone.recall("对虾过敏")[0]["id"] == "m0"
    assert phone.recall("dentist appointment")[0]["id"] == "m151"


def test_vectors_outlast_a_restart_and_are_made_again_for_another_encoder(
    start_server, with_encoder
):
    with_encoder()
    server = start_server(encoder="default")
    phone = server.phone()
    phone.archive(lines(HISTORY, step=timedelta(hours=1)))
    eventually(lambda: caught_up(phone), 60)
    server.restart()
    assert caught_up(server.phone())
    with server.database.write(SERVER) as db:
        db.execute(update(states).values(encoder="an older one"))

    server.restart()
    phone = server.phone()

    assert phone.recall("prawns")[0]["id"] == "m0"
    eventually(lambda: caught_up(phone) and phone.recall("对虾过敏")[0]["id"] == "m0", 60)
    assert phone.get("/index") == {"messages": 152, "embedded": 152}
