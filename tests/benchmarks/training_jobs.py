"""Runs trainyard-model's operations without an engine, for the benchmarks and the GPU checks."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TRAINYARD_BUILD", ROOT / "build"))
WORKER = BUILD / "bin/trainyard-model"
CUDA_WORKER = Path(os.environ.get("TRAINYARD_CUDA_WORKER", BUILD / "bin/trainyard-model-cuda"))
SECONDS_FOR_A_JOB = 400

# What a pipeline leaves unsaid, and the engine fills in.
DEFAULTS = {
    "batch_size": 64,
    "learning_rate": 0.001,
    "weight_decay": 0.01,
    "max_categories": 100,
    "image": "image",
    "checkpoint_every": 60,
    "seed": 1,
}
# The networks of the churn and the fashion sample.
SMALL = {"target": "churn", "hidden": [64, 32]}
CONVOLUTIONAL = {
    "target": "label",
    "batch_size": 128,
    "layers": [
        *["conv 32", "batch_norm", "relu", "max_pool"],
        *["conv 64", "batch_norm", "relu", "max_pool"],
        *["dense 256", "relu", "dropout 0.4"],
    ],
}


def run_ranks(command, folder, ranks, variables):
    """Each rank has one thread, and a log and metrics in `folder`. A variable may depend on the rank."""
    processes = []
    for rank in range(ranks):
        own = {"RANK": rank, "LOCAL_RANK": rank, "WORLD_SIZE": ranks, "OMP_NUM_THREADS": 1, **variables}
        own = {name: value(rank) if callable(value) else value for name, value in own.items()}
        own["TRAINYARD_METRICS"] = folder / f"{rank}.metrics"
        environment = os.environ | {name: str(value) for name, value in own.items()}
        with (folder / f"{rank}.log").open("w") as log:
            processes.append(subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log))
    try:
        failed = any([process.wait(SECONDS_FOR_A_JOB) for process in processes])
    finally:
        for process in processes:
            process.kill()
    if failed:
        raise RuntimeError("".join(log.read_text() for log in sorted(folder.glob("*.log"))))


def run_worker(parent, uses, options=None, inputs=None, files=None, ranks=1, **variables):
    """Returns the working folder. What the operation made is `output` in it."""
    folder = Path(tempfile.mkdtemp(dir=parent))
    if uses.startswith("train."):
        (folder / "output").mkdir()

    def described(paths):
        return {
            name: {"path": str(path), "digest": "", "label": name} for name, path in (paths or {}).items()
        }

    job = {"version": 1, "uses": uses, "with": DEFAULTS | (options or {}), "threads": 1}
    job |= {"inputs": described(inputs), "files": described(files)}
    job["outputs"] = dict.fromkeys(["model", "table", "json", "predictions"], str(folder / "output"))
    if uses == "train.auto":
        (folder / "evaluation").mkdir()
        job["outputs"]["evaluation"] = str(folder / "evaluation")
    (folder / "job.json").write_text(json.dumps(job))
    worker = CUDA_WORKER if variables.get("TRAINYARD_GPUS") else WORKER
    run_ranks([worker, "job.json"], folder, ranks, {"AIP_CHECKPOINT_DIR": folder / "checkpoints"} | variables)
    return folder


def points(folder, name):
    lines = map(json.loads, (folder / "0.metrics").read_text().splitlines())
    return [line for line in lines if name in line]


def steps_per_second(folder):
    """By the times of the logged losses, without the first quarter, which warms up."""
    losses = points(folder, "loss")
    first, last = losses[len(losses) // 4], losses[-1]
    return (last["step"] - first["step"]) / (last["_time"] - first["_time"])


def churn_table(parent):
    import pyarrow.csv
    import pyarrow.parquet

    path = parent / "churn.parquet"
    pyarrow.parquet.write_table(pyarrow.csv.read_csv(ROOT / "resources/samples/churn/churn.csv"), path)
    return path


def noise_images(parent, count):
    """Of Fashion-MNIST's shape. Speed does not depend on what they show."""
    for name, sizes, content in [
        ("images", [count, 28, 28], os.urandom(count * 28 * 28)),
        ("labels", [count], bytes(number % 10 for number in range(count))),
    ]:
        header = bytes([0, 0, 8, len(sizes)]) + b"".join(size.to_bytes(4, "big") for size in sizes)
        (parent / name).write_bytes(header + content)
    return (
        run_worker(parent, "images.read", files={"path": parent / "images", "labels": parent / "labels"})
        / "output"
    )
