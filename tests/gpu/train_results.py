"""What the trainer gives on GPUs, held against what it gives on the CPU. run.sh starts it."""

import json
import re
import tempfile
import unittest
from pathlib import Path

import torch
import training_jobs as jobs
from torch_reference import read_weights

GPUS = torch.cuda.device_count()
# TensorFloat-32 convolutions keep only 10 bits.
ON_GPU = {"TRAINYARD_GPUS": 1, "NVIDIA_TF32_OVERRIDE": 0}
# Eager steps, replays of the graph, an epoch's short batch, and replays again.
DESCENT = {"optimiser": "sgd", "momentum": 0.9, "learning_rate": 0.02, "clip_norm": 1, "epochs": 2}
LAYERS = ["conv 8", "batch_norm", "gelu", "residual 16 stride=2", "global_pool"]


def distance(one, other):
    ours, theirs = read_weights(one / "output"), read_weights(other / "output")
    return max((ours[name] - theirs[name]).abs().max().item() for name in theirs)


def losses(attempt):
    return [point["loss"] for point in jobs.points(attempt, "loss")]


class Results(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.base = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.table, cls.images = jobs.churn_table(cls.base), jobs.noise_images(cls.base, 1000)

    def small(self, options, **more):
        inputs = {"train": self.table, "validation": self.table}
        options = jobs.SMALL | DESCENT | {"batch_size": 512} | options
        return jobs.run_worker(self.base, "train.network", options, inputs, **more)

    def convolutional(self, options, **more):
        options = DESCENT | {"target": "label", "layers": LAYERS, "batch_size": 128} | options
        return jobs.run_worker(self.base, "train.images", options, {"train": self.images}, **more)

    def test_a_perceptron_matches_the_cpu(self):
        for options in [
            {},
            {"accumulation": 3, "balance_classes": True},
            {"optimiser": "adamw", "learning_rate": 1e-4},
        ]:
            with self.subTest(**options):
                self.assertLess(distance(self.small(options, **ON_GPU), self.small(options)), 1e-4)

    def test_convolutions_match_the_cpu(self):
        options = {"flip": True, "shift": 2}
        self.assertLess(distance(self.convolutional(options, **ON_GPU), self.convolutional(options)), 1e-3)

    def test_a_module_matches_the_cpu(self):
        module = self.base / "module.pt"
        torch.jit.script(torch.nn.Sequential(torch.nn.Conv2d(1, 4, 3), torch.nn.Tanh())).save(module)
        cpu, gpu = (self.convolutional({"layers": []}, files={"module": module}, **on) for on in [{}, ON_GPU])
        self.assertLess(distance(gpu, cpu), 1e-3)

    def test_bfloat16_stays_close(self):
        coarse, fine = self.small({"precision": "bfloat16"}, **ON_GPU), self.small({}, **ON_GPU)
        self.assertNotEqual(losses(coarse), losses(fine))
        self.assertAlmostEqual(losses(coarse)[-1], losses(fine)[-1], delta=0.02)

    def test_a_replayed_graph_drops_other_units(self):
        unchanging = {"learning_rate": 0, "dropout": 0.5, "batch_size": 5000, "epochs": 12}
        replayed = losses(self.small(unchanging, **ON_GPU))[4:]
        self.assertGreater(max(replayed) - min(replayed), 1e-4)

    def test_a_checkpoint_resumes(self):
        shared = ON_GPU | {"AIP_CHECKPOINT_DIR": self.base / "checkpoints"}
        first = self.small({"checkpoint_every": 1e-9}, **shared)
        max((self.base / "checkpoints").iterdir()).unlink()
        resumed = self.small({}, **shared)
        self.assertEqual(len(losses(resumed)), 1)
        self.assertLess(distance(resumed, first), 1e-5)

    def test_lack_of_memory_suggests_a_size_that_works(self):
        # The first layer's outputs alone would fill the memory.
        channels = torch.cuda.get_device_properties(0).total_memory // (1000 * 28 * 28 * 4)
        options = {"layers": [f"conv {channels}", "global_pool"], "batch_size": 1000, "epochs": 1}
        with self.assertRaisesRegex(RuntimeError, "Out of memory") as refused:
            self.convolutional(options, **ON_GPU)
        advice = {"accumulation": int(re.search(r"accumulation: (\d+)", str(refused.exception))[1])}
        attempt = self.convolutional(options | advice | {"probe_batch_size": True}, **ON_GPU)
        self.assertIn(jobs.points(attempt, "largest_batch_size")[0]["largest_batch_size"], range(1, 1000))

    def test_nccl_sums_correctly(self):
        report = json.loads((jobs.run_worker(self.base, "nccl.check", ranks=GPUS) / "output").read_text())
        print(f"NCCL on {GPUS} GPUs:", report)
        self.assertTrue(report["correct"])

    @unittest.skipIf(GPUS < 2, "NCCL refuses two ranks on one GPU")
    def test_several_gpus_match_the_cpu(self):
        for hidden in [[64, 32], [1100, 1100, 1100]]:
            with self.subTest(hidden=hidden):
                together = self.small({"hidden": hidden}, ranks=GPUS, **ON_GPU)
                self.assertLess(distance(together, self.small({"hidden": hidden})), 1e-4)


if __name__ == "__main__":
    unittest.main(verbosity=2)
