"""Checkpoints, as folders of PyTorch's distributed format. Any number of workers can resume from one."""

import os
import shutil
import warnings
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from trainyard.recipes.job import Refusal, read_json, warn, write_json
from trainyard.recipes.workers import Workers

VERSION = 1
ENDING = ".checkpoint"
PROGRESS_FILE = "progress.json"
HISTORY_BYTES = 4 << 30
LONGEST_HISTORY = 14


@dataclass
class Progress:
    steps: int = 0
    epochs: int = 0
    epoch_loss: float = 0  # summed over the epoch's steps so far
    best_loss: float | None = None
    best_epoch: int = 0


def distributed_checkpoint() -> Any:
    from torch.distributed import checkpoint  # takes a second, and a short training does without it

    warnings.filterwarnings("ignore", "torch.distributed is (disabled|unavailable)")
    return checkpoint


class Checkpoints:
    def __init__(self, revision: str, workers: Workers) -> None:
        self.available = bool(os.environ.get("AIP_CHECKPOINT_DIR"))
        self.folder = Path(os.environ.get("AIP_CHECKPOINT_DIR", ""))
        # The engine gives each set of inputs and options a folder of its own.
        self.identity = {"version": VERSION, "revision": revision}
        self.keeps_history = os.environ.get("TRAINYARD_KEEP_HISTORY") == "1"
        self.workers = workers

    def newest(self) -> tuple[Path, Progress] | None:
        # A fork begins with its parent's checkpoint.
        parents = self.folder.glob(f"parent-*{ENDING}") if self.available else []
        for path in [*reversed(self.own()), *parents]:
            try:
                progress = self.check(path)
            except Exception as error:  # a damaged pickle may raise anything
                if path.name.startswith("parent-"):
                    raise Refusal(f"The checkpoint to fork from cannot be used: {error}") from error
                warn(f"The checkpoint {path.name} is passed over: {error}")
                if self.workers.local_rank == 0:
                    shutil.rmtree(path, ignore_errors=True)
            else:
                return path, progress
        return None

    def own(self) -> list[Path]:
        return sorted(self.folder.glob(f"step-*{ENDING}")) if self.available else []

    def check(self, path: Path) -> Progress:
        stored = read_json(path / PROGRESS_FILE)
        if stored["identity"] != self.identity:
            raise ValueError("it is for another revision of the model, or another version of Trainyard.")
        # A node may have been lost before its shards were copied.
        for part in distributed_checkpoint().FileSystemReader(path).read_metadata().storage_data.values():
            if (path / part.relative_path).stat().st_size < part.offset + part.length:
                raise ValueError(f"{part.relative_path} is cut short.")
        return Progress(**stored["progress"])

    def load(self, path: Path, tensors: dict[str, Any]) -> None:
        distributed_checkpoint().load(tensors, checkpoint_id=path)

    def save(self, progress: Progress, tensors: dict[str, Any]) -> None:
        path = self.folder / f"step-{progress.steps:012}{ENDING}"
        draft = self.folder / "draft.tmp"
        tidies = self.workers.local_rank == 0
        if tidies:
            shutil.rmtree(draft, ignore_errors=True)
        self.workers.sum([0])
        distributed_checkpoint().save(tensors, checkpoint_id=draft)
        if self.workers.leads:
            write_json(draft / PROGRESS_FILE, {"identity": self.identity, "progress": asdict(progress)})
        self.workers.sum([0])
        if tidies:
            self.publish(draft, path)

    def publish(self, draft: Path, path: Path) -> None:
        try:
            draft.rename(path)
        except FileNotFoundError:  # another node shares the folder, and came first
            return
        size = sum(file.stat().st_size for file in path.iterdir())
        most = 2 + (min(HISTORY_BYTES // (size + 1), LONGEST_HISTORY) if self.keeps_history else 0)
        own = self.own()
        while len(own) > most:
            steps = [0] + [int(one.stem.removeprefix("step-")) for one in own]
            # The one whose loss leaves the smallest gap goes, but never one of the last two.
            gaps = [steps[place + 2] - steps[place] for place in range(len(own) - 2)]
            shutil.rmtree(own.pop(gaps.index(min(gaps))), ignore_errors=True)
