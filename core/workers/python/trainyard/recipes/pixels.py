"""Brings a table's pixels to the size and scale that an image model takes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional

from trainyard.recipes.job import read_json, write_json

PROCESSOR_FILE = "preprocessor_config.json"


@dataclass(frozen=True)
class PixelFormat:
    height: int
    width: int
    mean: list[float]
    std: list[float]

    @classmethod
    def of(cls, config: Any, folder: Path) -> "PixelFormat":
        if timm := getattr(config, "pretrained_cfg", None):
            return cls(timm["input_size"][1], timm["input_size"][2], timm["mean"], timm["std"])
        given = read_json(folder / PROCESSOR_FILE) if (folder / PROCESSOR_FILE).exists() else {}
        size = given.get("do_center_crop") and given.get("crop_size") or given.get("size")
        size = size or getattr(config, "image_size", 224)
        sides: Any = size if isinstance(size, dict) else {"shortest_edge": size}
        height, width = (sides.get(name, sides.get("shortest_edge")) for name in ("height", "width"))
        channels = getattr(config, "num_channels", 3)
        if not given.get("do_normalize", True):
            return cls(height, width, [0.0] * channels, [1.0] * channels)
        halves = [0.5] * channels
        return cls(height, width, given.get("image_mean", halves), given.get("image_std", halves))

    def store(self, config: Any, folder: Path) -> None:
        """Puts it where timm and Transformers look, so that they prepare images the same way."""
        if timm := getattr(config, "pretrained_cfg", None):
            timm.update(input_size=[len(self.mean), self.height, self.width], interpolation="bilinear")
            timm.update(crop_pct=1.0, crop_mode="squash", test_input_size=None, test_crop_pct=None)
            return
        settings = {"size": {"height": self.height, "width": self.width}, "resample": 2}
        scale = {"image_mean": self.mean, "image_std": self.std}
        write_json(folder / PROCESSOR_FILE, {"image_processor_type": "ViTImageProcessor"} | settings | scale)

    def apply(self, images: torch.Tensor) -> torch.Tensor:
        """Takes bytes as rows x height x width x channels."""
        values = images.permute(0, 3, 1, 2).float() / 255
        if values.shape[1] > len(self.mean):
            values = values.mean(1, keepdim=True)
        if values.shape[2:] != (self.height, self.width):
            values = functional.interpolate(
                values, (self.height, self.width), mode="bilinear", antialias=True
            )
        mean, std = (values.new_tensor(numbers).view(-1, 1, 1) for numbers in (self.mean, self.std))
        return ((values - mean) / std).contiguous(memory_format=torch.channels_last)
