"""Reading tables beside DuckDB, and what wide and long tables cost. See docs/benchmarks.md."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
from scaling import TRAINYARD, run_with_peaks, trainyard

ROUNDS = 3
ORDINARY = """
SELECT i AS id, round(random() * 1000, 2) AS price, random() AS share, (random() * 100)::INT AS count,
    ['north', 'south', 'east', 'west'][1 + i % 4] AS region, 'shop ' || (hash(i) % 5000) AS shop,
    DATE '2020-01-01' + (random() * 1500)::INT AS day, random() < 0.3 AS paid,
    if(random() < 0.1, NULL, round(random() * 90, 1)) AS age, if(random() < 0.2, 'yes', 'no') AS label
FROM range({}) t(i)"""
US_FORMAT = "%m/%d/%Y %I:%M:%S %p"
PEER = """
import duckdb, sys
connection = duckdb.connect(config={"threads": sys.argv[1]})
connection.execute(f"COPY (FROM read_csv({sys.argv[2]}, sample_size = -1)) TO 'peer.parquet'")
"""


# A process starts with its parent's peak, so a small one must be the parent.
WITH_PEAK = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print([time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000])"""


def with_peak(command, folder):
    """Seconds, and the peak in megabytes."""
    return json.loads(subprocess.check_output([sys.executable, "-c", WITH_PEAK, *command], cwd=folder))


def reader_peak(folder, path, threads):
    """Of the worker alone, which is measured as the peer is."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        file = {"path": str(folder / path), "digest": "", "label": path}
        job = {"version": 1, "uses": "table.read", "with": {}, "inputs": {}, "files": {"path": file}}
        Path(scratch, "job").write_text(json.dumps(job | {"outputs": {"table": "out"}, "threads": threads}))
        return with_peak([TRAINYARD.with_name("trainyard-table"), "job"], scratch)[1]


def compare_reading(folder, name, path, source, limit, threads):
    step = {"uses": "table.read", "with": {"path": path}, "compute": {"cpus": threads}}
    (folder / "read.yaml").write_text(json.dumps({"steps": {"read": step}}))
    cores = ["taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:threads]))]
    rounds = []
    for number in range(ROUNDS):
        own = [*cores, TRAINYARD, "--workspace", folder / f"{name}-{threads}-{number}"]
        seconds = with_peak([*own, "run", "read.yaml"], folder)[0]
        with_peak([*own, "engine", "stop"], folder)
        subprocess.run(["rm", "-rf", own[-1]], check=True)
        rounds.append(
            (seconds, *with_peak([*cores, sys.executable, "-c", PEER, str(threads), source], folder))
        )
    own, peer, peer_peak = map(statistics.median, zip(*rounds, strict=True))
    peak = reader_peak(folder, path, threads)
    print(
        f"{name}, {threads} CPUs: {own:.2f} s and {peak:.0f} MB; DuckDB {peer:.2f} s and {peer_peak:.0f} MB; "
        f"{own / peer:.2f}x the time (target: {limit}), {peak / peer_peak:.2f}x the memory (target: 2)"
    )
    return own <= limit * peer and peak <= 2 * peer_peak


def predict_seconds(folder, columns):
    values = ", ".join(f"round(random(), 3) AS c{column}" for column in range(columns))
    duckdb.sql(f"COPY (SELECT {values}, i % 2 AS y FROM range(200) t(i)) TO '{folder}/wide.csv'")
    steps = {
        "read": {"uses": "table.read", "with": {"path": "wide.csv"}},
        "train": {
            "uses": "train.network",
            "inputs": {"train": "read.table"},
            "with": {"target": "y", "epochs": 1},
        },
        "keep": {"uses": "model.register", "inputs": {"model": "train.model"}, "with": {"name": "wide"}},
    }
    (folder / "wide.yaml").write_text(json.dumps({"steps": steps}))
    trainyard(folder, "run", "wide.yaml")
    command = [TRAINYARD, "--workspace", folder / "workspace", "predict", "wide@latest", "wide.csv"]
    return statistics.median(with_peak(command, folder)[0] for _ in range(ROUNDS))


def peaks_of(folder, steps):
    (folder / "peaks.yaml").write_text(json.dumps({"steps": steps}))
    run, peaks = run_with_peaks(folder, "peaks.yaml")
    return {
        name: (peaks.get(name, 0), step["ended"] - step["started"]) for name, step in run["steps"].items()
    }


def measure_memory(folder):
    duckdb.sql(f"COPY ({ORDINARY.format(10_000_000)}) TO '{folder}/long.parquet'")
    limit = 400
    steps = {"read": {"uses": "table.read", "with": {"path": "long.parquet"}}}
    for name, way in {"stratify": "label", "group": "shop", "time": "day", "key": "id"}.items():
        split = {"uses": "table.split", "inputs": {"table": "read.table"}, "with": {name: way}}
        steps[name] = split | {"compute": {"memory": f"{limit}MB"}}
    peaks = peaks_of(folder, steps)
    del peaks["read"]
    for name, (peak, seconds) in peaks.items():
        print(f"a split of 10,000,000 rows by {name}: {peak:.0f} MB (target: {limit}), {seconds:.0f} s")

    shops = "SELECT 'shop ' || hash(i) % 5000 AS shop, random() AS x, i % 2 AS y FROM range(165000) t(i)"
    steps = {"rows": {"uses": "table.sql", "with": {"query": shops}}}
    for kind, short in {"network": {"epochs": 1}, "trees": {"rounds": 10}}.items():
        options = {"target": "y", "max_categories": 5000} | short
        steps[kind] = {"uses": f"train.{kind}", "inputs": {"train": "rows.table"}, "with": options}
    for name, (peak, seconds) in list(peaks_of(folder, steps).items()):
        if name != "rows":
            print(f"5,000 categories, {name}: {peak:.0f} MB, {seconds:.0f} s")
    return all(peak <= limit for peak, _ in peaks.values())


def measure_reading(folder):
    duckdb.sql(f"COPY ({ORDINARY.format(5_000_000)}) TO '{folder}/ordinary.csv'")
    moments = f"strftime(TIMESTAMP '2020-01-01' + to_seconds(hash(i) % 100000000), '{US_FORMAT}')"
    duckdb.sql(f"COPY (SELECT i AS n, {moments} AS seen FROM range(2000000) t(i)) TO '{folder}/times.csv'")
    (folder / "small").mkdir()
    header, *lines = (folder / "ordinary.csv").read_text()[:2_000_000].splitlines(keepends=True)
    for number in range(1000):
        (folder / f"small/{number:04}.csv").write_text(header + "".join(lines[number * 10 :][:10]))
    return [
        compare_reading(folder, *case, threads)
        for case in (
            ("ordinary", "ordinary.csv", "'ordinary.csv'", 1.5),
            ("timestamps", "times.csv", f"'times.csv', timestampformat = '{US_FORMAT}'", 3),
            ("small files", "small", "'small/*.csv', files_to_sniff = -1", 3),
        )
        for threads in ((1, 2) if case[0] == "ordinary" else (2,))
    ]


def measure_width(folder):
    times = {columns: predict_seconds(folder, columns) for columns in (1000, 2000, 4000, 8000)}
    print(
        "predict:", ", ".join(f"{seconds:.2f} s on {columns} columns" for columns, seconds in times.items())
    )
    return times[8000] <= 8 * times[1000]


def main():
    parts = sys.argv[1:] or ["reading", "width", "memory"]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        met = measure_reading(folder) if "reading" in parts else []
        met += [measure_width(folder)] if "width" in parts else []
        met += [measure_memory(folder)] if "memory" in parts else []
        trainyard(folder, "engine", "stop")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
