"""Times logging beside MLflow, and charts and start-up beside TensorBoard, all in one run.

It needs Debian's chromium.

usage: "$(packaging/setup.sh python benchmark)/bin/python" tests/benchmarks/tracking_speed.py
"""

import json
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

os.environ.update(
    MLFLOW_DISABLE_TELEMETRY="true", MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT="true", no_proxy="127.0.0.1"
)

BUILD = Path(__file__).resolve().parents[2] / "build"
PEERS = Path(sys.executable).parent
MILLION = 1_000_000
SPIKE = 654_321
targets_met = []


def trainyard(*arguments):
    return json.loads(subprocess.check_output([BUILD / "bin/trainyard", *map(str, arguments), "--json"]))


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def fetch(url, body=None, headers=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json", **(headers or {})})
    with urllib.request.urlopen(request, timeout=600) as answer:
        return answer.read()


def wait_for(condition):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        try:
            if condition():
                return
        except OSError:
            pass
        time.sleep(0.02)
    raise TimeoutError


@contextmanager
def server(program, *arguments, log=subprocess.DEVNULL):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [PEERS / program, *arguments, "--host", "127.0.0.1", "--port", str(port)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log, start_new_session=True)
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        os.killpg(process.pid, 9)
        process.wait()


def losses(count):
    random.seed(1)
    return ((step, 99.0 if step == SPIKE else random.random()) for step in range(count))


def log_through_file(count):
    """The step only copies finished lines, so that Trainyard is timed. Returns the run and seconds."""
    with open("lines", "w") as file:
        file.writelines(f'{{"step": {step}, "loss": {loss!r}}}\n' for step, loss in losses(count))
    step = {
        "uses": "command",
        "run": ["sh", "-c", 'cat "$0" > "$TRAINYARD_METRICS"', os.path.abspath("lines")],
    }
    Path("pipeline.yaml").write_text(json.dumps({"version": 1, "name": "log", "steps": {"train": step}}))
    seconds = timed(lambda: trainyard("run", "pipeline.yaml", "--no-cache"))
    return trainyard("runs", "show", "latest")["id"], seconds


def log_batch_rate(uri):
    import mlflow

    client = mlflow.MlflowClient(uri)
    run = client.create_run("0").info.run_id
    points = [mlflow.entities.Metric("loss", loss, step, step) for step, loss in losses(31_000)]
    client.log_batch(run, points[:1000])
    return 30_000 / timed(
        lambda: [client.log_batch(run, points[n : n + 1000]) for n in range(1000, 31_000, 1000)]
    )


def compare_logging():
    trainyard("engine", "start")
    run, seconds = log_through_file(MILLION)
    trainyard("engine", "stop")
    size = sum(file.stat().st_size for file in Path("workspace").rglob("*") if file.is_file())
    with server("mlflow", "server", "--backend-store-uri", "sqlite:///server.db", "--workers", "1") as url:
        wait_for(lambda: fetch(url + "/health"))
        served = log_batch_rate(url)
    direct = log_batch_rate("sqlite:///direct.db")
    ours = MILLION / seconds
    print(f"Metrics file: {ours:,.0f} points/s, {size / MILLION:.1f} bytes a point")
    print(f"MLflow log_batch: {served:,.0f} points/s to its server ({ours / served:.0f}x), ", end="")
    print(f"{direct:,.0f} straight to SQLite ({ours / direct:.0f}x)")
    targets_met.extend([ours >= 100 * max(served, direct), size <= 30 * MILLION])
    variables = trainyard("engine", "env")
    os.environ["MLFLOW_TRACKING_TOKEN"] = variables["MLFLOW_TRACKING_TOKEN"]
    print(
        f"The same log_batch to Trainyard: {log_batch_rate(variables['MLFLOW_TRACKING_URI']):,.0f} points/s"
    )
    return run


def chart_seconds(run):
    url = trainyard("engine", "start")["url"] + "/api/v1/charts"
    headers = {"Authorization": "Bearer " + Path("workspace/token").read_text()}
    body = {"curves": [{"run": run, "step": "train", "name": "loss"}], "columns": 1200}
    assert max(json.loads(fetch(url, body, headers))["curves"][0]["max"]) == 99
    return statistics.median(timed(lambda: fetch(url, body, headers)) for _ in range(21))


def write_events(folder, count):
    from tensorboardX.proto.event_pb2 import Event
    from tensorboardX.record_writer import RecordWriter
    from tensorboardX.summary import Summary

    os.makedirs(folder)
    writer = RecordWriter(f"{folder}/events.out.tfevents.1.benchmark")
    for step, loss in losses(count):
        summary = Summary(value=[Summary.Value(tag="loss", simple_value=loss)])
        writer.write(Event(wall_time=1e9 + step, step=step, summary=summary).SerializeToString())
    writer.close()


def compare_charts(run):
    ours = chart_seconds(run)
    larger = chart_seconds(log_through_file(10 * MILLION)[0])
    write_events("large", MILLION)
    with server("tensorboard", "--logdir", "large", "--samples_per_plugin", f"scalars={2 * MILLION}") as url:
        scalars = url + "/data/plugin/scalars/scalars?run=.&tag=loss"
        wait_for(lambda: len(json.loads(fetch(scalars))) == MILLION)
        theirs = statistics.median(timed(lambda: fetch(scalars)) for _ in range(3))
    print(
        f"A chart of 1,000,000 points: {1000 * ours:.1f} ms; "
        f"TensorBoard {1000 * theirs:,.0f} ms ({theirs / ours:.0f}x)"
    )
    targets_met.extend([theirs >= 100 * ours, larger <= 2 * ours])
    print(f"A chart of 10,000,000 points: {1000 * larger:.1f} ms ({larger / ours:.2f} times as long)")


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(") ")[-1].split()
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


@contextmanager
def open_browser():
    """Gives a function that opens a tab in a browser that is running already."""
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--disable-component-update"]
    flags += [
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--window-size=1280,800",
    ]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [
            "chromium",
            *flags,
            "--remote-debugging-port=0",
            f"--user-data-dir={profile}",
            "about:blank",
        ]
        browser = subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True)
        try:
            wait_for(Path(profile, "DevToolsActivePort").read_text)
            tabs = f"http://127.0.0.1:{Path(profile, 'DevToolsActivePort').read_text().split()[0]}/json/new?"
            time.sleep(3)
            yield lambda url: urllib.request.urlopen(urllib.request.Request(tabs + url, method="PUT")).read()
        finally:
            os.killpg(browser.pid, 9)
            browser.wait()


def tensorboard_start():
    """The seconds until its server has the data, and until its page asks for the chart's points."""
    with open_browser() as open_tab, open("tensorboard.log", "w") as log:
        start = time.perf_counter()
        with server("tensorboard", "--logdir", "small", "--verbosity", "0", log=log) as url:
            wait_for(lambda: json.loads(fetch(url + "/data/plugin/scalars/scalars?run=.&tag=loss")))
            served = time.perf_counter() - start
            open_tab(url)
            wait_for(lambda: "timeseries/timeSeries" in Path("tensorboard.log").read_text())
            return served, time.perf_counter() - start


def compare_start():
    write_events("small", 10_000)
    log_through_file(10_000)
    rounds = []
    for _ in range(5):
        trainyard("engine", "stop")
        window = timed(
            lambda: subprocess.check_output(
                [BUILD / "tests/benchmark_charts", "workspace"], stderr=subprocess.STDOUT
            )
        )
        rounds.append((window, *tensorboard_start()))
    ours, served, shown = map(statistics.median, zip(*rounds, strict=True))
    targets_met.append(shown >= 5 * ours)
    print(
        f"From nothing to the first chart: {ours:.2f} s; "
        f"TensorBoard in a browser {shown:.2f} s ({shown / ours:.1f}x)"
    )
    print(f"TensorBoard's server alone has the data after {served:.2f} s ({served / ours:.1f}x)")

    with subprocess.Popen([BUILD / "bin/trainyard-workbench"]) as window:
        time.sleep(3)
        processes = [window.pid, trainyard("engine", "status")["pid"]]
        before = sum(map(cpu_seconds, processes))
        time.sleep(20)
        percent = 100 * (sum(map(cpu_seconds, processes)) - before) / 20
        print(f"Idle window, engine and agent: {percent:.2f}% of a core")
        window.terminate()


with tempfile.TemporaryDirectory() as home:
    os.chdir(home)
    os.environ.update(TRAINYARD_WORKSPACE=f"{home}/workspace", XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    try:
        compare_charts(compare_logging())
        compare_start()
    finally:
        trainyard("engine", "stop")
sys.exit(0 if all(targets_met) else 1)
