"""A trivial run alone, beside a nested sweep, and beside deploys that hang. See docs/benchmarks.md."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRAINYARD = ROOT / "build/bin/trainyard"
ROUNDS = 5
TARGET = 5
NOTHING = {"uses": "command", "run": ["true"]}


def loop(step):
    return {"uses": "group", "for_each": list(range(120)), "steps": {"each": step}}


def deploy(name):
    return {"uses": "model.deploy", "with": {"model": "own@1", "endpoint": name, "command": ["sleep", "600"]}}


PIPELINES = {
    "trivial": {"nothing": NOTHING},
    "sweep": {"sweep": loop(loop(NOTHING))},
    "deploys": {f"stuck{number}": deploy(f"stuck{number}") for number in range(8)},
}


def main():
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def trainyard(*arguments):
            return subprocess.check_output([TRAINYARD, "--workspace", "workspace", *arguments], cwd=folder)

        def trivial_run():
            start = time.perf_counter()
            trainyard("run", "--json", "trivial.yaml")
            return time.perf_counter() - start

        def beside(pipeline):
            """The first trivial run after the submission, and the median of those that follow."""
            run = json.loads(trainyard("run", "--json", "--detach", f"{pipeline}.yaml"))["id"]
            first, *later = (trivial_run() for _ in range(10))
            if json.loads(trainyard("runs", "show", "--json", run))["state"] != "running":
                sys.exit(f"The run of {pipeline} ended too soon.")
            subprocess.run(
                [TRAINYARD, "--workspace", "workspace", "runs", "cancel", run],
                cwd=folder,
                capture_output=True,
            )
            subprocess.run(
                [TRAINYARD, "--workspace", "workspace", "runs", "wait", run], cwd=folder, capture_output=True
            )
            return first, statistics.median(later)

        for name, steps in PIPELINES.items():
            (folder / f"{name}.yaml").write_text(json.dumps({"version": 1, "steps": steps}))
        (folder / "own").mkdir()
        (folder / "own/weights").write_text("1")
        trainyard("models", "register", "own", "own")
        try:
            rounds = [
                (statistics.median(trivial_run() for _ in range(5)), *beside("sweep"), *beside("deploys"))
                for _ in range(ROUNDS)
            ]
        finally:
            trainyard("engine", "stop")
    alone, *busy = map(statistics.median, zip(*rounds, strict=True))
    print(f"alone {alone:.3f} s")
    cases = ("as a sweep is submitted", "while it runs", "as eight deploys start", "while they hang")
    for case, seconds in zip(cases, busy, strict=True):
        print(f"{case:<24} {seconds:.3f} s, {seconds / alone:.1f}x (target: at most {TARGET})")
    return 0 if max(busy) <= TARGET * alone else 1


if __name__ == "__main__":
    sys.exit(main())
