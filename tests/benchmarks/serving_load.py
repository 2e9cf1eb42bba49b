"""What the serving benchmarks share: a workspace, wrk, and a peer's server."""

import contextlib
import http.client
import json
import os
import signal
import socket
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
wrk.body = [==[%s]==]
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


@contextlib.contextmanager
def own_workspace():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(
            TRAINYARD_WORKSPACE=folder + "/workspace",
            MLFLOW_DISABLE_TELEMETRY="true",
            PYTHONDONTWRITEBYTECODE="1",
        )
        os.environ["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        try:
            yield
        finally:
            trainyard("engine", "stop")
