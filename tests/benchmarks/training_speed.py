"""Training steps a second, beside PyTorch in Python in the same run. See docs/training.md.

usage: training_speed.py [small|convolutional]
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import training_jobs as jobs

ROUNDS = 3
# The trainer sets these for itself, so the peer gets them too.
ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": 32 << 20, "MALLOC_TRIM_THRESHOLD_": 1 << 30}


def peer_speed(python, attempt, ranks, device="cpu", mode="eager"):
    folder = Path(tempfile.mkdtemp(dir=attempt))
    command = [python, "-B", Path(__file__).with_name("training_peer.py"), attempt, device, mode]
    jobs.run_ranks(command, folder, ranks, {"GLOO_SOCKET_IFNAME": "lo"} | ALLOCATOR)
    return jobs.steps_per_second(folder)


def report(work, rounds, target):
    """`rounds` are pairs of speeds, Trainyard's first. Returns whether the target is met."""
    ours, theirs = (statistics.median(side) for side in zip(*rounds, strict=True))
    print(
        f"{work}: {ours:,.1f} steps/s beside {theirs:,.1f}: {ours / theirs:.2f}x (target {target}x)",
        flush=True,
    )
    return ours / theirs >= target


def main(only=None):
    prefix = subprocess.check_output(
        [jobs.ROOT / "packaging/setup.sh", "conda", "pytorch"], text=True
    ).strip()
    met = []
    with tempfile.TemporaryDirectory() as temporary:
        base = Path(temporary)
        small = "train.network", jobs.SMALL | {"epochs": 40}, {"train": jobs.churn_table(base)}
        convolutional = (
            "train.images",
            jobs.CONVOLUTIONAL | {"epochs": 2},
            {"train": jobs.noise_images(base, 4096)},
        )
        for name, job, ranks, transport, target in [
            ("small", small, 1, "shared-memory", 2),
            ("small", small, 2, "shared-memory", 3),
            ("small", small, 2, "gloo", 1),
            ("convolutional", convolutional, 1, "shared-memory", 1),
            ("convolutional", convolutional, 2, "shared-memory", 1),
        ]:
            if only not in (None, name):
                continue
            rounds = []
            for _ in range(ROUNDS):
                attempt = jobs.run_worker(base, *job, ranks=ranks, TRAINYARD_TRANSPORT=transport)
                rounds.append(
                    (jobs.steps_per_second(attempt), peer_speed(f"{prefix}/bin/python", attempt, ranks))
                )
            met.append(
                report(
                    f"{name}, " + (f"{ranks} ranks, {transport}" if ranks > 1 else "1 rank"), rounds, target
                )
            )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
