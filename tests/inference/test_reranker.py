import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from dianji.inference.catalog import ENCODER, RERANKER
from dianji.inference.reranker import Reranker
from tests.support.local_models import real_model, tiny_converted

PASSAGES = [f"{'cat ' * (number * 7 % 30)}{number}" for number in range(80)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tiny_converted(RERANKER, tmp_path_factory.mktemp("reranker"))


@pytest.fixture(scope="module")
def reranker(folder: Path) -> Reranker:
    return Reranker(folder)


def test_any_text_gets_a_score(reranker):
    texts = ["", " \n", "猫" * 1_000_000, "🐈‍⬛", "a\0b", "\ud83d", "</s><pad>"]
    for query in texts:
        scores = reranker.score(query, texts)
        assert (scores.shape, scores.dtype) == ((len(texts),), np.float32)
        assert np.isfinite(scores).all()
    assert reranker.score("cat", []).shape == (0,)


def test_a_score_does_not_depend_on_other_passages_or_threads(reranker):
    alone = np.concatenate([reranker.score("dog", [passage]) for passage in PASSAGES])

    with ThreadPoolExecutor(3) as threads:
        for together in threads.map(reranker.score, ["dog"] * 3, [PASSAGES] * 3):
            assert np.abs(together - alone).mean() < alone.std() / 10


def test_the_start_of_a_query_and_the_end_of_a_passage_are_read(reranker):
    def score(query: str, passage: str) -> float:
        return reranker.score(query, [passage])[0]

    # Each letter is a token here, and so is the space that sentencepiece puts in front.
    assert score("a" * 47 + "x", "b") == score("a" * 47 + "y", "b") != score("a" * 46 + "y", "b")
    assert score("a", "x" + "b" * 110) == score("a", "y" + "b" * 110) != score("a", "y" + "b" * 109)


def test_scoring_writes_nothing_and_needs_no_temporary_folder(
    reranker, folder, tmp_path, monkeypatch
):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    scores = reranker.score("dog", PASSAGES[:5])
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))

    assert reranker.score("dog", PASSAGES[:5]).tolist() == scores.tolist()
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["model.bin", "words.bin", "words.json", "head.npy"])
def test_a_damaged_model_fails_on_loading_in_a_way_the_store_catches(tmp_path, name):
    damaged = tiny_converted(RERANKER, tmp_path)
    os.truncate(damaged / name, (damaged / name).stat().st_size // 2)

    with pytest.raises((RuntimeError, OSError, ValueError)):
        Reranker(damaged)


def test_the_real_model_finds_the_answer_across_languages():
    passages = ["The train was late again", "我的猫叫团子", "My neighbour has a cat"]
    scores = Reranker(real_model(RERANKER)).score("What's my cat called?", passages)

    assert scores[1] > 0 > scores[2] > scores[0]


_MEMORY = """
import sys, pathlib
from dianji.inference.encoder import Encoder
from dianji.inference.reranker import Reranker

def megabytes(field):
    return int(pathlib.Path("/proc/self/status").read_text().split(field)[1].split()[0]) / 1000

encoder = Encoder(pathlib.Path(sys.argv[1]))
before = megabytes("VmRSS:")
pathlib.Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
reranker = Reranker(pathlib.Path(sys.argv[2]))
letters = "".join(map(chr, range(0x4E00, 0x4E00 + 40 * 120)))
reranker.score(letters, [letters[at : at + 120] for at in range(0, len(letters), 120)])
print(megabytes("VmRSS:") - before, megabytes("VmHWM:") - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_real_model_takes_little_memory_beside_the_encoder():
    command = [sys.executable, "-c", _MEMORY, real_model(ENCODER), real_model(RERANKER)]
    after, peak = map(float, subprocess.check_output(command).split())

    # Its word table alone is 97 MB. The exact figures vary by several MB from run to run.
    assert after < 40
    assert peak < 90
