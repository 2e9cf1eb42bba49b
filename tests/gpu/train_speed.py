"""Training steps a second on one GPU, beside eager PyTorch and torch.compile. run.sh starts it."""

import sys
import tempfile
from pathlib import Path

import torch
import training_jobs as jobs
from training_speed import peer_speed, report


def main():
    print(torch.cuda.get_device_name(), "with PyTorch", torch.__version__)
    met = []
    with tempfile.TemporaryDirectory() as temporary:
        base = Path(temporary)
        small = "train.network", jobs.SMALL | {"epochs": 60}, {"train": jobs.churn_table(base)}
        options = jobs.CONVOLUTIONAL | {"epochs": 20, "precision": "bfloat16"}
        convolutional = "train.images", options, {"train": jobs.noise_images(base, 16384)}
        for name, job, targets in [
            ("small", small, {"eager": 3, "compiled": 1}),
            ("convolutional", convolutional, {"eager": 1, "compiled": 1}),
        ]:
            attempt = jobs.run_worker(base, *job, TRAINYARD_GPUS=1)
            for mode, target in targets.items():
                speeds = jobs.steps_per_second(attempt), peer_speed(sys.executable, attempt, 1, "cuda", mode)
                met.append(report(f"{name}, {mode}", [speeds], target))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
