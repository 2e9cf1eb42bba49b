"""Training steps a second on one GPU, beside PyTorch. run.sh starts it.

usage: speed.py small|resnet
"""

import sys
import tempfile
from pathlib import Path

import torch
import training_jobs as jobs
from training_speed import peer_speed, report

# ResNet-18 as it is used on small images: a 3x3 stem, and no pool after it.
RESNET = ["conv 64", "batch_norm", "relu"]
for width in 64, 128, 256, 512:
    RESNET += [f"residual {width} stride={1 if width == 64 else 2}", f"residual {width}"]


def main(name):
    print(torch.cuda.get_device_name(), "with PyTorch", torch.__version__)
    with tempfile.TemporaryDirectory() as temporary:
        base = Path(temporary)
        if name == "small":
            job = "train.network", jobs.SMALL | {"epochs": 60}, {"train": jobs.churn_table(base)}
            mode, target = "eager", 3
        else:
            options = {"target": "label", "layers": [*RESNET, "global_pool"], "batch_size": 256, "epochs": 12}
            job = (
                "train.images",
                options | {"precision": "bfloat16"},
                {"train": jobs.noise_images(base, 16384)},
            )
            mode, target = "compiled", 1
        attempt = jobs.run_worker(base, *job, TRAINYARD_GPUS=1)
        speeds = jobs.steps_per_second(attempt), peer_speed(sys.executable, attempt, 1, "cuda", mode)
        return 0 if report(f"{name}, {mode}", [speeds], target) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
