"""A chain of 20 lightweight components, beside kfp.local in the same run. See docs/benchmarks.md.

Run it with the Python of `packaging/setup.sh python kfp`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from kfp import compiler, dsl, local

TRAINYARD = Path(__file__).resolve().parents[2] / "build/bin/trainyard"
STEPS = 20
ROUNDS = 5


@dsl.component(base_image="python:3.11")
def add_one(x: int) -> int:
    return x + 1


@dsl.pipeline
def chain(start: int = 0) -> int:
    value = start
    for _ in range(STEPS):
        value = add_one(x=value).output
    return value


def run_locally(use_venv):
    local.init(runner=local.SubprocessRunner(use_venv=use_venv))
    assert chain(start=0).output == STEPS


def seconds(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        compiler.Compiler().compile(chain, f"{folder}/chain.yaml")
        trainyard = ["env", f"XDG_CACHE_HOME={folder}/cache", TRAINYARD, "--workspace", f"{folder}/workspace"]
        run = [*trainyard, "run", "chain.yaml", "--no-containers"]
        try:
            first = seconds(run, folder)
            again = statistics.median(seconds([*run, "--no-cache"], folder) for _ in range(ROUNDS))
            cached = statistics.median(seconds(run, folder) for _ in range(ROUNDS))
        finally:
            seconds([*trainyard, "engine", "stop"], folder)
        peer = [sys.executable, os.path.abspath(__file__)]
        defaults, bare = seconds([*peer, "on"], folder), seconds([*peer, "off"], folder)

    print(f"kfp.local, once each: {defaults:.1f} s with its defaults, {bare:.1f} s with its virtualenvs off")
    rows = [
        ("first run, which builds the environment", first, 3),
        ("uncached", again, 3),
        ("cached", cached, 20),
    ]
    for name, taken, target in rows:
        print(f"{name}: {taken:.3f} s")
        print(f"    {defaults / taken:.1f}x faster than its defaults (target: at least {target})")
        print(f"    {bare / taken:.1f}x faster than with its virtualenvs off")
    return 0 if all(defaults >= target * taken for _, taken, target in rows) else 1


if __name__ == "__main__":
    sys.exit(run_locally(sys.argv[1] == "on") if sys.argv[1:] else main())
