"""Training on photos beside PyTorch's DataLoader, and the room that they take. See docs/benchmarks.md."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from scaling import trainyard

PHOTOS, SIZE, WORKERS, EPOCHS, ROUNDS = 4000, 224, 2, 2, 3
# So small that loading decides.
LAYERS = ["conv 8 kernel=3 stride=4", "relu", "global_pool"]


def write_photos(folder):
    """Smooth shapes with some grain, which compress as photographs do."""
    chance = np.random.default_rng(0)
    for number in range(PHOTOS):
        shapes = Image.fromarray(chance.integers(0, 240, (9, 12, 3), dtype="u1")).resize(
            (400, 300), Image.BICUBIC
        )
        pixels = np.minimum(np.array(shapes), 240) + chance.integers(0, 16, (300, 400, 1), dtype="u1")
        (folder / f"class{number % 4}").mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(folder / f"class{number % 4}/{number}.jpg", quality=85)


class Photos(torch.utils.data.Dataset):
    def __init__(self, files):
        self.files = files

    def __len__(self):
        return len(self.files)

    def __getitem__(self, number):
        file = self.files[number]
        picture = Image.open(file).convert("RGB").resize((SIZE, SIZE), Image.BILINEAR)
        return torch.from_numpy(np.array(picture)), int(file.parent.name[-1])


def peer_seconds(files):
    torch.set_num_threads(WORKERS)
    nn = torch.nn
    layers = nn.Conv2d(3, 8, 3, 4, 1), nn.ReLU(), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(8, 4)
    model = nn.Sequential(*layers).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), fused=True)
    start = time.perf_counter()
    loader = torch.utils.data.DataLoader(
        Photos(files), 64, shuffle=True, num_workers=WORKERS, persistent_workers=True
    )
    for _ in range(EPOCHS):
        for pixels, labels in loader:
            optimiser.zero_grad()
            nn.functional.cross_entropy(
                model(pixels.float().div_(255).permute(0, 3, 1, 2)), labels
            ).backward()
            optimiser.step()
    return time.perf_counter() - start


def kilobytes(folder):
    return int(subprocess.check_output(["du", "-sk", folder]).split()[0])


def main():
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_photos(folder / "photos")
        train = {"uses": "train.images", "inputs": {"train": "split.train"}, "compute": {"cpus": WORKERS}}
        steps = {
            "read": {"uses": "images.read", "with": {"path": "photos", "size": SIZE}},
            "split": {
                "uses": "table.split",
                "inputs": {"table": "read.table"},
                "with": {"stratify": "label"},
            },
            "train": train | {"with": {"layers": LAYERS, "epochs": EPOCHS}},
        }
        (folder / "pipeline.yaml").write_text(json.dumps({"steps": steps}))
        first = trainyard(folder, "run", "pipeline.yaml")["steps"]
        trainyard(folder, "engine", "stop")
        room = kilobytes(folder / "workspace") / kilobytes(folder / "photos")
        files = sorted((folder / "photos").rglob("*.jpg"), key=lambda file: int(file.stem))[
            : PHOTOS * 7 // 10
        ]
        rounds = []
        for _ in range(ROUNDS):
            step = trainyard(folder, "run", "pipeline.yaml", "--force", "train")["steps"]["train"]
            rounds.append((step["ended"] - step["started"], peer_seconds(files)))
        trainyard(folder, "engine", "stop")
        print(f"{PHOTOS} photos, {kilobytes(folder / 'photos') / 1000:.0f} MB")
    own, peer = map(statistics.median, zip(*rounds, strict=True))
    print(", ".join(f"{name} {step['ended'] - step['started']:.1f} s" for name, step in first.items()))
    print(f"the workspace takes {room:.2f}x their room (target: at most 1.2)")
    print(f"training {own:.1f} s, DataLoader {peer:.1f} s: {peer / own:.2f}x as fast (target: at least 1)")
    return 0 if room <= 1.2 and own <= peer else 1


if __name__ == "__main__":
    sys.exit(main())
