"""Runs the finetune steps' Python on tiny models, and compares GPUs, DDP and FSDP with one CPU.

With --cpu, the CPU stands in for the GPUs, which only checks this script.
"""

import json
import os
import random
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import safetensors.torch
import tiny_models
import torch
import training_jobs as jobs
from trainings import log_of, losses, on_gpus

ON_CPU = "--cpu" in sys.argv
PACKAGE = jobs.ROOT / "core/workers/python"
COLOURS = ["red", "green", "blue"]
# What the engine fills in, and a rate at which tiny models learn.
OPTIONS = {"epochs": 2, "batch_size": 7, "learning_rate": 0.003, "weight_decay": 0.01, "clip_norm": 1}
OPTIONS |= {
    "schedule": "linear",
    "precision": "float32",
    "sharding": "auto",
    "checkpoint_every": 300,
    "seed": 0,
}
OPTIONS |= {"max_length": 64, "flip": True, "method": "full", "lora_rank": 4}
MODELS = {"text": "encoder", "images": "convolutional", "language": "decoder"}


def devices(ranks):
    return {"ranks": ranks} if ON_CPU else on_gpus(ranks) | {"NCCL_SOCKET_IFNAME": "lo"}


def write_rows(folder, kind):
    """As trainyard-model would."""
    chance = random.Random(0)
    for table, count in ("train", 50), ("validation", 15):
        classes = [chance.randrange(3) for _ in range(count)]
        rows = [
            {
                "texts": [COLOURS[one] + " very" * chance.randrange(8)],
                "target": ["one", "two three", "four"][one] if kind == "language" else one,
            }
            for one in classes
        ]
        (folder / f"{table}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        pixels = (chance.randrange(100) + 150 * (place % 3 == one) for one in classes for place in range(192))
        (folder / f"{table}.pixels").write_bytes(bytes(pixels))
    image = {"type": "image", "height": 8, "width": 8, "channels": 3}
    manifest = {"task": "language", "target": {"name": "y"}}
    if kind != "language":
        manifest = {"task": "multiclass", "target": {"name": "y", "classes": COLOURS}}
    manifest["inputs"] = [{"name": "x"} | (image if kind == "images" else {"type": "text"})]
    (folder / "model.json").write_text(json.dumps(manifest))
    (folder / "class_weights.json").write_text("[]")


def weights(attempt):
    return safetensors.torch.load_file(next((attempt / "output").glob("*.safetensors")))


class Recipes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.base = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        tiny_models.write_models(cls.base)
        cls.on_cpu = cls.train("language", {})

    @classmethod
    def train(cls, kind, options, ranks=1, **variables):
        folder = Path(tempfile.mkdtemp(dir=cls.base))
        (folder / "output").mkdir()
        write_rows(folder, kind)
        job = {"uses": f"finetune.{kind}", "with": OPTIONS | options, "threads": 1, "memory": 0}
        job |= {"files": {"model": {"path": str(cls.base / MODELS[kind])}}}
        (folder / "job.json").write_text(json.dumps(job | {"outputs": {"model": str(folder / "output")}}))
        command = [sys.executable, "-m", "trainyard.recipes", "job.json"]
        jobs.run_ranks(command, folder, ranks, {"PYTHONPATH": PACKAGE} | variables)
        return folder

    def assert_matches_the_cpu(self, attempt):
        found = losses(attempt)
        torch.testing.assert_close(found, losses(self.on_cpu)[-len(found) :], atol=1e-3, rtol=0)
        torch.testing.assert_close(weights(attempt), weights(self.on_cpu), atol=2e-3, rtol=0)

    def test_ddp_matches_the_cpu(self):
        self.assert_matches_the_cpu(self.train("language", {}, **devices(2)))

    def test_fsdp_matches_the_cpu_and_resumes_on_one_worker(self):
        checkpoints = self.base / "checkpoints"
        shared = {"AIP_CHECKPOINT_DIR": checkpoints, "TRAINYARD_KEEP_HISTORY": 1}
        options = {"sharding": "always", "checkpoint_every": 1e-9}
        sharded = self.train("language", options, **devices(2), **shared)
        self.assertIn("sharded over the workers", log_of(sharded))
        self.assert_matches_the_cpu(sharded)
        # The one that is left has the best weights of the first epoch.
        for later in sorted(checkpoints.iterdir())[-4:]:
            shutil.rmtree(later)
        resumed = self.train("language", {}, **devices(1), **shared)
        self.assertEqual(len(losses(resumed)), 4)
        self.assert_matches_the_cpu(resumed)

    def test_each_kind_learns_sharded_in_bfloat16_and_is_scored(self):
        os.environ["TRAINYARD_GPUS"] = "0" if ON_CPU else "1"
        self.addCleanup(os.environ.pop, "TRAINYARD_GPUS")
        sys.path.append(str(PACKAGE))
        from trainyard.runtimes.pretrained import load

        options = {"precision": "bfloat16", "sharding": "always", "method": "lora", "size": 32, "epochs": 8}
        for kind in MODELS:
            with self.subTest(kind):
                attempt = self.train(kind, options | {"learning_rate": 0.01}, **devices(2))
                model = load(attempt / "output")
                if kind == "language":
                    self.assertEqual(model.predict({"x": COLOURS}), ["one", "two three", "four"])
                    continue
                images = (torch.eye(3) * 150 + 50).view(3, 1, 1, 3).expand(3, 8, 8, 3).byte().numpy()
                scores = model.predict({"x": images if kind == "images" else COLOURS})
                self.assertEqual(scores.argmax(1).tolist(), [0, 1, 2])

    @unittest.skipIf(ON_CPU, "it needs a GPU")
    def test_a_share_that_is_too_small_is_refused(self):
        with self.assertRaisesRegex(RuntimeError, "error: Training needs about .* use a GPU with"):
            self.train("images", {"size": 4096}, **devices(1), TRAINYARD_GPU_MEMORY=200_000_000)


if __name__ == "__main__":
    unittest.main(argv=[word for word in sys.argv if word != "--cpu"], verbosity=2)
