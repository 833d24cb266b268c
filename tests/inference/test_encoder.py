import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from dianji.inference.catalog import ENCODER
from dianji.inference.encoder import Encoder
from tests.support.local_models import real_model, tiny_converted


@pytest.fixture(scope="module")
def encoder(tmp_path_factory: pytest.TempPathFactory) -> Encoder:
    return Encoder(tiny_converted(ENCODER, tmp_path_factory.mktemp("encoder")))


@pytest.fixture(scope="module")
def real() -> Encoder:
    return Encoder(real_model(ENCODER))


def directions(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors.astype(float), axis=1, keepdims=True)


def test_any_text_gives_a_full_range_vector(encoder):
    texts = ["", " \n", "猫" * 1_000_000, "🐈‍⬛", "a\0b", "\ud83d", "</s><pad>"]
    vectors = encoder.encode(texts)

    assert (vectors.shape, vectors.dtype) == ((len(texts), encoder.dimensions), np.int8)
    assert set(np.abs(vectors.astype(int)).max(axis=1)) == {127}


def test_no_texts_give_no_rows(encoder):
    assert encoder.encode([]).shape == (0, encoder.dimensions)


def test_a_vector_does_not_depend_on_its_batch_or_on_other_threads(encoder):
    texts = [f"{'cat ' * (number * 7 % 30)}{number}" for number in range(40)]
    alone = directions(np.vstack([encoder.encode([text]) for text in texts]))

    with ThreadPoolExecutor(4) as threads:
        for together in threads.map(encoder.encode, [texts] * 4):
            assert (directions(together) * alone).sum(axis=1).min() > 0.9995


def test_the_name_that_is_stored_beside_vectors_stays(real):
    assert (real.name, real.dimensions) == ("paraphrase-multilingual-MiniLM-L12-v2", 384)


def test_meaning_is_matched_across_languages(real):
    english = ["I adopted a kitten", "The train was late again", "My tooth hurts"]
    chinese = ["我领养了一只小猫", "火车又晚点了", "我牙疼"]
    cosines = directions(real.encode(english)) @ directions(real.encode(chinese)).T

    assert cosines.diagonal().min() > 0.8
    assert cosines[~np.eye(3, dtype=bool)].max() < 0.4


def test_a_query_does_not_wait_for_batches(real):
    def seconds(texts: list[str]) -> float:
        start = time.perf_counter()
        real.encode(texts)
        return time.perf_counter() - start

    with ThreadPoolExecutor(3) as threads:
        batches = [threads.submit(seconds, ["word " * 200] * 12) for _ in range(3)]
        queries = []
        while not any(batch.done() for batch in batches):
            queries.append(seconds(["cat"]))

    # Had they queued, each query would take as long as a step of a batch, which is two texts.
    step = max(batch.result() for batch in batches) / 18
    assert statistics.median(queries) < step / 2
