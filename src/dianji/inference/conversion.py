"""From the hub's files to a CTranslate2 int8 model, without PyTorch."""

import io
import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors import SafetensorError
from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from dianji.inference import bert, chat_format, word_table
from dianji.inference.bert import Config
from dianji.inference.catalog import CONFIG, SENTENCEPIECE, TOKENIZER, WEIGHTS, LocalModel
from dianji.inference.folders import HEAD, write_label
from dianji.inference.problems import FetchFailed
from dianji.inference.sentences import READING, Reading
from dianji.inference.weights import Weights

# What the readers of JSON, safetensors and both tokenizers raise for a damaged or foreign file.
_DAMAGE = (OSError, ValueError, LookupError, TypeError, RuntimeError, SafetensorError)


def convert(model: LocalModel, originals: Path, target: Path) -> None:
    try:
        spec, extras = _read(model, originals)
    except _DAMAGE as error:
        raise FetchFailed("bad_files") from error
    target.mkdir()
    if model.reranks:
        word_table.save_apart(spec, target)
    else:
        spec.save(str(target))
    for name, content in extras.items():
        (target / name).write_bytes(content)
    write_label(target, model)


def _read(model: LocalModel, originals: Path) -> tuple[Any, dict[str, bytes]]:
    config = json.loads((originals / CONFIG).read_bytes())
    if not model.accepts(config["model_type"]):
        raise ValueError("another architecture")
    weights = Weights(originals / WEIGHTS)
    if model.chats:
        tokenizer, tokens = _chat_tokenizer(model, originals / TOKENIZER, config["vocab_size"])
        spec = _decoder(config, weights)
        extras = {TOKENIZER: tokenizer}
    else:
        extras = _encoder_tokenizer(originals, config["vocab_size"])
        # The encoder is given ids, so it is spared a table of 250,000 strings.
        extras["vocabulary.json"] = b'["<s>", "<pad>", "</s>", "<unk>"]'
        if model.architecture == "chosen":
            positions = config["max_position_embeddings"] - bert.first_position(config)
            extras[READING] = Reading.of_originals(originals, positions).to_json()
        spec = bert.encoder_spec(config, weights.body())
        tokens = [""] * config["vocab_size"]
    if model.reranks:
        head = io.BytesIO()
        np.save(head, bert.scoring_head(config, weights))
        return spec, extras | {HEAD: head.getvalue()}
    spec.register_vocabulary(tokens)
    spec.validate()
    spec.optimize()  # stores tied embeddings once
    return spec, extras


def _encoder_tokenizer(originals: Path, size: int) -> dict[str, bytes]:
    if not (originals / SENTENCEPIECE).exists():
        tokenizer = Tokenizer.from_file(originals / TOKENIZER)
        tokenizer.padding = tokenizer.truncation = None
        compiled = tokenizer.compile()
        if compiled.get_vocab_size() > size or len(compiled.encode("").ids) != 2:
            raise ValueError("the tokenizer is another model's")
        return {TOKENIZER: tokenizer.to_str().encode()}
    pieces = (originals / SENTENCEPIECE).read_bytes()
    if not 0 < len(SentencePieceProcessor(model_proto=pieces)) < size:
        raise ValueError("the tokenizer is another model's")
    return {SENTENCEPIECE: pieces}


def _chat_tokenizer(model: LocalModel, path: Path, size: int) -> tuple[bytes, list[str]]:
    tokenizer = Tokenizer.from_file(path)
    # Qwen3 leaves <think> and its kin unmarked, and then a user could type them.
    tokenizer.add_special_tokens([t.content for t in tokenizer.compile().added_tokens.values()])
    compiled = tokenizer.compile()
    needed = chat_format.control_tokens(model.architecture)
    if compiled.get_vocab_size() > size or None in map(compiled.token_to_id, needed):
        raise ValueError("the tokenizer is another model's")
    tokens = [compiled.id_to_token(index) or f"<unused {index}>" for index in range(size)]
    return tokenizer.to_str().encode(), tokens


def _decoder(config: Config, weights: Weights) -> Any:
    width, inner, words = config["hidden_size"], config["intermediate_size"], config["vocab_size"]
    heads, shared_heads = config["num_attention_heads"], config["num_key_value_heads"]
    head = config.get("head_dim") or width // heads
    normed_heads = config["model_type"] == "qwen3"
    if config["hidden_act"] != "silu" or config.get("attention_bias") or config.get("mlp_bias"):
        raise ValueError("another kind of layer")
    spec = specs.TransformerDecoderModelSpec.from_config(
        config["num_hidden_layers"],
        heads,
        num_heads_kv=shared_heads,
        head_dim=head,
        qk_norm=normed_heads,
        rms_norm=True,
        ffn_glu=True,
        activation=specs.Activation.SWISH,
        rotary_dim=head,
        rotary_base=_rope_theta(config),
        rotary_interleave=False,
    )
    spec.config.layer_norm_epsilon = config["rms_norm_eps"]
    spec.config.bos_token = chat_format.START
    spec.config.eos_token = chat_format.END
    spec.config.unk_token = chat_format.END_OF_TEXT
    decoder = spec.decoder
    decoder.scale_embeddings = False
    weights.fill(decoder.embeddings, ["model.embed_tokens"], [words], width)
    if config.get("tie_word_embeddings"):
        decoder.projection.weight = decoder.embeddings.weight
        decoder.projection.weight_scale = decoder.embeddings.weight_scale
    else:
        weights.fill(decoder.projection, ["lm_head"], [words], width)
    decoder.layer_norm.gamma = weights.floats("model.norm.weight", width)
    for number, layer in enumerate(decoder.layer):
        at, attention, ffn = f"model.layers.{number}", layer.self_attention, layer.ffn
        attention.layer_norm.gamma = weights.floats(f"{at}.input_layernorm.weight", width)
        inputs = [f"{at}.self_attn.{part}_proj" for part in "qkv"]
        rows = [heads * head, shared_heads * head, shared_heads * head]
        weights.fill(attention.linear[0], inputs, rows, width)
        weights.fill(attention.linear[1], [f"{at}.self_attn.o_proj"], [width], heads * head)
        if normed_heads:
            attention.q_norm.gamma = weights.floats(f"{at}.self_attn.q_norm.weight", head)
            attention.k_norm.gamma = weights.floats(f"{at}.self_attn.k_norm.weight", head)
        ffn.layer_norm.gamma = weights.floats(f"{at}.post_attention_layernorm.weight", width)
        weights.fill(ffn.linear_0, [f"{at}.mlp.gate_proj"], [inner], width)
        weights.fill(ffn.linear_0_noact, [f"{at}.mlp.up_proj"], [inner], width)
        weights.fill(ffn.linear_1, [f"{at}.mlp.down_proj"], [width], inner)
    return spec


def _rope_theta(config: Config) -> float:
    # Transformers 5 moved it into "rope_parameters".
    rope = dict(config.get("rope_parameters") or config)
    if config.get("rope_scaling") or rope.get("rope_type", "default") != "default":
        raise ValueError("scaled positions")
    return float(rope["rope_theta"])
