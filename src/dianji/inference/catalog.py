"""The models that Dianji can run by itself."""

from dataclasses import dataclass
from typing import Literal

from dianji.core.words import Language

Architecture = Literal["bert", "xlm-roberta", "llama", "qwen3"]

CONFIG = "config.json"
WEIGHTS = "model.safetensors"
SENTENCEPIECE = "sentencepiece.bpe.model"
TOKENIZER = "tokenizer.json"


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

    @property
    def chats(self) -> bool:
        return self.architecture in ("llama", "qwen3")

    @property
    def files(self) -> tuple[str, ...]:
        """What conversion needs of the hub's files, smallest first."""
        return CONFIG, TOKENIZER if self.chats else SENTENCEPIECE, WEIGHTS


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
