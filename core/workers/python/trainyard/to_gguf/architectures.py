"""What llama.cpp needs to know of each family of models, and how it lays their weights out."""

from collections.abc import Iterator

import gguf
import numpy as np

from .folders import Settings, Unsupported
from .weights import Array

# By Transformers' `model_type`.
_ARCHITECTURES = {
    "llama": gguf.MODEL_ARCH.LLAMA,
    "mistral": gguf.MODEL_ARCH.LLAMA,
    "qwen2": gguf.MODEL_ARCH.QWEN2,
    "qwen3": gguf.MODEL_ARCH.QWEN3,
    "gpt2": gguf.MODEL_ARCH.GPT2,
}


def _require(config: Settings, **expected: object) -> None:
    for key, value in expected.items():
        if config.get(key, value) != value:
            raise Unsupported(f"models whose `{key}` is {config[key]}")


class Llama:
    """Also Mistral and Qwen, which differ from it only in their tensors."""

    def __init__(self, config: Settings) -> None:
        _require(config, hidden_act="silu")
        self.config = config
        self.kind = _ARCHITECTURES[config["model_type"]]
        self.layers: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._head_size: int = config.get("head_dim") or config["hidden_size"] // self._heads
        # Transformers 5 has moved these.
        self._rope: Settings = {
            "rope_theta": config.get("rope_theta", 10_000.0),
            **(config.get("rope_parameters") or config.get("rope_scaling") or {}),
        }
        self._scaling = self._rope.get("rope_type") or self._rope.get("type") or "default"
        if self._scaling not in ("default", "linear", "llama3"):
            raise Unsupported(f"the position scaling '{self._scaling}'")

    def describe(self, writer: gguf.GGUFWriter) -> None:
        config = self.config
        # llama.cpp slides no window for these families, so it is right only up to the window's length.
        window = config.get("use_sliding_window", config["model_type"] == "mistral") and config.get(
            "sliding_window"
        )
        longest = config["max_position_embeddings"]
        writer.add_context_length(min(longest, window or longest))
        writer.add_embedding_length(config["hidden_size"])
        writer.add_feed_forward_length(config["intermediate_size"])
        writer.add_head_count(self._heads)
        writer.add_head_count_kv(config.get("num_key_value_heads") or self._heads)
        writer.add_key_length(self._head_size)
        writer.add_value_length(self._head_size)
        writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
        writer.add_rope_dimension_count(self._head_size)
        writer.add_rope_freq_base(self._rope["rope_theta"])
        if self._scaling == "linear":
            writer.add_rope_scaling_type(gguf.RopeScalingType.LINEAR)
            writer.add_rope_scaling_factor(self._rope["factor"])

    def arrange(self, name: str, tensor: Array) -> Array:
        if self.kind != gguf.MODEL_ARCH.LLAMA or not (".q_proj." in name or ".k_proj." in name):
            return tensor
        # Transformers rotates a head's two halves against each other, and llama.cpp its neighbouring pairs.
        halves = tensor.reshape(-1, 2, self._head_size // 2, *tensor.shape[1:])
        return halves.swapaxes(1, 2).reshape(tensor.shape)

    def extra_tensors(self) -> Iterator[tuple[str, Array]]:
        if self._scaling != "llama3":
            return
        rope = self._rope
        wavelengths = 2 * np.pi * rope["rope_theta"] ** (np.arange(0, self._head_size, 2) / self._head_size)
        low, high = rope["low_freq_factor"], rope["high_freq_factor"]
        kept = np.clip((rope["original_max_position_embeddings"] / wavelengths - low) / (high - low), 0, 1)
        yield "rope_freqs.weight", (1 / ((1 - kept) / rope["factor"] + kept)).astype(np.float32)


class Gpt2:
    kind = gguf.MODEL_ARCH.GPT2

    def __init__(self, config: Settings) -> None:
        _require(
            config,
            activation_function="gelu_new",
            scale_attn_weights=True,
            scale_attn_by_inverse_layer_idx=False,
        )
        self.config = config
        self.layers: int = config["n_layer"]

    def describe(self, writer: gguf.GGUFWriter) -> None:
        config = self.config
        writer.add_context_length(config["n_positions"])
        writer.add_embedding_length(config["n_embd"])
        writer.add_feed_forward_length(config.get("n_inner") or 4 * config["n_embd"])
        writer.add_head_count(config["n_head"])
        writer.add_layer_norm_eps(config["layer_norm_epsilon"])

    def arrange(self, name: str, tensor: Array) -> Array:
        return tensor.T if name.endswith((".c_attn.weight", ".c_proj.weight", ".c_fc.weight")) else tensor

    def extra_tensors(self) -> Iterator[tuple[str, Array]]:
        yield from ()


Architecture = Llama | Gpt2


def architecture_of(config: Settings) -> Architecture:
    if config.get("model_type") not in _ARCHITECTURES:
        raise Unsupported(f"the architecture '{config.get('model_type')}'")
    if config.get("quantization_config"):
        raise Unsupported("weights that are quantised already")
    return Gpt2(config) if config["model_type"] == "gpt2" else Llama(config)
