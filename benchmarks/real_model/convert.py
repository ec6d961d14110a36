# /// script
# dependencies = ["gguf>=0.17,<1", "huggingface_hub>=0.30,<3"]
# ///
"""Writes SmolLM2's published weights as the file that llama.cpp reads: `uv run convert.py OUTPUT.gguf`.

conda-forge's llama.cpp comes without its converter.
"""

import argparse
import json
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
FILES = ["config.json", "tokenizer.json", "model.safetensors"]


def describe(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])


def add_vocabulary(writer, tokenizer):
    numbers, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens, special = sorted(numbers, key=numbers.get), {each["content"] for each in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    writer.add_token_merges([each if isinstance(each, str) else " ".join(each) for each in merges])
    writer.add_add_bos_token(False)


def add_weights(writer, file, config):
    raw = np.memmap(file, mode="r")
    start = 8 + int.from_bytes(raw[:8], "little")
    listed = json.loads(bytes(raw[8:start]))
    listed.pop("__metadata__", None)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, entry in listed.items():
        assert entry["dtype"] == "BF16", name
        first, last = entry["data_offsets"]
        bits = raw[start + first : start + last].view(np.uint16).reshape(entry["shape"])
        if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates neighbours, where transformers rotates halves
            bits = bits.reshape(count, 2, -1, bits.shape[1]).swapaxes(1, 2).reshape(bits.shape)
        renamed = names.get_name(name, try_suffixes=[".weight"])
        if bits.ndim == 1:
            writer.add_tensor(renamed, (bits.astype(np.uint32) << 16).view(np.float32))
        else:
            writer.add_tensor(renamed, bits, raw_dtype=gguf.GGMLQuantizationType.BF16)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output")
    parser.add_argument("--folder", type=Path, help=f"that already holds {', '.join(FILES)}")
    given = parser.parse_args()
    folder = given.folder or Path(snapshot_download(MODEL, allow_patterns=FILES))
    config, tokenizer = (json.loads((folder / name).read_text("utf-8")) for name in FILES[:2])
    writer = gguf.GGUFWriter(given.output, "llama")
    describe(writer, config)
    add_vocabulary(writer, tokenizer)
    add_weights(writer, folder / FILES[2], config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
