"""The churn network at an endpoint, beside `mlflow models serve` and FastAPI. See docs/benchmarks.md.

Run it with the Python of `packaging/setup.sh conda serving-peers`. It needs wrk.
"""

import csv
import http.client
import json
import os
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.parse
from pathlib import Path

HERE = Path(__file__).resolve().parent
TRAINYARD = HERE.parents[1] / "build/bin/trainyard"
SAMPLE = HERE.parents[1] / "resources/samples/churn"
SCRIPT = """
wrk.method = "POST"
wrk.body = [[%s]]
wrk.headers["Content-Type"] = "application/json"
wrk.headers["Authorization"] = "Bearer %s"
done = function(s, latency)
  local failed = s.errors.status + s.errors.timeout + s.errors.connect
  local figures = {s.requests, s.duration, failed, latency:percentile(50), latency:percentile(99)}
  print("[" .. table.concat(figures, ",") .. "]")
end
"""


def trainyard(*arguments):
    return json.loads(
        subprocess.run([TRAINYARD, "--json", *arguments], check=True, capture_output=True).stdout
    )


def post(url, body, token=""):
    parts = urllib.parse.urlparse(url)
    connection = http.client.HTTPConnection(parts.netloc)
    connection.request(
        "POST", parts.path, body, {"Content-Type": "application/json", "Authorization": "Bearer " + token}
    )
    answer = connection.getresponse()
    assert answer.status == 200, answer.read()
    return json.loads(answer.read())


def load(name, url, body, token="", seconds=10):
    Path("post.lua").write_text(SCRIPT % (body, token))
    command = ["wrk", "-t1", "-c32", f"-d{seconds}s", "--timeout", "30s", "-s", "post.lua", url]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    requests, duration, failed, median, p99 = json.loads(lines[-1])
    assert failed == 0
    if name:
        print(f"{name}: {requests / duration * 1e6:.0f} a second, median {median} µs, p99 {p99} µs")
    return {"requests": requests, "rate": requests / duration, "median": median, "p99": p99}


def measure_peer(name, command, path, body, expected):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}{path}"
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen(
        [*command, "--host", "127.0.0.1", "--port", str(port)], start_new_session=True, **quiet
    )
    try:
        answer = None
        while answer is None:
            assert server.poll() is None
            try:
                answer = post(url, body)
            except ConnectionError:
                time.sleep(0.02)
        first = time.perf_counter() - began
        assert abs(answer["predictions"][0][1] - expected) < 1e-4
        print(f"{name}: first answer after {first:.2f} s")
        load("", url, body, seconds=2)
        return {**load(name, url, body), "first": first}
    finally:
        os.killpg(server.pid, signal.SIGKILL)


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


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ.update(
        TRAINYARD_WORKSPACE=folder + "/workspace",
        MLFLOW_DISABLE_TELEMETRY="true",
        PYTHONDONTWRITEBYTECODE="1",
    )
    os.environ["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    try:
        met = measure()
    finally:
        trainyard("engine", "stop")
sys.exit(0 if met else 1)
