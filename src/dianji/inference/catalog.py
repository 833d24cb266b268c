"""The models that Dianji can run by itself."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from dianji.core.words import Language

# "chosen" is an encoder that a user named: only its files tell which kind it is, and how large.
Architecture = Literal["bert", "xlm-roberta", "llama", "qwen3", "chosen"]

CONFIG = "config.json"
WEIGHTS = "model.safetensors"
SENTENCEPIECE = "sentencepiece.bpe.model"
TOKENIZER = "tokenizer.json"
POOLING = "1_Pooling/config.json"

_HUB_PART = r"\w(?:[\w.-]{0,94}\w)?"


@dataclass(frozen=True)
class LocalModel:
    name: str
    language: Language | None
    download_bytes: int
    architecture: Architecture
    # These three tell a model from its relatives in a folder that a user supplies.
    layers: int
    width: int
    vocabulary: int
    reranks: bool = False
    folder: str | None = None  # where its files are, if it is not from the hub

    @property
    def chats(self) -> bool:
        return self.architecture in ("llama", "qwen3")

    @property
    def files(self) -> tuple[str, ...]:
        """What conversion reads of the hub's files, the weights last."""
        if self.architecture == "chosen":  # it needs one tokenizer, and may lack the pooling
            return CONFIG, POOLING, SENTENCEPIECE, TOKENIZER, WEIGHTS
        return CONFIG, TOKENIZER if self.chats else SENTENCEPIECE, WEIGHTS

    def accepts(self, model_type: object) -> bool:
        if self.architecture == "chosen":
            return model_type in ("bert", "xlm-roberta")
        return model_type == self.architecture


ENCODER = LocalModel(
    name="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    language=None,
    download_bytes=475_711_296,
    architecture="bert",
    layers=12,
    width=384,
    vocabulary=250_037,
)

RERANKER = LocalModel(
    name="cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    language=None,
    download_bytes=475_662_640,
    architecture="xlm-roberta",
    layers=12,
    width=384,
    vocabulary=250_002,
    reranks=True,
)

CHAT_MODELS: dict[Language, LocalModel] = {
    "en": LocalModel(
        name="HuggingFaceTB/SmolLM2-360M-Instruct",
        language="en",
        download_bytes=725_780_314,
        architecture="llama",
        layers=32,
        width=960,
        vocabulary=49_152,
    ),
    "zh": LocalModel(
        name="Qwen/Qwen3-0.6B",
        language="zh",
        download_bytes=1_514_723_708,
        architecture="qwen3",
        layers=28,
        width=1024,
        vocabulary=151_936,
    ),
}


def encoder_named(choice: str) -> LocalModel:
    """The encoder for "default", a hub name, or a folder's absolute path."""
    if choice.lower() in ("default", ENCODER.name.lower()):
        return ENCODER
    if Path(choice).is_absolute():
        return _encoder_in(Path(choice))
    # With "--", which the hub forbids too, two names could share a folder in the cache.
    if not re.fullmatch(f"{_HUB_PART}/{_HUB_PART}", choice, re.ASCII) or "--" in choice:
        raise ValueError(
            'An encoder is "default", a hub name such as "owner/name", '
            f"or a folder's absolute path, and {choice!r} is none of these."
        )
    if choice.lower() in (model.name.lower() for model in (RERANKER, *CHAT_MODELS.values())):
        raise ValueError(f"{choice} is not a sentence encoder.")
    return _chosen(choice)


def _encoder_in(folder: Path) -> LocalModel:
    try:
        folder = folder.resolve(strict=True)
        found = folder.is_dir()
    except (OSError, ValueError, RuntimeError):
        found = False
    if not found:
        raise ValueError(f"There is no folder at {str(folder)!r} to read an encoder from.")
    # Sizes and times, because hashing the weights would add seconds to every start.
    stamps = {}
    for name in _chosen("").files:
        with suppress(OSError):  # the store reports what is missing
            status = (folder / name).stat()
            stamps[name] = status.st_size, status.st_mtime_ns
    digest = hashlib.sha256(ascii((str(folder), stamps)).encode()).hexdigest()[:16]
    words = re.findall("[A-Za-z0-9]+", folder.name[:60])
    size = sum(size for size, _ in stamps.values())
    return _chosen("-".join(["folder", *words, digest]), size, str(folder))


def _chosen(name: str, size: int = 0, folder: str | None = None) -> LocalModel:
    return LocalModel(name, None, size, "chosen", layers=0, width=0, vocabulary=0, folder=folder)
