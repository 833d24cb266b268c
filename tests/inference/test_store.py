import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from dianji.inference import catalog
from dianji.inference.encoder import Encoder
from dianji.inference.store import ModelStore, Progress, Source
from tests.support.local_models import FakeHub, fake_hub, tiny, tiny_files, tiny_folder

ENCODER = tiny(catalog.ENCODER)
ENGLISH, CHINESE = tiny(catalog.CHAT_MODELS["en"]), tiny(catalog.CHAT_MODELS["zh"])
PATIENCE = 60


@pytest.fixture
def hub(monkeypatch: pytest.MonkeyPatch) -> Iterator[FakeHub]:
    with fake_hub() as hub:
        hub.serve(ENCODER, ENGLISH, CHINESE)
        for name in list(os.environ):
            if name.upper().endswith(("_PROXY", "_OFFLINE")):
                monkeypatch.delenv(name)
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        yield hub


@pytest.fixture
def cache(tmp_path: Path) -> Path:
    return tmp_path / "缓存 cache"


@pytest.fixture
def store(cache: Path, hub: FakeHub) -> Iterator[ModelStore]:
    with closing(ModelStore(cache)) as store:
        yield store


@pytest.fixture
def dead_address() -> Iterator[str]:
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{deaf.getsockname()[1]}"


def eventually(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def weights_in(cache: Path) -> int:
    return sum(path.stat().st_size for path in cache.rglob(catalog.WEIGHTS))


def weight_requests(hub: FakeHub) -> list[str | None]:
    """The range that each request for weights asked for."""
    gets = [each for each in hub.requests if each.method == "GET"]
    return [each.headers.get("range") for each in gets if each.path.endswith(catalog.WEIGHTS)]


def problem_of(store: ModelStore, source: Source) -> str | None:
    store.start([ENCODER], source)
    assert store.wait([ENCODER], PATIENCE) is None
    assert store.progress(ENCODER).state == "failed"
    return store.progress(ENCODER).problem


def test_a_download_shows_its_bytes_and_leaves_only_the_converted_model(store, hub, cache):
    size = ENCODER.download_bytes
    assert store.progress(ENCODER) == Progress("absent", 0, size)
    hub.hold()

    store.start([ENCODER], Source())
    assert store.progress(ENCODER).state == "downloading"
    eventually(lambda: size / 4 < store.progress(ENCODER).done_bytes < size)
    store.start([ENCODER], Source())
    assert store.wait([ENCODER], 0.05) is None
    hub.release()
    folder = store.wait([ENCODER], PATIENCE)
    store.start([ENCODER], Source())

    assert store.progress(ENCODER) == Progress("ready", size, size)
    assert Encoder(folder).encode(["hello"]).any()
    assert ModelStore(cache).path(ENCODER) == folder
    assert weights_in(cache) == 0
    assert weight_requests(hub) == [None]


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_refused_model_gives_way_to_the_next_with_no_idle_moment(store, hub, status):
    hub.refuse(CHINESE, status)
    hub.hold()

    store.start([CHINESE, ENGLISH], Source())
    while store.progress(CHINESE).state == "downloading":
        time.sleep(0.0001)

    assert store.progress(ENGLISH).state == "downloading"
    assert store.progress(CHINESE).problem == "refused"


def test_waiting_gives_the_model_that_was_to_be_had(store, hub):
    hub.refuse(CHINESE)
    store.start([CHINESE, ENGLISH], Source())
    assert store.wait([CHINESE, ENGLISH], PATIENCE) == store.path(ENGLISH) is not None


def test_a_hub_in_trouble_is_no_reason_to_take_the_other_model(store, hub):
    hub.refuse(CHINESE, 503)
    store.start([CHINESE, ENGLISH], Source())

    assert store.wait([CHINESE, ENGLISH], PATIENCE) is None
    assert store.progress(CHINESE).problem == "unreachable"
    assert store.progress(ENGLISH).state == "absent"


def test_a_mirror_that_is_down_or_mistyped_is_unreachable(store, dead_address):
    for mirror in (dead_address, "not an address", "http://\0"):
        assert problem_of(store, Source(mirror=mirror)) == "unreachable"


def test_a_silent_hub_is_given_up_whatever_the_environment_says(hub, monkeypatch):
    hub.silent = True
    monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", "100000")
    script = (
        "from dianji.inference import catalog, download; download.ANSWER_SECONDS = 0.5;"
        "download.look_up(catalog.ENCODER, catalog.CONFIG)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE)
    assert b"FetchFailed: unreachable" in run.stderr


def test_offline_mode_stops_the_hub_but_not_a_mirror_which_gets_no_token(store, hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    assert problem_of(store, Source()) == "unreachable"

    with fake_hub() as mirror:
        mirror.serve(ENCODER)
        store.start([ENCODER], Source(mirror=f"{mirror.url}/"))
        assert store.wait([ENCODER], PATIENCE)

    assert not hub.requests
    assert "hf_made_up" not in repr(mirror.requests)


def test_a_proxy_carries_the_download(store, hub, dead_address):
    store.start([ENCODER], Source(mirror=dead_address, proxy=hub.url))
    assert store.wait([ENCODER], PATIENCE)


def test_a_cut_connection_is_resumed(store, hub):
    hub.cuts = 1
    store.start([ENCODER], Source())

    assert store.wait([ENCODER], PATIENCE)
    assert [bool(each) for each in weight_requests(hub)] == [False, True]


def test_a_download_that_arrives_changed_is_thrown_away(store, hub, cache):
    hub.garbles = True
    assert problem_of(store, Source()) == "bad_files"
    assert weights_in(cache) == 0


def test_a_killed_server_leaves_no_child_and_the_next_one_resumes(store, hub, cache):
    hub.hold()
    script = (
        "import sys, pathlib; from dianji.inference import catalog, store;"
        "models = store.ModelStore(pathlib.Path(sys.argv[1]));"
        "models.start([catalog.ENCODER], store.Source()); models.wait([catalog.ENCODER], 60)"
    )
    with subprocess.Popen([sys.executable, "-c", script, cache]) as server:
        eventually(lambda: weights_in(cache))
        children = psutil.Process(server.pid).children(recursive=True)
        server.kill()

    def ended(child: psutil.Process) -> bool:
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert children
    eventually(lambda: all(map(ended, children)))
    assert store.progress(ENCODER).state == "absent"
    kept = weights_in(cache)
    half_converted = next(cache.rglob("download")).with_name("converting")
    half_converted.mkdir()
    (half_converted / "model.bin").write_bytes(b"cut short")

    hub.release()
    store.start([ENCODER], Source())
    assert Encoder(store.wait([ENCODER], PATIENCE)).dimensions == ENCODER.width
    assert weight_requests(hub) == [None, f"bytes={kept}-"]


def test_closing_ends_the_work_and_part_of_an_outdated_file_is_not_resumed(store, hub, cache):
    hub.models[ENCODER.name][catalog.WEIGHTS] = bytes(200_000)
    hub.hold()
    store.start([ENCODER], Source())
    eventually(lambda: weights_in(cache))
    store.close()
    assert store.progress(ENCODER).state == "absent"

    hub.serve(ENCODER)
    hub.release()
    store.start([ENCODER], Source())
    assert store.wait([ENCODER], PATIENCE)


def test_two_stores_on_one_cache_download_once(store, hub, cache):
    hub.hold()
    with closing(ModelStore(cache)) as other:
        store.start([ENCODER], Source())
        other.start([ENCODER], Source())
        eventually(lambda: weights_in(cache))
        assert store.progress(ENCODER).done_bytes and other.progress(ENCODER).done_bytes
        hub.release()
        assert store.wait([ENCODER], PATIENCE) and other.wait([ENCODER], PATIENCE)
    assert weight_requests(hub) == [None]


def test_a_folder_replaces_a_stalled_download_and_is_left_as_it_was(store, hub, cache, tmp_path):
    hub.hold()
    store.start([ENCODER], Source())
    eventually(lambda: weights_in(cache))
    folder = tiny_folder(ENCODER, tmp_path / "mine")

    store.start([ENCODER], Source(folder=folder))

    assert store.wait([ENCODER], PATIENCE)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == tiny_files(ENCODER)
    assert weights_in(cache) == 0


def test_a_folder_that_holds_the_other_model_gives_that_one(store, hub, tmp_path):
    store.start([ENGLISH, CHINESE], Source(folder=tiny_folder(CHINESE, tmp_path / "mine")))

    assert store.wait([ENGLISH, CHINESE], PATIENCE) == store.path(CHINESE) is not None
    assert not hub.requests


def test_a_folder_without_the_model_is_a_bad_folder(store, tmp_path):
    relative = tiny_folder(ENCODER, tmp_path / "relative")
    config = json.loads((relative / catalog.CONFIG).read_bytes()) | {"num_hidden_layers": 1}
    (relative / catalog.CONFIG).write_text(json.dumps(config))

    for folder in (tmp_path / "missing", tiny_folder(ENGLISH, tmp_path / "other"), relative):
        assert problem_of(store, Source(folder=folder)) == "bad_folder"


def test_damaged_weights_in_a_folder_are_reported_and_kept(store, tmp_path):
    folder = tiny_folder(ENCODER, tmp_path / "mine")
    os.truncate(folder / catalog.WEIGHTS, 50_000)

    assert problem_of(store, Source(folder=folder)) == "bad_files"
    assert weights_in(folder) == 50_000


def test_a_cache_that_cannot_be_written_is_reported(store, cache):
    cache.write_text("a file where the folder should be")
    assert problem_of(store, Source()) == "disk_full"


def test_importing_loads_none_of_the_heavy_libraries():
    script = (
        "import sys; from dianji.inference import catalog, chat_model, encoder, reranker, store;"
        "print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"ctranslate2", "tokenizers", "sentencepiece", "huggingface_hub"}
