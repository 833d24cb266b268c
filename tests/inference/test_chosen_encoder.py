import json
import os
import string
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load, save

from dianji.inference import catalog
from dianji.inference.catalog import (
    CONFIG,
    POOLING,
    SENTENCEPIECE,
    TOKENIZER,
    WEIGHTS,
    encoder_named,
)
from dianji.inference.conversion import convert
from dianji.inference.encoder import Encoder
from dianji.inference.problems import FetchFailed
from dianji.inference.store import ModelStore, Source
from tests.support.local_models import FakeHub, fake_hub, tiny_encoder_files

PATIENCE = 60
Files = dict[str, bytes]


@pytest.fixture
def hub(monkeypatch: pytest.MonkeyPatch) -> Iterator[FakeHub]:
    for name in list(os.environ):
        if name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    with fake_hub() as hub:
        yield hub


@pytest.fixture
def store(tmp_path: Path) -> Iterator[ModelStore]:
    with closing(ModelStore(tmp_path / "cache")) as store:
        yield store


def with_word_pieces() -> Files:
    specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
    words = [*specials, *string.ascii_lowercase, *(f"##{c}" for c in string.ascii_lowercase)]
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "padding": {
            "strategy": {"Fixed": 128},
            "direction": "Right",
            "pad_id": 0,
            "pad_type_id": 0,
            "pad_token": "[PAD]",
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "sep": ["[SEP]", 3], "cls": ["[CLS]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {word: number for number, word in enumerate(words)},
        },
    }
    files = tiny_encoder_files("bert") | {TOKENIZER: json.dumps(tokenizer).encode()}
    del files[SENTENCEPIECE]
    return files


def pooled(**config: object) -> Files:
    return tiny_encoder_files("bert") | {POOLING: json.dumps(config).encode()}


def written(files: Files, folder: Path) -> str:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return str(folder)


def vector(files: Files, work: Path, text: str = "my cat") -> list[int]:
    convert(encoder_named(written(files, work / "in")), work / "in", work / "out")
    return Encoder(work / "out").encode([text])[0].tolist()


def test_the_default_is_the_same_model_under_either_name():
    assert encoder_named("default") is encoder_named(catalog.ENCODER.name) is catalog.ENCODER


@pytest.mark.parametrize(
    "choice",
    ["", "none", "./model", "../x", "a/b/c", "a--b/c", "a/b\n", "/no/such", "/\0", __file__],
    ids=lambda choice: ascii(choice[-12:]),
)
def test_what_names_no_encoder_is_explained(choice):
    with pytest.raises(ValueError, match=r"none of these|no folder"):
        encoder_named(choice)


def test_a_built_in_model_of_another_kind_is_no_encoder():
    for model in (catalog.RERANKER, *catalog.CHAT_MODELS.values()):
        with pytest.raises(ValueError, match="not a sentence encoder"):
            encoder_named(model.name)


def test_a_folders_name_is_safe_and_follows_its_weights(tmp_path):
    folder = written(tiny_encoder_files("bert"), tmp_path / "我的 model; v2")
    first = encoder_named(folder)
    assert first == encoder_named(f"{folder}/")
    assert first.name.isascii() and first.name.replace("-", "").isalnum()

    os.utime(Path(folder, WEIGHTS), (1, 1))
    assert encoder_named(folder).name != first.name


def test_a_hub_encoder_with_only_tokenizer_json_reads_any_text(store, hub):
    model = encoder_named(f"someone/{catalog.ENCODER.name.partition('/')[2]}")
    hub.models[model.name] = with_word_pieces()
    store.start([model], Source(mirror=hub.url))
    encoder = Encoder(store.wait([model], PATIENCE))
    texts = ["cat", "dog", "", "a\0\ud83d", "a " * 100_000]

    assert encoder.name == model.name
    assert len(np.unique(encoder.encode(texts), axis=0)) == len(texts)


def test_the_hubs_pooling_is_fetched_and_a_second_tokenizer_is_not(store, hub, tmp_path):
    model, files = encoder_named("someone/model"), pooled(pooling_mode="cls")
    hub.models[model.name] = files | {TOKENIZER: b"{}"}
    store.start([model], Source(mirror=hub.url))
    encoder = Encoder(store.wait([model], PATIENCE))

    assert encoder.encode(["my cat"])[0].tolist() == vector(files, tmp_path)
    assert not any(request.path.endswith(TOKENIZER) for request in hub.requests)


def test_a_folder_is_used_whatever_the_source_says(store, hub, tmp_path):
    model = encoder_named(written(tiny_encoder_files("xlm-roberta"), tmp_path / "mine"))
    store.start([model], Source(mirror=hub.url, folder=tmp_path / "elsewhere"))

    # This one has room for fewer tokens than Dianji would read.
    assert Encoder(store.wait([model], PATIENCE)).encode(["a" * 500]).any()
    assert not hub.requests


def test_another_architecture_fails_before_its_weights_are_fetched(store, hub, tmp_path):
    files = tiny_encoder_files("mpnet")
    hub.models["someone/model"] = files
    for choice, problem in [
        ("someone/model", "bad_files"),
        (written(files, tmp_path / "mine"), "bad_folder"),
    ]:
        model = encoder_named(choice)
        store.start([model], Source(mirror=hub.url))
        assert store.wait([model], PATIENCE) is None
        assert store.progress(model).problem == problem
    assert [each.path for each in hub.requests if each.method == "GET"] == [
        f"/someone/model/resolve/main/{CONFIG}"
    ]


def test_pooling_is_as_the_model_says_and_otherwise_the_mean(tmp_path):
    mean = vector(tiny_encoder_files("bert"), tmp_path / "absent")
    first = vector(pooled(pooling_mode="cls"), tmp_path / "named")

    assert mean != first
    for flag, expected in ((True, first), (False, mean)):
        files = pooled(pooling_mode_cls_token=flag, pooling_mode_mean_tokens=not flag)
        assert vector(files, tmp_path / str(flag)) == expected
    with pytest.raises(FetchFailed, match="bad_files"):
        vector(pooled(pooling_mode_max_tokens=True), tmp_path / "max")


def test_xlm_roberta_is_bert_with_its_positions_two_later(tmp_path):
    files = tiny_encoder_files("xlm-roberta")
    tensors, name = load(files[WEIGHTS]), "embeddings.position_embeddings.weight"
    tensors[name] = np.roll(tensors[name], 2, axis=0)
    files[WEIGHTS] = save({f"roberta.{key}": values for key, values in tensors.items()})

    assert vector(files, tmp_path / "xlm") == vector(tiny_encoder_files("bert"), tmp_path / "bert")
