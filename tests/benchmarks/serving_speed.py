"""The churn network at an endpoint, beside `mlflow models serve` and FastAPI. See docs/benchmarks.md.

Run it with the Python of `packaging/setup.sh conda serving-peers`. It needs wrk.
"""

import csv
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from serving_load import HERE, SAMPLE, load, measure_peer, own_workspace, post, trainyard


def resident_megabytes(replica):
    front = Path(f"/proc/{replica}/stat").read_text().split()[3]
    return [int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 / 1e6 for pid in (front, replica)]


def measure():
    trainyard("run", SAMPLE / "pipeline.yaml")
    with (SAMPLE / "churn.csv").open() as lines:
        row = next(csv.DictReader(lines))
    row = {
        name: json.loads(text) if text[0].isdigit() else text for name, text in row.items() if name != "churn"
    }
    body = json.dumps({"instances": [row]})
    endpoint = trainyard("endpoints", "deploy", "churn", "churn@champion")
    url, token = endpoint["url"], endpoint["token"]
    expected = post(url, body, token)["predictions"][0]["probabilities"]["yes"]
    load("", url, body, token, 2)
    replica = trainyard("endpoints", "show", "churn")["versions"][0]["pids"][0]
    before = resident_megabytes(replica)
    own = load("Trainyard", url, body, token)
    requests = own["requests"]
    while requests < 200_000:
        requests += load("", url, body, token, 3)["requests"]
    print(f"front and replica: {before} MB, and after {requests} requests {resident_megabytes(replica)} MB")

    trainyard("endpoints", "deploy", "churn", "--min-replicas", "0", "--idle", "0.2s")
    waits = []
    for _ in range(5):
        while trainyard("endpoints", "show", "churn")["versions"][0]["pids"]:
            time.sleep(0.1)
        began = time.perf_counter()
        post(url, body, token)
        waits.append(time.perf_counter() - began)
    first = statistics.median(waits)
    print(f"Trainyard: first answer from no replica after {first:.2f} s")

    os.environ["SERVED_MODEL"] = trainyard("models", "show", "churn@champion")["path"]
    subprocess.run(
        [sys.executable, HERE / "serving_peer.py", "mlflow-model"], check=True, capture_output=True
    )
    serve = ["mlflow", "models", "serve", "-m", "mlflow-model", "--env-manager", "local"]
    mlflow = measure_peer("MLflow", serve, "/invocations", json.dumps({"dataframe_records": [row]}), expected)
    serve = ["uvicorn", "serving_peer:app", "--app-dir", HERE, "--no-access-log"]
    lean = measure_peer("FastAPI", serve, "/predict", body, expected)
    ratios = own["rate"] / mlflow["rate"], mlflow["median"] / own["p99"], mlflow["first"] / first
    print(
        "beside MLflow: {:.1f}x the throughput, its median is {:.1f}x this p99, {:.1f}x as soon".format(
            *ratios
        )
    )
    print(f"beside FastAPI: {own['rate'] / lean['rate']:.1f}x the throughput")
    return ratios[0] >= 50 and ratios[1] > 5 and ratios[2] >= 5


with own_workspace():
    met = measure()
sys.exit(0 if met else 1)
