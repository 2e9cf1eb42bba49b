"""Reads a model's weights one at a time, with its LoRA adapter merged in."""

import math
import re
from pathlib import Path
from typing import TypeAlias

import ml_dtypes  # noqa: F401 (gives NumPy its bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from .folders import BadModel, ModelFolders, Settings, Unsupported, read_json

Array: TypeAlias = NDArray[np.float32]

# These change what an adapter computes, and leave no trace in its tensors' names.
_ADAPTER_VARIANTS = ("use_dora", "use_qalora", "layer_replication", "alora_invocation_tokens")


def _files_by_tensor(files: list[Path]) -> dict[str, Path]:
    return {name: file for file in files for name in list(safe_open(file, "numpy").keys())}


def _read(file: Path, name: str) -> Array:
    return np.asarray(safe_open(file, "numpy").get_tensor(name), dtype=np.float32)


def _scale(adapter: Settings, module: str, rank: int) -> float:
    patterns = (adapter.get("alpha_pattern") or {}).items()
    own = (alpha for pattern, alpha in patterns if re.fullmatch(rf"(.*\.)?({pattern})", module))
    return float(next(own, adapter["lora_alpha"])) / (math.sqrt(rank) if adapter.get("use_rslora") else rank)


class Weights:
    def __init__(self, folders: ModelFolders) -> None:
        index = read_json(folders.base / "model.safetensors.index.json").get("weight_map", {})
        files = [folders.base / name for name in set(index.values()) or {"model.safetensors"}]
        if not all(file.exists() for file in files):
            raise Unsupported("a model without its weights in safetensors files")
        self._sources = {name: (file, name) for name, file in _files_by_tensor(files).items()}
        self._adapter = read_json(folders.own / "adapter_config.json")
        self._adapter_file = folders.own / "adapter_model.safetensors"
        self._updates: dict[str, str] = {}  # the name of LoRA's matrix A, by the weight that it changes
        if self._adapter:
            self._add_adapter()

    def _add_adapter(self) -> None:
        if self._adapter.get("peft_type") != "LORA":
            raise Unsupported(f"adapters of the kind {self._adapter.get('peft_type')}")
        for variant in _ADAPTER_VARIANTS:
            if self._adapter.get(variant):
                raise Unsupported(f"adapters with `{variant}`")
        if self._adapter.get("init_lora_weights", True) not in (True, False, "gaussian", "eva", "orthogonal"):
            raise Unsupported("adapters whose initialisation changes the base")
        if not self._adapter_file.exists():
            raise BadModel("The adapter has no adapter_model.safetensors.")
        for stored in _files_by_tensor([self._adapter_file]):
            name = stored.removeprefix("base_model.model.").replace(".base_layer", "")
            if found := re.fullmatch(r"(.*)\.lora_(A\.weight|embedding_A)", name):
                self._updates[self._known(found[1] + ".weight")] = stored
            elif not re.search(r"\.lora_(B\.weight|embedding_B)$", name):
                # Trained whole, as PEFT's `modules_to_save` are.
                self._sources[name if name == "lm_head.weight" else self._known(name)] = (
                    self._adapter_file,
                    stored,
                )

    def _known(self, name: str) -> str:
        # GPT-2's files leave the prefix out.
        for spelling in (name, name.removeprefix("transformer.")):
            if spelling in self._sources:
                return spelling
        raise Unsupported(f"the adapter's tensor {name}")

    def names(self) -> list[str]:
        return sorted(self._sources)

    def is_adapted(self, name: str) -> bool:
        return name in self._updates or self._sources[name][0] == self._adapter_file

    def read(self, name: str) -> Array:
        weight = _read(*self._sources[name])
        if not (first := self._updates.get(name)):
            return weight
        down = _read(self._adapter_file, first)
        up = _read(self._adapter_file, re.sub(r"A(\.weight)?$", r"B\1", first))
        update = up @ down * np.float32(_scale(self._adapter, name.removesuffix(".weight"), len(down)))
        transposed = first.endswith("embedding_A") or self._adapter.get("fan_in_fan_out")
        return np.asarray(weight + (update.T if transposed else update), dtype=np.float32)
