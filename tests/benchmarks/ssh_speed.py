"""A step on an SSH host, beside bare ssh and scp in the same run. See docs/benchmarks.md.

Run it through `tests/clusters/with.sh ssh python3`.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TRAINYARD = Path(__file__).resolve().parents[2] / "build/bin/trainyard"
CONFIG = os.environ["CLUSTER_FOLDER"] + "/ssh_config"
PIPELINE = """
params: {data: small}
steps:
  data: {uses: file, with: {path: "${{ params.data }}"}}
  work: {uses: command, cache: false, inputs: {data: data.file}, run: ["true"], compute: {target: far}}
"""


def timed(*command):
    began = time.perf_counter()
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return time.perf_counter() - began, output


def trainyard(*arguments):
    seconds, output = timed(TRAINYARD, "--json", *arguments)
    return seconds, json.loads(output)


def step_seconds(data):
    work = trainyard("run", "pipeline.yaml", "-p", f"data={data}")[1]["steps"]["work"]
    return work["ended"] - work["started"]


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1000


def measure():
    Path("pipeline.yaml").write_text(PIPELINE)
    Path("small").write_text("x")
    trainyard("targets", "add", "far", "--ssh", "one", "--ssh-config", CONFIG)
    engine = trainyard("engine", "start")[1]["pid"]
    step_seconds("small")
    pairs = [
        (trainyard("run", "pipeline.yaml")[0], timed("ssh", "-F", CONFIG, "one", "true")[0])
        for _ in range(15)
    ]
    run, bare = (statistics.median(side) for side in zip(*pairs, strict=True))
    print(f"warm run {run:.3f} s, ssh true {bare:.3f} s: {run / bare:.2f}x")

    before = peak_megabytes(engine)
    rounds = []
    for _ in range(3):
        with Path("large").open("wb") as file:
            for _ in range(1000):
                file.write(os.urandom(1_000_000))
        copy = timed("scp", "-F", CONFIG, "large", f"one:{os.environ['CLUSTER_FOLDER']}/home/copy")[0]
        rounds.append((step_seconds("large"), copy, step_seconds("large")))
    first, copy, again = (statistics.median(side) for side in zip(*rounds, strict=True))
    print(f"1 GB {first:.2f} s, scp {copy:.2f} s: {first / copy:.2f}x; again {again:.3f} s")
    print(f"the engine's peak memory: {before:.0f} MB before, {peak_megabytes(engine):.0f} MB after")
    return run <= 3 * bare and first <= 1.5 * copy


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["TRAINYARD_WORKSPACE"] = folder + "/workspace"
    try:
        met = measure()
    finally:
        trainyard("engine", "stop")
sys.exit(0 if met else 1)
