"""Finds a pretrained model's files, and loads them without running any code that comes with them."""

import contextlib
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import huggingface_hub
import torch
import transformers
from huggingface_hub import errors

from trainyard.recipes.job import Refusal, log, read_json

SETTINGS = ["*.json", "*.txt", "*.model", "*.jinja"]
# In order of preference. Transformers reads the second with PyTorch's loader for plain tensors.
WEIGHTS = ["model*.safetensors", "pytorch_model*.bin"]


@dataclass(frozen=True)
class Pretrained:
    """A model's folder. One from Hugging Face has its name and commit, and gets its weights on request."""

    folder: Path
    name: str = ""
    revision: str = ""

    @classmethod
    def fetch(cls, name: str, revision: str) -> "Pretrained":
        folder = download(name, revision, SETTINGS)
        return cls(folder, name, folder.name)

    def __str__(self) -> str:
        return f"'{self.name}'" if self.name else "The model's folder"

    def fetch_weights(self) -> None:
        for pattern in WEIGHTS:
            if self.name:
                download(self.name, self.revision, [pattern])
            if any(self.folder.glob(pattern)):
                return
        raise Refusal(f"{self} has no weights in a file such as model.safetensors.")

    def remember_as(self, branch: str) -> None:
        """Notes the commit where Hugging Face's clients look for it when there is no network."""
        reference = self.folder.parent.parent / "refs" / branch
        if branch != self.revision:
            with contextlib.suppress(OSError):  # the cache may be read-only
                reference.parent.mkdir(parents=True, exist_ok=True)
                reference.write_text(self.revision)

    def copy_to(self, folder: Path) -> None:
        for pattern in SETTINGS + WEIGHTS:
            for file in self.folder.glob(pattern):
                shutil.copyfile(file, folder / file.name)

    def config(self, **changes: Any) -> Any:
        if not (self.folder / "config.json").is_file():
            raise Refusal(f"{self} has no config.json, so it is not a whole model of Transformers or timm.")
        try:
            config = transformers.AutoConfig.from_pretrained(self.folder, trust_remote_code=False, **changes)
        except (ValueError, OSError) as error:
            raise self.unloadable(error) from error
        if getattr(config, "quantization_config", None):
            raise Refusal(f"{self} is quantised. Use the model that it was made from.")
        # timm may have stored it twice, which Transformers does not expect.
        (getattr(config, "model_args", None) or {}).pop("num_classes", None)
        # These may name kernels on the hub.
        config._attn_implementation = config._experts_implementation = None
        return config

    def tokenizer(self) -> Any:
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(self.folder, trust_remote_code=False)
        except (ValueError, OSError) as error:
            raise Refusal(f"{self} has no tokenizer that Transformers can load.") from error
        # Without its files, Transformers makes one that knows no word.
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            raise Refusal(f"{self} has no tokenizer. Save it beside the model, with save_pretrained.")
        if tokenizer.pad_token is None:
            tokenizer.pad_token = tokenizer.eos_token
        return tokenizer

    def outline(self, kind: Any, config: Any) -> Any:
        """Returns the model without memory for its weights."""
        if type(config) not in kind._model_mapping:
            task = kind.__name__.removeprefix("AutoModelFor")
            raise Refusal(f"{self} is a {config.model_type} model, for which Transformers has no {task}.")
        with torch.device("meta"):
            return kind.from_config(config, trust_remote_code=False)

    def model(self, kind: Any, config: Any, dtype: Any, new_head: bool = False) -> Any:
        self.fetch_weights()
        try:
            model, found = kind.from_pretrained(
                self.folder,
                config=config,
                dtype=dtype,
                trust_remote_code=False,
                ignore_mismatched_sizes=new_head,
                output_loading_info=True,
            )
        except MemoryError:
            raise
        except Exception as error:  # each format of weights has errors of its own
            raise self.unloadable(error) from error
        # Transformers fills what a file lacks with random values.
        lacking = sorted(found["missing_keys"])
        if lacking and (not new_head or 2 * len(lacking) > len(model.state_dict())):
            raise Refusal(f"{self} lacks {len(lacking)} of the model's weights, such as {lacking[0]}.")
        return model

    def unloadable(self, error: Exception) -> Refusal:
        if b'"auto_map"' in (self.folder / "config.json").read_bytes():
            return Refusal(f"{self} needs code of its own, which Trainyard never runs.")
        return Refusal(f"{self} cannot be loaded: {str(error).strip().splitlines()[0]}")


def weights_of(model_folder: Path) -> Pretrained:
    """Follows a model.json that names a model on Hugging Face in place of having its files."""
    manifest = model_folder / "model.json"
    named = read_json(manifest).get("pretrained") if manifest.exists() else None
    return Pretrained.fetch(named["name"], named["revision"]) if named else Pretrained(model_folder)


def longest_input(config: Any, tokenizer: Any) -> int:
    positions = getattr(config.get_text_config(), "max_position_embeddings", 0)
    if config.model_type.endswith(("roberta", "camembert", "mpnet")):
        positions -= 2  # they count from the padding's index
    return int(min(tokenizer.model_max_length, positions if positions > 0 else 1 << 20))


def download(name: str, revision: str, patterns: list[str]) -> Path:
    try:
        return Path(
            huggingface_hub.snapshot_download(
                name, revision=revision, allow_patterns=patterns, ignore_patterns=["*/*"]
            )
        )
    except Exception as error:  # also those of whichever HTTP client the library has
        raise Refusal(explain(name, revision, error)) from error


def explain(name: str, revision: str, error: BaseException) -> str:
    if isinstance(error, errors.LocalEntryNotFoundError) and error.__cause__:
        error = error.__cause__
    token = "give the step a token with `secrets: [HF_TOKEN]`"
    if isinstance(error, errors.GatedRepoError):
        return f"'{name}' is gated: accept its terms on its page at Hugging Face, and {token}."
    if isinstance(error, errors.RevisionNotFoundError):
        return f"'{name}' has no revision '{revision}' on Hugging Face."
    if isinstance(error, errors.HfHubHTTPError) and error.response.status_code in (401, 403, 404):
        return f"Hugging Face offers no model '{name}': check the name, or if it is private, {token}."
    if type(error) in (OSError, PermissionError):
        return f"'{name}' cannot be stored: {error}."
    log(f"{type(error).__name__}: {error}")
    return (
        f"Hugging Face cannot be reached, and '{name}' is not on this machine yet: "
        "connect to the network, or set `model` to a folder."
    )
