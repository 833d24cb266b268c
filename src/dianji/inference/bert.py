"""The weights of BERT and XLM-RoBERTa, laid out for CTranslate2."""

from typing import Any

import numpy as np
from ctranslate2 import specs
from numpy.typing import NDArray

from dianji.inference.weights import Weights

Config = dict[str, Any]


def first_position(config: Config) -> int:
    """XLM-RoBERTa counts positions from after its padding id."""
    return int(config.get("pad_token_id", 1)) + 1 if config["model_type"] == "xlm-roberta" else 0


def encoder_spec(config: Config, weights: Weights) -> Any:
    width, inner = config["hidden_size"], config["intermediate_size"]
    if config["hidden_act"] != "gelu":
        raise ValueError("another activation")
    if config.get("position_embedding_type", "absolute") != "absolute":
        raise ValueError("another kind of positions")

    def norm(layer: Any, name: str) -> None:
        layer.gamma = weights.floats(f"{name}.LayerNorm.weight", width)
        layer.beta = weights.floats(f"{name}.LayerNorm.bias", width)

    def dense(layer: Any, names: list[str], rows: int, columns: int) -> None:
        weights.fill(layer, names, [rows] * len(names), columns)
        layer.bias = np.concatenate([weights.floats(f"{name}.bias", rows) for name in names])

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    words = ["embeddings.word_embeddings"]
    weights.fill(encoder.embeddings[0], words, [config["vocab_size"]], width)
    positions = weights.floats(
        "embeddings.position_embeddings.weight", config["max_position_embeddings"], width
    )
    segments = weights.floats(
        "embeddings.token_type_embeddings.weight", config["type_vocab_size"], width
    )
    # Every text is a first segment, so that embedding is a constant to add to each position.
    encoder.position_encodings.encodings = positions[first_position(config) :] + segments[0]
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        inputs = [f"{at}.attention.self.{part}" for part in ("query", "key", "value")]
        dense(attention.linear[0], inputs, width, width)
        dense(attention.linear[1], [f"{at}.attention.output.dense"], width, width)
        norm(attention.layer_norm, f"{at}.attention.output")
        dense(layer.ffn.linear_0, [f"{at}.intermediate.dense"], inner, width)
        dense(layer.ffn.linear_1, [f"{at}.output.dense"], width, inner)
        norm(layer.ffn.layer_norm, f"{at}.output")
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec


def scoring_head(config: Config, weights: Weights) -> NDArray[np.float32]:
    """The dense layer's rows and then the output's one row, each followed by its bias."""
    width = config["hidden_size"]
    layers = [
        np.column_stack(
            [weights.floats(f"{name}.weight", rows, width), weights.floats(f"{name}.bias", rows)]
        )
        for name, rows in (("classifier.dense", width), ("classifier.out_proj", 1))
    ]
    return np.vstack(layers)
