"""What the training loop needs to know of a kind of model and its data."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional

from trainyard.recipes.hub import Pretrained
from trainyard.recipes.job import Job, read_json


@dataclass(frozen=True)
class Examples:
    rows: list[Any]
    lengths: list[int]  # in tokens; 1 for an image
    counts: list[int]  # how many terms each row adds to the mean loss


class Recipe(ABC):
    """Its constructor reads the data and the model's settings, but no weights yet."""

    train: Examples
    validation: Examples
    outline: Any  # the model on the meta device
    learning_rate: float  # the default
    measures: list[str]  # the first is the loss that is minimised
    ways_to_shrink: list[str]  # what the user can do to need less memory

    def __init__(self, job: Job, source: Pretrained) -> None:
        self.options = job.options
        self.source = source
        self.manifest = read_json(Path("model.json"))

    @abstractmethod
    def load(self) -> Any:
        """Returns the model to train. Only the parameters that should change require gradients."""

    @abstractmethod
    def measure(self, model: Any, rows: list[Any], device: torch.device) -> torch.Tensor:
        """Returns the sum of each of the `measures` over the rows."""

    @abstractmethod
    def activations(self, length: int) -> float:
        """Estimates how many numbers a row of this length leaves in memory for the backward pass."""

    @abstractmethod
    def save(self, model: Any, folder: Path) -> None:
        """Writes all of the model's folder but model.json and the lock."""


class Supervised(Recipe):
    """Predicts a class or a number with a new last layer."""

    kind: Any  # Transformers' class for such models

    def __init__(self, job: Job, source: Pretrained) -> None:
        super().__init__(job, source)
        target = self.manifest["target"]
        self.classifies = "classes" in target
        names = target["classes"] if self.classifies else [target["name"]]
        self.config = source.config(num_labels=len(names), id2label=dict(enumerate(names)))
        self.config.label2id = {name: number for number, name in enumerate(names)}
        self.config.problem_type = "single_label_classification" if self.classifies else "regression"
        self.outline = source.outline(self.kind, self.config)
        self.class_weights = read_json(Path("class_weights.json")) or [1.0] * len(names)
        self.measures = ["validation_loss", "validation_accuracy"] if self.classifies else ["validation_loss"]
        if self.classifies and self.options.keys() & {"class_weights", "balance_classes"}:
            self.measures.append("unweighted_validation_loss")

    def load(self) -> Any:
        return self.source.model(self.kind, self.config, torch.float32, new_head=True)

    def compare(self, logits: torch.Tensor, targets: list[float]) -> torch.Tensor:
        wanted = logits.new_tensor(targets)
        if not self.classifies:
            return functional.mse_loss(logits[:, 0], wanted, reduction="sum").unsqueeze(0)
        classes = wanted.long()
        losses = functional.cross_entropy(logits, classes, reduction="none")
        weighted = losses * logits.new_tensor(self.class_weights)[classes]
        return torch.stack([weighted, (logits.argmax(1) == classes).float(), losses]).sum(1)[
            : len(self.measures)
        ]


def transformer_activations(model: Any, length: int) -> float:
    """A token leaves about as many numbers as enter and leave the model's dense layers."""
    config = model.config.get_text_config()
    dense = sum(
        sum(layer.weight.shape)
        for layer in model.modules()
        if type(layer).__name__ in ("Linear", "Conv1D") and layer is not model.get_output_embeddings()
    )
    # Attention keeps its weights only where it drops some of them.
    drops = any(
        rate
        for name, rate in vars(config).items()
        if name.startswith(("attention", "attn")) and "drop" in name
    )
    heads = getattr(config, "num_attention_heads", 0) * getattr(config, "num_hidden_layers", 0)
    return float(length * (1.25 * dense + (3 * heads * length if drops else 0)))
