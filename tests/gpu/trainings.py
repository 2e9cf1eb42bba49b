"""The trainings that the GPU's tests share."""

import os
import tempfile
import unittest
from pathlib import Path

import torch
import training_jobs as jobs
from torch_reference import read_weights

IS_SIMULATED = "SIMULATED_GPU" in os.environ
ON_GPU = {"TRAINYARD_GPUS": 1}
# Eager steps, replays of the graph, an epoch's short batch, and replays again.
DESCENT = {
    "optimiser": "sgd",
    "momentum": 0.9,
    "learning_rate": 0.02,
    "clip_norm": 1,
    "epochs": 2,
    "repeatable": True,
}
LAYERS = ["conv 8", "batch_norm", "gelu", "residual 16 stride=2", "global_pool"]


def on_gpus(ranks):
    if IS_SIMULATED or torch.cuda.device_count() >= ranks:
        return ON_GPU | {"ranks": ranks}
    # NCCL refuses two ranks on one card unless it takes them for two hosts, which then talk through sockets.
    return ON_GPU | {"ranks": ranks, "LOCAL_RANK": 0, "NCCL_HOSTID": lambda rank: f"host-{rank}"}


def distance(one, other):
    ours, theirs = read_weights(one / "output"), read_weights(other / "output")
    return max((ours[name] - theirs[name]).abs().max().item() for name in theirs)


def losses(attempt):
    return [point["loss"] for point in jobs.points(attempt, "loss")]


def log_of(attempt):
    return (attempt / "0.log").read_text()


class Trainings(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.base = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.table, cls.images = jobs.churn_table(cls.base), jobs.noise_images(cls.base, 200)

    def small(self, options, **more):
        inputs = {"train": self.table, "validation": self.table}
        options = jobs.SMALL | DESCENT | {"batch_size": 512} | options
        return jobs.run_worker(self.base, "train.network", options, inputs, **more)

    def convolutional(self, options, **more):
        options = DESCENT | {"target": "label", "layers": LAYERS, "batch_size": 32} | options
        inputs = {"train": self.images, "validation": self.images}
        return jobs.run_worker(self.base, "train.images", options, inputs, **more)

    def with_module(self, module, **more):
        path = Path(tempfile.mkdtemp(dir=self.base)) / "module.pt"
        module.save(path)
        return self.convolutional({"layers": []}, files={"module": path}, **more)
