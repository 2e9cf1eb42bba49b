"""What only the simulated device can show: who waits for whom, old cards, and faults on demand."""

import json
import re
import signal
import subprocess
import threading
import time
import unittest
from pathlib import Path

import torch
import training_jobs as jobs
from torch import nn
from trainings import ON_GPU, Trainings, distance, log_of, losses, on_gpus


def counts_of(attempt):
    return json.loads(re.search(r"simulated GPU: (.*)", log_of(attempt))[1])


def device(**settings):
    return {"SIMULATED_GPU": json.dumps(settings)}


class Mechanics(Trainings):
    def counts_for_each_step(self, **more):
        options = {"batch_size": 16, "epochs": 1, "schedule": "cosine", "optimiser": "adamw"}
        few, many = (counts_of(self.small(options | {"max_steps": steps}, **more)) for steps in (20, 120))
        return {name: (many[name] - few[name]) / 100 for name in many if many[name] != few[name]}

    def test_the_gpu_never_waits_for_the_host(self):
        # Two uploads on their own stream, two copies into the graph, the rate, and the loss coming back.
        # Every tenth step also queues the layers' norms, and reads them a step later.
        self.assertEqual(
            self.counts_for_each_step(**ON_GPU),
            {"waits": 1.1, "replays": 1, "launches": 6.8, "uploads_on_stream_2": 2},
        )
        self.assertEqual(
            self.counts_for_each_step(**on_gpus(2)),
            {"waits": 1.1, "replays": 2, "launches": 7.8, "uploads_on_stream_3": 2, "sums": 1},
        )

    def test_a_graph_stays_where_there_is_room(self):
        self.assertEqual(counts_of(self.small({"epochs": 3}, **ON_GPU))["recordings"], 1)

    def test_a_plain_module_is_replayed(self):
        module = torch.jit.script(nn.Sequential(nn.Conv2d(1, 4, 3), nn.BatchNorm2d(4), nn.Dropout()))
        self.assertEqual(counts_of(self.with_module(module, **ON_GPU))["recordings"], 1)

    def test_the_precision_follows_the_oldest_card(self):
        coarse = {"precision": "bfloat16"}
        turing = self.small(
            coarse, **on_gpus(2), SIMULATED_GPU=lambda rank: json.dumps({"capability": [90, 75][rank]})
        )
        self.assertIn("uses float16 with loss scaling", log_of(turing))
        self.assertEqual(distance(turing, self.small({"precision": "float16"}, **on_gpus(2))), 0)
        pascal = self.small(coarse, **ON_GPU, **device(capability=61))
        self.assertEqual(distance(pascal, self.small({}, **ON_GPU)), 0)

    def test_servers_work_with_gpus(self):
        for strategy, ranks in ("reduction-server", 3), ("parameter-server", 4):
            with self.subTest(strategy):
                layout = {"TRAINYARD_STRATEGY": strategy, "TRAINYARD_WORKERS": 2, "TRAINYARD_SERVERS": 1}
                self.assertLess(distance(self.small({}, **on_gpus(ranks), **layout), self.small({})), 1e-4)

    def test_a_stuck_sum_ends_the_training(self):
        for at in 1, 8:
            with self.subTest(at=at), self.assertRaisesRegex(RuntimeError, "has not ended after 2 s"):
                fault = device(fault={"kind": "hang", "rank": 1, "at": at})
                self.small({}, **on_gpus(2), **fault, TRAINYARD_COLLECTIVE_TIMEOUT=2)

    def test_a_failing_rank_writes_its_own_error(self):
        with self.assertRaisesRegex(RuntimeError, "uncorrectable ECC error"):
            self.small({}, **on_gpus(2), **device(fault={"kind": "error", "rank": 1, "at": 8}))

    def test_the_check_finds_wrong_sums(self):
        fault = device(fault={"kind": "wrong", "rank": 0, "at": 2})
        with self.assertRaisesRegex(RuntimeError, "wrong sums"):
            jobs.run_worker(self.base, "compute.check", {"sums": [4096]}, **on_gpus(2), **fault)

    def test_all_stop_after_the_same_step(self):
        def stop_second_rank():
            while not list(checkpoints.glob("*.checkpoint")):
                time.sleep(0.01)
            for log in self.base.glob("*/1.log"):
                if Path(log.parent / "job.json").read_text().count('"seed": 77'):
                    subprocess.run(
                        ["kill", f"-{signal.SIGTERM}", re.search(r"process (\d+)", log.read_text())[1]]
                    )

        checkpoints = self.base / "stopped"
        # The leader reads each vote a step sooner than the other, since it checkpoints.
        options = {"batch_size": 32, "epochs": 1, "seed": 77}
        threading.Thread(target=stop_second_rank, daemon=True).start()
        with self.assertRaisesRegex(RuntimeError, "left a checkpoint at step"):
            self.small(options | {"checkpoint_every": 1e-9}, **on_gpus(2), AIP_CHECKPOINT_DIR=checkpoints)
        resumed, whole = (
            self.small(options, **on_gpus(2), AIP_CHECKPOINT_DIR=checkpoints),
            self.small(options, **on_gpus(2)),
        )
        self.assertLess(len(losses(resumed)), len(losses(whole)))
        self.assertEqual(distance(resumed, whole), 0)


if __name__ == "__main__":
    unittest.main(verbosity=2)
