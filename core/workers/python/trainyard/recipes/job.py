"""What a recipe is asked to do, and how it reports back.

trainyard-model checks the columns and fits the target. It then starts the recipe in a folder that holds:

    model.json, requirements.lock   for the model's folder
    class_weights.json              a list, which is empty if all classes count alike
    train.jsonl, validation.jsonl   for each row {"texts": [...], "target": class, scaled value or answer}
    train.pixels, validation.pixels for images, each row's bytes
"""

import json
import os
import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LOCK_FILE = "requirements.lock"


class Refusal(ValueError):
    """Something that the user has to change, said in words for them."""


@dataclass(frozen=True)
class Job:
    uses: str
    options: dict[str, Any]
    model_folder: Path | None  # set if the option `model` names a folder
    output: Path
    threads: int
    memory: float  # in bytes; 0 if the step does not say

    @classmethod
    def read(cls, file: Path) -> "Job":
        job = json.loads(file.read_text())
        folder = Path(job["files"]["model"]["path"]) if "model" in job["files"] else None
        output = Path(job["outputs"]["model"])
        return cls(job["uses"], job["with"], folder, output, job["threads"], job["memory"])


def read_json(file: Path) -> Any:
    return json.loads(file.read_bytes())


def write_json(file: Path, value: Any) -> None:
    file.write_text(json.dumps(value, indent=2) + "\n")


def describe_model(folder: Path, **more: Any) -> None:
    write_json(folder / "model.json", read_json(Path("model.json")) | more)
    if Path(LOCK_FILE).exists():
        shutil.copyfile(LOCK_FILE, folder / LOCK_FILE)


def read_rows(table: str) -> list[dict[str, Any]]:
    with open(f"{table}.jsonl", "rb") as lines:
        return [json.loads(line) for line in lines]


def log(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def warn(text: str) -> None:
    log(f"warning: {text}")


def report(step: int, values: dict[str, float]) -> None:
    if path := os.environ.get("TRAINYARD_METRICS"):
        with open(path, "a") as file:
            file.write(json.dumps({"_time": time.time(), "step": step, **values}) + "\n")
