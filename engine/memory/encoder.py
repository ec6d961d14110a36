"""Turns a text into a vector with a ModernBERT model's own files. It needs the `embeddings` extra.

The forward pass is a few lines of NumPy, which spares the install a machine-learning framework.
"""

import json
from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches NumPy the weights' bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from threadpoolctl import threadpool_limits
from tokenizers import Tokenizer, Truncation

MAX_TOKENS = 128

Floats = NDArray[np.float32]


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "config.json").read_text("utf-8"))
        if (self._config.get("model_type"), self._config.get("hidden_activation")) != ("modernbert", "silu"):
            raise ValueError("it is not a ModernBERT model with SiLU, as granite-embedding-97m-multilingual-r2 is")
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        weights = load_file(folder / "model.safetensors")
        self._tokens = weights.pop("embeddings.tok_embeddings.weight")  # most of the model, so it stays narrow
        self._weights = {name.removesuffix(".weight"): each.astype(np.float32) for name, each in weights.items()}
        threadpool_limits(1, "blas")

    def encode(self, text: str) -> Floats:
        """Of length 1."""
        tokens = self._tokenizer.encode(text.encode(errors="replace").decode()).ids
        state = self._norm(self._tokens[tokens].astype(np.float32), "embeddings.norm")
        for layer in range(self._config["num_hidden_layers"]):
            state += self._attend(state, layer)
            state += self._feed_forward(state, layer)
        vector: Floats = self._norm(state, "final_norm")[0]
        return vector / np.linalg.norm(vector)

    def _attend(self, state: Floats, layer: int) -> Floats:
        config, name, length = self._config, f"layers.{layer}.attn", len(state)
        is_global = layer % config["global_attn_every_n_layers"] == 0
        projected = (self._norm(state, f"{name}_norm") if layer else state) @ self._weights[f"{name}.Wqkv"].T
        queries, keys, values = projected.reshape(length, 3, config["num_attention_heads"], -1).transpose(1, 2, 0, 3)
        theta = config["global_rope_theta" if is_global else "local_rope_theta"]
        scores = _rotate(queries, theta) @ _rotate(keys, theta).transpose(0, 2, 1) / keys.shape[-1] ** 0.5
        if not is_global:
            places = np.arange(length)
            scores[:, abs(places - places[:, None]) > config["local_attention"] // 2] = -np.inf
        attention = np.exp(scores - scores.max(-1, keepdims=True))
        mixed = attention @ values / attention.sum(-1, keepdims=True)
        result: Floats = mixed.transpose(1, 0, 2).reshape(length, -1) @ self._weights[f"{name}.Wo"].T
        return result

    def _feed_forward(self, state: Floats, layer: int) -> Floats:
        name = f"layers.{layer}.mlp"
        signal, gate = np.split(self._norm(state, f"{name}_norm") @ self._weights[f"{name}.Wi"].T, 2, -1)
        silu = signal * (1 + np.tanh(signal / 2)) / 2  # the usual form overflows
        result: Floats = (silu * gate) @ self._weights[f"{name}.Wo"].T
        return result

    def _norm(self, state: Floats, name: str) -> Floats:
        spread = np.sqrt(state.var(-1, keepdims=True) + self._config["norm_eps"])
        result: Floats = (state - state.mean(-1, keepdims=True)) / spread * self._weights[name]
        return result


def _rotate(heads: Floats, theta: float) -> Floats:
    """Rotary positions: each pair of dimensions is turned by an angle that grows along the text."""
    first, second = np.split(heads, 2, -1)
    _, length, pairs = first.shape
    angles = np.outer(np.arange(length), theta ** (-np.arange(pairs) / pairs)).astype(np.float32)
    cosine, sine = np.cos(angles), np.sin(angles)
    return np.concatenate([first * cosine - second * sine, second * cosine + first * sine], -1)
