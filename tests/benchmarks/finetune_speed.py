"""Times the finetune steps beside a plain Transformers `Trainer` script. See docs/fine-tuning.md.

finetune_speed.py [text|language] [SEEDS]
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from training_jobs import ROOT

SAMPLES = ROOT / "resources/samples"
CASES = {
    "text": (
        SAMPLES / "definitions/definitions.csv",
        {"model": "sentence-transformers/all-MiniLM-L6-v2", "text": "definition", "target": "kind"}
        | {"epochs": 2, "batch_size": 16, "learning_rate": 1e-4, "warmup_steps": 13},
    ),
    "language": (
        SAMPLES / "bookings/bookings.csv",
        {"model": "HuggingFaceTB/SmolLM2-135M-Instruct", "prompt": "message", "target": "booking"}
        | {"epochs": 1, "batch_size": 8, "learning_rate": 3e-4, "warmup_steps": 1},
    ),
}
SHARES = {"text": {"train": 0.7, "validation": 0.3}, "language": {"train": 0.3, "validation": 0.1}}
# How far a score may lie behind the peer's, as two seeds of one program do.
ACCURACY_MARGIN = 0.015
LOSS_MARGIN = 0.02


def pipeline(kind, seed):
    table, settings = CASES[kind]
    settings = settings | {"seed": seed}
    inputs = {"train": "split.train", "validation": "split.validation"}
    files = ["${{ inputs.train }}", "${{ inputs.validation }}", "${{ outputs.model }}"]
    steps = {
        "load": {"uses": "table.read", "with": {"path": str(table)}},
        "split": {"uses": "table.split", "inputs": {"table": "load.table"}} | {"with": SHARES[kind]},
        "recipe": {"uses": f"finetune.{kind}", "inputs": inputs, "with": settings},
        "peer": {
            "uses": "command",
            "after": ["recipe"],
            "cache": False,  # so that its reads are not observed
            "inputs": inputs,
            "outputs": {"model": "folder"},
            "code": [str(Path(__file__).with_name("finetune_peer.py").resolve())],
            "requirements": ["torch", "transformers", "accelerate", "peft", "pyarrow"],
            "env": {"OMP_NUM_THREADS": "1", "HF_HUB_DISABLE_TELEMETRY": "1"},
            "run": ["python", "finetune_peer.py", kind, *files, json.dumps(settings)],
        },
    }
    return {"version": 1, "steps": steps}


def measure(trainyard, folder, kind, seed):
    """Returns each side's seconds from its first step to its last, and its final metrics."""

    def ask(*arguments):
        return json.loads(subprocess.run([*trainyard, *arguments, "--json"], stdout=subprocess.PIPE).stdout)

    (folder / "pipeline.yaml").write_text(json.dumps(pipeline(kind, seed)))
    run = ask("run", folder / "pipeline.yaml")
    if run["state"] != "succeeded":
        sys.exit(json.dumps(run, indent=1))
    found = {}
    for side in "recipe", "peer":
        points = ask("metrics", run["id"], side, "loss")
        found[side] = run["steps"][side]["metrics"] | {"seconds": points[-1]["time"] - points[0]["time"]}
    return found


def compare(runs, kind):
    def mean(name):
        return [statistics.mean(run[side][name] for run in runs) for side in ("recipe", "peer")]

    ours, theirs = mean("seconds")
    print(f"{kind}: {ours:.1f} s against {theirs:.1f} s, {theirs / ours:.2f} times as fast")
    score = "validation_accuracy" if kind == "text" else "validation_loss"
    own, peer = mean(score)
    print(f"  {score} {own:.4f} against {peer:.4f}, over {len(runs)} seeds")
    return ours <= theirs and (own >= peer - ACCURACY_MARGIN if kind == "text" else own <= peer + LOSS_MARGIN)


def main():
    seeds = range(int(sys.argv[2]) if len(sys.argv) > 2 else 3)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        trainyard = [ROOT / "build/bin/trainyard", "--workspace", folder / "workspace"]
        try:
            passed = [
                compare([measure(trainyard, folder, kind, seed) for seed in seeds], kind)
                for kind in sys.argv[1:2] or CASES
            ]
        finally:
            subprocess.run([*trainyard, "engine", "stop"], stdout=subprocess.DEVNULL)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
