"""Compares what the workers give on GPUs, real or simulated, with what they give on the CPU."""

import json
import re
import unittest

import pyarrow.parquet
import torch
import training_jobs as jobs
from torch import nn
from trainings import IS_SIMULATED, ON_GPU, Trainings, distance, log_of, losses, on_gpus


class Viewing(nn.Module):
    def __init__(self):
        super().__init__()
        self.convolution = nn.Conv2d(1, 4, 3)

    def forward(self, images):
        return self.convolution(images).view(images.size(0), -1) + torch.ones(1, device=images.device)


class Looking(Viewing):
    def forward(self, images):
        return self.convolution(images) * (2.0 if bool(images[0, 0, 0, 0] > 0.5) else 1.0)


class Counting(Viewing):
    def __init__(self):
        super().__init__()
        self.passes = 0

    def forward(self, images):
        self.passes += int(self.training and images.size(0) > 2)
        return self.convolution(images) / (1 + self.passes)


class First(Trainings):
    def test_the_check_computes(self):
        report = json.loads((jobs.run_worker(self.base, "compute.check", **ON_GPU) / "output").read_text())
        self.assertTrue(report["correct"])

    def test_a_perceptron_matches_the_cpu(self):
        for options in [
            {"schedule": "cosine", "warmup_steps": 3},
            {"accumulation": 3, "balance_classes": True},
            {"optimiser": "adamw", "learning_rate": 1e-4, "schedule": "linear"},
        ]:
            with self.subTest(**options):
                gpu, cpu = self.small(options, **ON_GPU), self.small(options)
                self.assertLess(distance(gpu, cpu), 1e-4)
                torch.testing.assert_close(losses(gpu), losses(cpu), atol=1e-4, rtol=0)
                self.assertNotIn("cannot be recorded", log_of(gpu))


class OneGpu(Trainings):
    def test_convolutions_match_the_cpu_and_repeat(self):
        options = {"flip": True, "shift": 2}
        gpu = self.convolutional(options, **ON_GPU)
        self.assertLess(distance(gpu, self.convolutional(options)), 1e-3)
        self.assertEqual(distance(gpu, self.convolutional(options, **ON_GPU)), 0)

    def test_modules_match_the_cpu(self):
        for name, module in {
            "plain": torch.jit.script(
                nn.Sequential(nn.Conv2d(1, 4, 3), nn.BatchNorm2d(4), nn.Conv2d(4, 2, 3))
            ),
            "traced on the CPU, with a view": torch.jit.trace(Viewing(), torch.zeros(2, 1, 28, 28)),
            "reads a value": torch.jit.script(Looking()),
            "remembers": torch.jit.script(Counting()),
        }.items():
            with self.subTest(name):
                gpu = self.with_module(module, **ON_GPU)
                self.assertLess(distance(gpu, self.with_module(module)), 1e-3)
                self.assertEqual("cannot be recorded" in log_of(gpu), name == "reads a value")

    def test_half_precisions_stay_close(self):
        for train in self.small, self.convolutional:
            fine = losses(train({}, **ON_GPU))
            for precision in "bfloat16", "float16":
                with self.subTest(precision):
                    coarse = losses(train({"precision": precision}, **ON_GPU))
                    self.assertNotEqual(coarse, fine)
                    self.assertAlmostEqual(coarse[-1], fine[-1], delta=0.05)

    def test_float16_skips_the_steps_that_overflow(self):
        # Such weights make the first scaled gradients too large.
        options = {
            "precision": "float16",
            "class_weights": {"yes": 300, "no": 300},
            "batch_size": 100,
            "epochs": 1,
        }
        options |= {"optimiser": "adamw", "learning_rate": 0.01}
        shared = ON_GPU | {"AIP_CHECKPOINT_DIR": self.base / "scaled"}
        whole = self.small(options | {"checkpoint_every": 1e-9}, **shared)
        self.assertLess(sum(losses(whole)[-10:]), 0.9 * sum(losses(whole)[:10]))
        max((self.base / "scaled").iterdir()).unlink()
        self.assertEqual(distance(self.small(options, **shared), whole), 0)

    def test_a_replayed_graph_drops_other_units(self):
        # With all rows alike and nothing learnt, only the mask can change the loss.
        rows = self.base / "alike.parquet"
        pyarrow.parquet.write_table(pyarrow.table({"x": [0.0, 1.0] * 2, "y": ["a", "b", "b", "a"]}), rows)
        options = {"target": "y", "features": ["x"], "hidden": [256], "learning_rate": 0, "dropout": 0.5}
        options |= {"batch_size": 1, "epochs": 8}
        attempt = jobs.run_worker(self.base, "train.network", options, {"train": rows}, **ON_GPU)
        # One mask would give a loss for each of the four rows.
        self.assertGreater(len(set(losses(attempt)[4:])), 20)

    def test_a_checkpoint_resumes(self):
        shared = ON_GPU | {"AIP_CHECKPOINT_DIR": self.base / "checkpoints"}
        first = self.small({"checkpoint_every": 1e-9, "dropout": 0.2}, **shared)
        max((self.base / "checkpoints").iterdir()).unlink()
        resumed = self.small({"dropout": 0.2}, **shared)
        self.assertEqual(len(losses(resumed)), 1)
        self.assertLess(distance(resumed, first), 1e-5)

    def test_an_ensembles_networks_learn(self):
        options = {"target": "churn", "time_limit": 8, "folds": 2}
        try:
            attempt = jobs.run_worker(self.base, "train.auto", options, {"train": self.table}, **ON_GPU)
        except RuntimeError as error:
            if "built without LightGBM" in str(error):
                self.skipTest("The worker has no LightGBM.")
            raise
        members = json.loads((attempt / "output/ensemble.json").read_text())["members"]
        # The classes' shares alone give 0.41.
        self.assertLess(next(one["loss"] for one in members if one["name"] == "network"), 0.35)

    def test_predictions_match_the_cpu(self):
        for attempt, table in (self.small({}), self.table), (self.convolutional({}), self.images):
            inputs = {"model": attempt / "output", "table": table}
            cpu, gpu = (
                pyarrow.parquet.read_table(
                    jobs.run_worker(self.base, "model.predict", {}, inputs, **on) / "output"
                )
                for on in [{}, ON_GPU]
            )
            torch.testing.assert_close(
                gpu.column(1).to_pylist(), cpu.column(1).to_pylist(), atol=1e-5, rtol=0
            )


class Memory(Trainings):
    # A share of the card, of which the worker takes half.
    CHANNELS = 16 if IS_SIMULATED else 512
    LIMIT = ON_GPU | {"TRAINYARD_GPU_MEMORY": CHANNELS * 1_250_000}
    WIDE = {"layers": [f"conv {CHANNELS}", "gelu", "global_pool"]}

    def test_the_suggested_batch_trains_to_the_end(self):
        with self.assertRaisesRegex(RuntimeError, "Out of memory") as refused:
            self.convolutional(self.WIDE | {"batch_size": 200}, **self.LIMIT)
        rows = int(re.search(r"batch_size: (\d+)", str(refused.exception))[1])
        # Its graph takes most of the memory, and the short batch and the validation come beside it.
        rows = next(size for size in range(rows, 0, -1) if 200 % size > size * 0.6)
        options = self.WIDE | {"batch_size": rows, "epochs": 3, "probe_batch_size": True}
        attempt = self.convolutional(options, **self.LIMIT)
        self.assertIn(jobs.points(attempt, "largest_batch_size")[0]["largest_batch_size"], range(rows, 200))
        self.assertLess(distance(attempt, self.convolutional(options)), 1e-3)


class SeveralRanks(Trainings):
    def test_sums_are_right(self):
        attempt = jobs.run_worker(self.base, "compute.check", {"sums": [4096, 1 << 20]}, **on_gpus(2))
        self.assertEqual(len(json.loads((attempt / "output").read_text())["sizes"]), 2)

    def test_two_match_the_cpu(self):
        # The second is large enough for buckets.
        for options in [{"schedule": "linear"}, {"hidden": [3700, 3700], "batch_size": 8, "max_steps": 5}]:
            with self.subTest(**options):
                options |= {"epochs": 1}
                inputs = {"train": self.table}
                options = (
                    jobs.SMALL | {"optimiser": "sgd", "learning_rate": 0.01, "batch_size": 512} | options
                )
                cpu, gpus = (
                    jobs.run_worker(self.base, "train.network", options, inputs, **on)
                    for on in [{}, on_gpus(2)]
                )
                self.assertLess(distance(gpus, cpu), 1e-4)

    def test_a_rank_that_runs_out_of_memory_says_so(self):
        shares = Memory.LIMIT["TRAINYARD_GPU_MEMORY"]
        uneven = on_gpus(2) | {"TRAINYARD_GPU_MEMORY": lambda rank: shares if rank == 1 else 20 * shares}
        with self.assertRaisesRegex(RuntimeError, r"(?s)Out of memory: about \d+ rows"):
            self.convolutional(Memory.WIDE | {"batch_size": 200}, **uneven)


if __name__ == "__main__":
    unittest.main(verbosity=2)
