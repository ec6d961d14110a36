"""Embedding models small enough to write out in a test, in the real one's file formats."""

import json

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

WIDTH = 16
CONFIG = {
    "model_type": "modernbert",
    "hidden_activation": "silu",
    "num_attention_heads": 2,
    "global_attn_every_n_layers": 3,
    "global_rope_theta": 100.0,
    "local_rope_theta": 10.0,
    "local_attention": 4,
    "norm_eps": 1e-5,
}
_LAYER = {
    "attn.Wqkv": (3 * WIDTH, WIDTH),
    "attn.Wo": (WIDTH, WIDTH),
    "mlp_norm": (WIDTH,),
    "mlp.Wi": (2 * WIDTH, WIDTH),
    "mlp.Wo": (WIDTH, WIDTH),
}


def random_model(folder, words):
    shapes = {"embeddings.tok_embeddings": (len(words) + 1, WIDTH), "embeddings.norm": (WIDTH,), "final_norm": (WIDTH,)}
    shapes |= {f"layers.{layer}.{name}": shape for layer in (0, 1) for name, shape in _LAYER.items()}
    shapes["layers.1.attn_norm"] = (WIDTH,)
    random = np.random.RandomState(7)  # whose numbers NumPy promises never to change
    weights = {name: random.normal(len(shape) == 1, 0.3, shape) for name, shape in shapes.items()}
    return _write(folder, words, weights, layers=2)


def model_of_meanings(folder, *meanings):
    """Each meaning is some words that share a vector. A text's vector is the mean of its known words'."""
    words = [word for meaning in meanings for word in meaning.split()]
    same = np.eye(WIDTH)
    vectors = [same[2 * at] - same[2 * at + 1] for at, meaning in enumerate(meanings) for _ in meaning.split()]
    weights = {f"layers.0.{name}": np.zeros(shape) for name, shape in _LAYER.items()} | {
        "embeddings.tok_embeddings": np.array([1e-5 * (same[-1] - same[-2]), *vectors]),
        "embeddings.norm": np.ones(WIDTH),
        "layers.0.attn.Wqkv": np.vstack([0 * same, 0 * same, same]),
        "layers.0.attn.Wo": 1000 * same,  # so that the first word counts for no more than the others
        "final_norm": np.ones(WIDTH),
    }
    return _write(folder, words, weights, layers=1)


def _write(folder, words, weights, layers):
    folder.mkdir(exist_ok=True)
    vocabulary = {word: number for number, word in enumerate(["?", *words])}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "?"},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    (folder / "config.json").write_text(json.dumps(CONFIG | {"num_hidden_layers": layers}))
    narrow = {f"{name}.weight": each.astype(ml_dtypes.bfloat16) for name, each in weights.items()}
    save_file(narrow, folder / "model.safetensors")
    return folder
