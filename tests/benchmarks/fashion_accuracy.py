"""Runs the Fashion-MNIST sample from a new workspace. Its gate holds the target. See docs/training.md."""

import json
import subprocess
import sys
import tempfile
import time

from training_jobs import ROOT


def main():
    subprocess.run([ROOT / "packaging/setup.sh", "apt", "benchmark"], check=True)
    with tempfile.TemporaryDirectory() as workspace:
        trainyard = [ROOT / "build/bin/trainyard", "--workspace", workspace]
        start = time.perf_counter()
        result = subprocess.run(
            [*trainyard, "run", ROOT / "resources/samples/fashion/pipeline.yaml", "--json"],
            stdout=subprocess.PIPE,
        )
        seconds = time.perf_counter() - start
        subprocess.run([*trainyard, "engine", "stop"], check=True, stdout=subprocess.DEVNULL)
    run = json.loads(result.stdout)
    if accuracy := run.get("steps", {}).get("evaluate", {}).get("metrics", {}).get("accuracy"):
        print(
            f"Test accuracy {accuracy:.4f} on {run['steps']['train']['workers']} workers, in {seconds:.0f} s"
        )
    else:
        print(json.dumps(run, indent=1))
    return 0 if result.returncode == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
