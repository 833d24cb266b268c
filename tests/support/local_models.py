"""Tiny random models, a hub on loopback that serves them, and the real models."""

import hashlib
import io
import json
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save
from sentencepiece import SentencePieceTrainer

from dianji.inference.catalog import CONFIG, SENTENCEPIECE, TOKENIZER, WEIGHTS, LocalModel
from dianji.inference.store import ModelStore, Source, default_cache

# Read now, before a test points the home folder somewhere temporary.
_REAL_CACHE = default_cache()
_LAYERS, _WIDTH, _INNER, _VOCABULARY = 2, 64, 96, 320

Shapes = dict[str, tuple[int, ...]]


def real_model(model: LocalModel) -> Path:
    """The converted model in the user's cache, fetched on first use."""
    path, problem = _fetch_once(model)
    if problem in ("unreachable", "refused"):
        pytest.skip(f"{model.name} is not in the cache, and the hub is {problem}")
    assert path, f"{model.name} could not be made ready: {problem}"
    return path


@cache
def _fetch_once(model: LocalModel) -> tuple[Path | None, str | None]:
    with closing(ModelStore(_REAL_CACHE)) as store:
        store.start([model], Source())
        return store.wait([model], timeout=1800), store.progress(model).problem


def tiny(model: LocalModel) -> LocalModel:
    """The catalog entry that `tiny_files` matches. Only a folder is held to an entry's shape."""
    size = sum(map(len, tiny_files(model).values()))
    return replace(model, download_bytes=size, layers=_LAYERS, width=_WIDTH, vocabulary=_VOCABULARY)


def tiny_files(model: LocalModel) -> dict[str, bytes]:
    """The hub's files for a random model of the same architecture."""
    if model.chats:
        return dict(_decoder(model.architecture))
    return tiny_encoder_files(model.architecture, reranks=model.reranks)


def tiny_encoder_files(architecture: str, *, reranks: bool = False) -> dict[str, bytes]:
    return dict(_encoder(architecture, reranks))


def tiny_folder(model: LocalModel, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in tiny_files(model).items():
        (folder / name).write_bytes(content)
    return folder


def tiny_converted(model: LocalModel, work: Path) -> Path:
    """A folder that `Encoder`, `Reranker` or `ChatModel` loads."""
    from dianji.inference.conversion import convert

    convert(tiny(model), tiny_folder(model, work / "originals"), work / "converted")
    return work / "converted"


def _files(config: dict[str, Any], shapes: Shapes, dtype: type) -> dict[str, bytes]:
    random = np.random.default_rng(0)

    def values(name: str, shape: tuple[int, ...]) -> Any:
        if name.lower().endswith("norm.weight"):
            return random.uniform(0.5, 1.5, shape).astype(dtype)
        return random.normal(0, 0.1, shape).astype(dtype)

    config = config | {
        "num_hidden_layers": _LAYERS,
        "hidden_size": _WIDTH,
        "intermediate_size": _INNER,
        "num_attention_heads": 4,
        "vocab_size": _VOCABULARY,
    }
    tensors = {name: values(name, shape) for name, shape in shapes.items()}
    return {CONFIG: json.dumps(config).encode(), WEIGHTS: save(tensors, {"format": "pt"})}


@cache
def _encoder(architecture: str, reranks: bool) -> dict[str, bytes]:
    positions = 200 if reranks else 128
    square = (_WIDTH, _WIDTH)
    parts: Shapes = {f"attention.self.{part}": square for part in ("query", "key", "value")} | {
        "attention.output.dense": square,
        "attention.output.LayerNorm": (_WIDTH,),
        "intermediate.dense": (_INNER, _WIDTH),
        "output.dense": (_WIDTH, _INNER),
        "output.LayerNorm": (_WIDTH,),
    }
    shapes: Shapes = {
        "embeddings.word_embeddings.weight": (_VOCABULARY, _WIDTH),
        "embeddings.position_embeddings.weight": (positions, _WIDTH),
        "embeddings.token_type_embeddings.weight": (2, _WIDTH),
        "embeddings.LayerNorm.weight": (_WIDTH,),
        "embeddings.LayerNorm.bias": (_WIDTH,),
    }
    for layer in range(_LAYERS):
        for part, shape in parts.items():
            shapes[f"encoder.layer.{layer}.{part}.weight"] = shape
            shapes[f"encoder.layer.{layer}.{part}.bias"] = shape[:1]
    if reranks:
        shapes = {f"roberta.{name}": shape for name, shape in shapes.items()}
        for part, rows in (("classifier.dense", _WIDTH), ("classifier.out_proj", 1)):
            shapes |= {f"{part}.weight": (rows, _WIDTH), f"{part}.bias": (rows,)}
    config = {
        "model_type": architecture,
        "hidden_act": "gelu",
        "layer_norm_eps": 1e-12,
        "max_position_embeddings": positions,
        "type_vocab_size": 2,
    }
    pieces = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(["abcdefghijklm nopqrstuvwxyz 0123456789", "我的猫叫什么名字"]),
        model_writer=pieces,
        model_type="char",
        vocab_size=100,
        normalization_rule_name="identity",
        minloglevel=2,
    )
    return _files(config, shapes, np.float32) | {SENTENCEPIECE: pieces.getvalue()}


@cache
def _decoder(architecture: str) -> dict[str, bytes]:
    qwen = architecture == "qwen3"
    head = 32 if qwen else _WIDTH // 4  # Qwen3's heads together are wider than the model
    parts: Shapes = {
        "input_layernorm": (_WIDTH,),
        "self_attn.q_proj": (4 * head, _WIDTH),
        "self_attn.k_proj": (2 * head, _WIDTH),
        "self_attn.v_proj": (2 * head, _WIDTH),
        "self_attn.o_proj": (_WIDTH, 4 * head),
        "post_attention_layernorm": (_WIDTH,),
        "mlp.gate_proj": (_INNER, _WIDTH),
        "mlp.up_proj": (_INNER, _WIDTH),
        "mlp.down_proj": (_WIDTH, _INNER),
    }
    config = {
        "model_type": architecture,
        "hidden_act": "silu",
        "num_key_value_heads": 2,
        "rms_norm_eps": 1e-6,
        "rope_theta": 1_000_000,
        "rope_scaling": None,
        "tie_word_embeddings": True,
    }
    if qwen:
        parts |= {"self_attn.q_norm": (head,), "self_attn.k_norm": (head,)}
        config["head_dim"] = head
    shapes: Shapes = {
        "model.embed_tokens.weight": (_VOCABULARY, _WIDTH),
        "model.norm.weight": (_WIDTH,),
    }
    for layer in range(_LAYERS):
        shapes |= {f"model.layers.{layer}.{part}.weight": shape for part, shape in parts.items()}
    return _files(config, shapes, ml_dtypes.bfloat16) | {TOKENIZER: _byte_tokenizer(thinks=qwen)}


def _byte_tokenizer(*, thinks: bool) -> bytes:
    """One token for each byte, then the control tokens, marked as Qwen3 marks them."""
    visible = [*range(33, 127), *range(161, 173), *range(174, 256)]
    letters = [*map(chr, visible), *(chr(256 + n) for n in range(256 - len(visible)))]
    controls = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"] + ["<think>", "</think>"] * thinks
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False}
    vocabulary = {letter: number for number, letter in enumerate(letters)}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [
            {"id": 256 + number, "content": token, "special": "|" in token, **flags}
            for number, token in enumerate(controls)
        ],
        "normalizer": {"type": "NFC"},
        "pre_tokenizer": level | {"use_regex": True},
        "decoder": level,
        "model": {"type": "BPE", "vocab": vocabulary, "merges": []},
    }
    return json.dumps(tokenizer).encode()


@dataclass(frozen=True)
class HubRequest:
    method: str
    path: str
    headers: dict[str, str]


@dataclass
class FakeHub:
    """Pass `url` as a mirror, a proxy or HF_ENDPOINT. A model it does not serve gets 404."""

    url: str = ""
    models: dict[str, dict[str, bytes]] = field(default_factory=dict)
    statuses: dict[str, int] = field(default_factory=dict)
    requests: list[HubRequest] = field(default_factory=list)
    cuts: int = 0  # this many answers with weights break off halfway
    garbles: bool = False  # weights arrive with one bit changed
    silent: bool = False  # requests are accepted and never answered
    flowing: threading.Event = field(default_factory=threading.Event)

    def serve(self, *models: LocalModel) -> None:
        self.models |= {model.name: tiny_files(model) for model in models}

    def refuse(self, model: LocalModel, status: int = 403) -> None:
        self.statuses[model.name] = status

    def hold(self) -> None:
        """Weights stop halfway until `release`."""
        self.flowing.clear()

    def release(self) -> None:
        self.flowing.set()


@contextmanager
def fake_hub() -> Iterator[FakeHub]:
    hub = FakeHub()
    hub.release()
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            headers = {key.lower(): value for key, value in self.headers.items()}
            hub.requests.append(HubRequest(self.command, self.path, headers))
            if hub.silent:
                over.wait()
                return
            with suppress(ConnectionError):  # tests kill the client on purpose
                _answer(hub, self)

        do_HEAD = do_GET

        def log_message(self, format: str, *args: Any) -> None:
            """Keep the test output clean."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        hub.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield hub
        finally:
            over.set()
            hub.release()
            server.shutdown()


def _answer(hub: FakeHub, request: BaseHTTPRequestHandler) -> None:
    model, _, name = urlsplit(request.path).path[1:].partition("/resolve/main/")
    content = hub.models.get(model, {}).get(name)
    if content is None or model in hub.statuses:
        request.send_error(hub.statuses.get(model, 404))
        return
    start = int(request.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
    request.send_response(206 if start else 200)
    request.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
    request.send_header("Content-Length", str(len(content) - start))
    if start:
        request.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
    request.end_headers()
    if request.command == "HEAD":
        return
    if name == WEIGHTS:
        middle = max(start, len(content) // 2)
        request.wfile.write(content[start:middle])
        hub.flowing.wait()
        if hub.cuts:
            hub.cuts -= 1
            return
        start, content = middle, content[:-2] + bytes([content[-2] ^ hub.garbles]) + content[-1:]
    request.wfile.write(content[start:])
