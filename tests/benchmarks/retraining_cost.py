"""What shadow traffic costs an endpoint, and one more day costs a folder's reader. See docs/benchmarks.md.

It needs wrk and strace.
"""

import csv
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRAINYARD = ROOT / "build/bin/trainyard"
SAMPLE = ROOT / "resources/samples/churn/churn.csv"
MODELS = """
steps:
  load: {uses: table.read, with: {path: churn.csv}}
  network: {uses: train.network, inputs: {train: load.table}, with: {target: churn, epochs: 3}}
  trees: {uses: train.trees, inputs: {train: load.table}, with: {target: churn}}
  first: {uses: model.register, inputs: {model: network.model}, with: {name: churn}}
  second: {uses: model.register, inputs: {model: trees.model}, with: {name: churn}, after: first}
"""


def trainyard(*arguments, before=()):
    return json.loads(
        subprocess.run([*before, TRAINYARD, "--json", *arguments], check=True, capture_output=True).stdout
    )


def cpu_seconds(pid):
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13])) / 100


def requests_per_core_second(name):
    endpoint = trainyard("endpoints", "show", name)
    processes = [pid for version in endpoint["versions"] for pid in version["pids"]]
    processes.append(int(Path(f"/proc/{processes[0]}/stat").read_text().rsplit(")", 1)[1].split()[1]))
    before = sum(map(cpu_seconds, processes))
    command = ["wrk", "-t1", "-c32", "-d4s", "-s", "post.lua", endpoint["url"]]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "Non-2xx" not in report
    return int(re.search(r"(\d+) requests in", report)[1]) / (sum(map(cpu_seconds, processes)) - before)


def shadow_ratio():
    Path("churn.csv").write_bytes(SAMPLE.read_bytes())
    Path("models.yaml").write_text(MODELS)
    trainyard("run", "models.yaml")
    with SAMPLE.open() as lines:
        row = {name: cell for name, cell in next(csv.DictReader(lines)).items() if name != "churn"}
    Path("post.lua").write_text(f'wrk.method = "POST"\nwrk.body = [[{json.dumps({"instances": [row]})} ]]\n')
    settings = ["--open", "true", "--max-replicas", "1"]
    trainyard("endpoints", "deploy", "bare", "churn@1", *settings, "--log-sample", "0")
    trainyard("endpoints", "deploy", "logged", "churn@1", *settings)
    trainyard("endpoints", "deploy", "shadowed", "churn@1", *settings)
    trainyard("endpoints", "deploy", "shadowed", "churn@2", "--shadow")
    rates = {name: [] for name in ("bare", "logged", "shadowed")}
    for _ in range(7):
        for name, own in rates.items():
            own.append(requests_per_core_second(name))
    for name, own in rates.items():
        print(f"{name}: {statistics.median(own):.0f} requests for each second of a core")
    rollout = trainyard("endpoints", "rollouts", "shadowed")[0]
    assert rollout["state"] == "running"
    copied, answered = (rollout["evidence"][side]["requests"] for side in ("candidate", "champion"))
    print(f"copied to the shadow: {copied} of {answered}")
    for name in rates:
        trainyard("endpoints", "delete", name)
    ratios = {
        name: statistics.median(
            one / other for one, other in zip(rates["shadowed"], rates[name], strict=True)
        )
        for name in ("bare", "logged")
    }
    print("with shadow and log: {bare:.2f} of neither, {logged:.2f} of the log alone".format(**ratios))
    return ratios["bare"]


def one_more_day():
    os.mkdir("days")
    header, *rows = SAMPLE.read_text().splitlines(keepends=True)

    def write_day(day):
        Path(f"days/{day:03}.csv").write_text(header + "".join(random.Random(day).sample(rows, len(rows))))

    def timed_run(*flags, before=()):
        began = time.perf_counter()
        run = trainyard("run", "days.yaml", *flags, before=before)
        return run, time.perf_counter() - began

    for day in range(365):
        write_day(day)
    Path("days.yaml").write_text("steps: {load: {uses: table.read, with: {path: days}}}")
    # A digest is remembered only for a file that has stood for three seconds.
    time.sleep(4)
    timed_run()
    write_day(365)
    run, _ = timed_run(
        before=["strace", "-fy", "-e", "trace=read,pread64,mmap,copy_file_range,sendfile", "-o", "read"]
    )
    read = set(re.findall(r"days/(\d+\.csv)", Path("read").read_text()))
    log = subprocess.run(
        [TRAINYARD, "runs", "logs", run["id"], "load"], check=True, capture_output=True, text=True
    ).stdout
    write_day(366)
    added, whole = timed_run()[1], timed_run("--no-cache")[1]
    print(f"one more day: read {sorted(read)}. {log.splitlines()[0]}")
    print(f"it takes {added:.2f} s, {added / whole:.2f} of reading all ({whole:.2f} s)")
    return read == {"365.csv"} and "Read 1 of the 366 files" in log


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["TRAINYARD_WORKSPACE"] = folder + "/workspace"
    try:
        met = [shadow_ratio() >= 0.9, one_more_day()]
    finally:
        trainyard("engine", "stop")
sys.exit(0 if all(met) else 1)
