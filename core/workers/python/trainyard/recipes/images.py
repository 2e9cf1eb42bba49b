"""finetune.images: predicts a class or a number from an image, with a model of timm or Transformers."""

import dataclasses
from pathlib import Path
from typing import Any

import numpy
import torch
import transformers

from trainyard.recipes.hub import Pretrained
from trainyard.recipes.job import Job, Refusal, read_rows
from trainyard.recipes.pixels import PixelFormat
from trainyard.recipes.recipe import Examples, Supervised


class ImageRecipe(Supervised):
    kind = transformers.AutoModelForImageClassification
    ways_to_shrink = ["a lower `size`"]

    def __init__(self, job: Job, source: Pretrained) -> None:
        super().__init__(job, source)
        self.format = PixelFormat.of(self.config, source.folder)
        if side := self.options.get("size"):
            self.format = dataclasses.replace(self.format, height=side, width=side)
        self.numbers_per_image = self.count_activations()
        self.train, self.validation = self.read("train"), self.read("validation")
        has_batch_norm = any(isinstance(layer, torch.nn.BatchNorm2d) for layer in self.outline.modules())
        # Vision transformers forget what they knew at the rate that suits convolutional networks.
        self.learning_rate = 1e-3 if has_batch_norm else 5e-5

    def read(self, table: str) -> Examples:
        targets = [row["target"] for row in read_rows(table)]
        shape = (
            len(targets),
            *(self.manifest["inputs"][0][side] for side in ("height", "width", "channels")),
        )
        images: Any = numpy.asarray(numpy.memmap(f"{table}.pixels", mode="r", shape=shape)) if targets else []
        return Examples(list(zip(images, targets, strict=True)), [1] * len(targets), [1] * len(targets))

    def count_activations(self) -> int:
        sizes = []

        def note(layer: Any, given: Any, output: Any) -> None:
            if isinstance(output, torch.Tensor) and not any(layer.children()):
                sizes.append(output.numel())

        image = torch.empty(1, len(self.format.mean), self.format.height, self.format.width, device="meta")
        try:
            with torch.nn.modules.module.register_module_forward_hook(note):
                self.outline.eval()(pixel_values=image)
        except (AssertionError, ValueError, RuntimeError) as error:
            if "size" in self.options:
                message = (
                    f"{self.source} does not take images of side {self.options['size']}. Leave `size` out."
                )
                raise Refusal(message) from error
            return 1000 * self.format.height * self.format.width  # it cannot run without values
        return sum(sizes)

    def load(self) -> Any:
        return super().load().to(memory_format=torch.channels_last)

    def measure(self, model: Any, rows: list[Any], device: torch.device) -> torch.Tensor:
        images = torch.from_numpy(numpy.stack([image for image, _ in rows])).to(device)
        if model.training and self.options["flip"]:
            images = torch.where(torch.rand(len(rows), 1, 1, 1, device=device) < 0.5, images.flip(2), images)
        logits = model(pixel_values=self.format.apply(images)).logits.float()
        return self.compare(logits, [target for _, target in rows])

    def activations(self, length: int) -> float:
        return self.numbers_per_image

    def save(self, model: Any, folder: Path) -> None:
        self.format.store(model.config, folder)
        model.to(memory_format=torch.contiguous_format).save_pretrained(folder)
