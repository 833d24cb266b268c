import json
from pathlib import Path

import pytest

from dianji.inference.catalog import (
    CHAT_MODELS,
    CONFIG,
    ENCODER,
    SENTENCEPIECE,
    TOKENIZER,
    WEIGHTS,
)
from dianji.inference.conversion import convert
from dianji.inference.problems import FetchFailed
from tests.support.local_models import tiny_files, tiny_folder

QWEN = CHAT_MODELS["zh"]


def converted(work: Path, **changes: object) -> bytes:
    originals = tiny_folder(QWEN, work / "originals")
    config = json.loads((originals / CONFIG).read_bytes()) | changes
    kept = {key: value for key, value in config.items() if value is not None}
    (originals / CONFIG).write_text(json.dumps(kept))
    convert(QWEN, originals, work / "converted")
    return (work / "converted" / "model.bin").read_bytes()


def test_both_spellings_of_rope_theta_are_read(tmp_path):
    rope = {"rope_type": "default", "rope_theta": 5000}
    new = converted(tmp_path / "new", rope_theta=None, rope_parameters=rope)

    assert new == converted(tmp_path / "old", rope_theta=5000)
    assert new != converted(tmp_path / "other")


@pytest.mark.parametrize(
    "changes",
    [
        {"model_type": "llama"},
        {"head_dim": 16},
        {"num_hidden_layers": 3},
        {"tie_word_embeddings": False},
        {"attention_bias": True},
        {"rope_scaling": {"rope_type": "yarn", "factor": 4}},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_a_config_that_would_convert_to_nonsense_is_refused(tmp_path, changes):
    with pytest.raises(FetchFailed, match="bad_files"):
        converted(tmp_path, **changes)


@pytest.mark.parametrize("content", [b"", b"[]", b"<html>Please sign in</html>"])
@pytest.mark.parametrize(
    ("model", "name"),
    [(ENCODER, CONFIG), (ENCODER, WEIGHTS), (ENCODER, SENTENCEPIECE), (QWEN, TOKENIZER)],
)
def test_a_file_that_is_something_else_is_refused(tmp_path, model, name, content):
    originals = tiny_folder(model, tmp_path / "originals")
    (originals / name).write_bytes(content)

    with pytest.raises(FetchFailed, match="bad_files"):
        convert(model, originals, tmp_path / "converted")


def test_the_other_models_tokenizer_is_refused(tmp_path):
    originals = tiny_folder(QWEN, tmp_path / "originals")
    (originals / TOKENIZER).write_bytes(tiny_files(CHAT_MODELS["en"])[TOKENIZER])

    with pytest.raises(FetchFailed, match="bad_files"):
        convert(QWEN, originals, tmp_path / "converted")
