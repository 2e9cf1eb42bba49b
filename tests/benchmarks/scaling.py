"""Time and memory at the usual size and at ten times that. See docs/benchmarks.md."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRAINYARD = ROOT / "build/bin/trainyard"
# Ten times the job, and room for a noisy machine.
LIMIT = 13

TABLE_PIPELINE = """
steps:
  read: {uses: table.read, with: {path: rows.csv}}
  check: {uses: table.validate, inputs: {table: read.table}, with: {not_null: [label]}}
  split: {uses: table.split, inputs: {table: check.table}, with: {stratify: label}}
  train:
    uses: train.network
    inputs: {train: split.train}
    with: {target: label, hidden: [16], epochs: 1, batch_size: 1024}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
"""
RUN_PIPELINE = """
params: {n: 0}
steps:
  report:
    uses: command
    run: [sh, -c, 'echo "{\\"loss\\": $0}" >> "$TRAINYARD_METRICS"', "${{ params.n }}"]
"""


def trainyard(folder, *arguments):
    command = [TRAINYARD, "--workspace", folder / "workspace", "--json", *arguments]
    return json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)


def megabytes(pid, field):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) / 1000 for line in lines if line.startswith(field)), 0)


def watch_workers(folder, peaks, done):
    """Keeps each step's greatest private memory. Mapped files are left out: the system can drop them."""
    while not done.wait(0.05):
        for process in Path("/proc").glob("[0-9]*"):
            try:
                place = Path(os.readlink(process / "cwd"))
                if place.is_relative_to(folder / "workspace/runs"):
                    step = place.relative_to(folder).parts[3].split(".")[0]
                    peaks[step] = max(peaks.get(step, 0), megabytes(process.name, "RssAnon"))
            except OSError:
                continue


def run_with_peaks(folder, pipeline):
    peaks, done = {}, threading.Event()
    watcher = threading.Thread(target=watch_workers, args=(folder, peaks, done), daemon=True)
    watcher.start()
    run = trainyard(folder, "run", pipeline)
    done.set()
    watcher.join()
    return run, peaks


def measure_table(folder, rows):
    folder.mkdir()
    chance = random.Random(1)
    with (folder / "rows.csv").open("w") as file:
        file.write("x,y,count,plan,label\n")
        for _ in range(rows):
            x, y = chance.random(), chance.random()
            label = "yes" if x + y * chance.random() > 0.8 else "no"
            file.write(f"{x:.5f},{y:.5f},{int(y * 500)},{'abcd'[int(x * 4)] * 3},{label}\n")
    (folder / "pipeline.yaml").write_text(TABLE_PIPELINE)
    run, peaks = run_with_peaks(folder, "pipeline.yaml")
    trainyard(folder, "engine", "stop")
    figures = {}
    for name, step in sorted(run["steps"].items(), key=lambda entry: entry[1]["started"]):
        figures[f"{name}, s"] = step["ended"] - step["started"]
        if name in peaks:
            figures[f"{name}, MB"] = peaks[name]
    return figures


def median_milliseconds(action):
    times = []
    for _ in range(9):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def measure_runs(folder, start, count):
    """Adds the runs from `start` to `count`, each a real one with a process and a metric."""
    engine = trainyard(folder, "engine", "start", "--stay")
    headers = {"Authorization": f"Bearer {(folder / 'workspace/token').read_text()}"}
    for n in range(start, count):
        trainyard(folder, "run", "pipeline.yaml", "-p", f"n={n}", *(["--detach"] if n % 8 != 7 else []))
    fresh = iter(range(count * 100, count * 101))
    listing = urllib.request.Request(f"{engine['url']}/api/v1/runs?limit=100", headers=headers)
    return {
        "one more run, ms": median_milliseconds(
            lambda: trainyard(folder, "run", "pipeline.yaml", "-p", f"n={next(fresh)}")
        ),
        "the newest 100, ms": median_milliseconds(lambda: urllib.request.urlopen(listing).read()),
        "all, sorted by a metric, ms": median_milliseconds(
            lambda: trainyard(folder, "runs", "table", "--sort", "best:loss", "--limit", "100")
        ),
        "gc's preview, ms": median_milliseconds(lambda: trainyard(folder, "gc")),
        "the engine's peak, MB": megabytes(engine["pid"], "VmHWM"),
    }


def report(title, usual, tenfold):
    print(title)
    ratios = {name: tenfold[name] / value for name, value in usual.items()}
    for name, ratio in ratios.items():
        print(f"  {name:30}{usual[name]:10.2f}{tenfold[name]:10.2f}{ratio:8.1f}x")
    return max(ratios.values()) <= LIMIT


def main():
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        tables = [measure_table(folder / str(rows), rows) for rows in (1_000_000, 10_000_000)]
        met = report("1,000,000 and 10,000,000 rows", *tables)
        (folder / "pipeline.yaml").write_text(RUN_PIPELINE)
        try:
            runs = [measure_runs(folder, 0, 1000), measure_runs(folder, 1000, 10_000)]
        finally:
            trainyard(folder, "engine", "stop")
        return report("1,000 and 10,000 runs", *runs) and met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
