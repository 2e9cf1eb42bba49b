"""Finds the files of a model: in its folder, in its `base/`, or on the Hub."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import huggingface_hub

Settings = dict[str, Any]


class Unsupported(Exception):
    """Names what the converter does not know, as in "the architecture 'gemma3'"."""


class BadModel(Exception):
    """A whole sentence for the user."""


def read_json(file: Path) -> Settings:
    """A file that is absent reads as empty."""
    return dict(json.loads(file.read_bytes())) if file.exists() else {}


@dataclass(frozen=True)
class ModelFolders:
    own: Path
    base: Path  # the same as `own`, unless that holds only an adapter

    def holding(self, name: str) -> Path:
        return self.own if (self.own / name).exists() else self.base

    def json(self, name: str) -> Settings:
        return read_json(self.holding(name) / name)


def find_folders(model: Path, *, with_weights: bool) -> ModelFolders:
    """Downloads the base if it is on the Hub: its weights only if they are asked for."""
    if (model / "config.json").exists() and not (model / "adapter_config.json").exists():
        return ModelFolders(model, model)
    for folder in (model / "base", model):
        if (folder / "config.json").exists():
            return ModelFolders(model, folder)
    adapter = read_json(model / "adapter_config.json")
    source = (
        read_json(model / "base/model.json").get("pretrained")
        or read_json(model / "model.json").get("pretrained")
        or {"name": adapter.get("base_model_name_or_path"), "revision": adapter.get("revision")}
    )
    if not source["name"]:
        raise BadModel("The model's folder has no config.json, and names no base model.")
    if with_weights:
        print(f"Fetching the base model {source['name']}.", flush=True)
    patterns = ["*.json", "*.jinja", *(["model*.safetensors"] if with_weights else [])]
    try:
        base = huggingface_hub.snapshot_download(
            source["name"], revision=source["revision"], allow_patterns=patterns, ignore_patterns=["*/*"]
        )
    except Exception as error:
        cause = str(error).strip().splitlines()[0]
        raise BadModel(
            f"The base model {source['name']} cannot be fetched from Hugging Face; if it is gated or "
            f"private, deploy with `--secrets HF_TOKEN`. {cause}"
        ) from error
    return ModelFolders(model, Path(str(base)))
