"""Times importing MLflow's stores beside reading them through its client, and searching beside its server.

usage: "$(packaging/setup.sh python test)/bin/python" tests/benchmarks/mlflow_speed.py import|search [RUNS]
"""

import json
import os
import random
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import closing, contextmanager
from pathlib import Path

os.environ.update(MLFLOW_DISABLE_TELEMETRY="true", MLFLOW_ALLOW_FILE_STORE="true", no_proxy="127.0.0.1")

BUILD = Path(__file__).resolve().parents[2] / "build"
METRICS = ["loss", "accuracy", "val_loss", "val_accuracy", "lr"]
START = 1_700_000_000_000
SEARCHES = {
    "The newest 1,000": {},
    "Filtered and ordered, 1,000": {
        "filter": "metrics.accuracy > 0.5 AND params.p0 != '3'",
        "order_by": ["metrics.val_loss"],
    },
    "The best 10": {"order_by": ["metrics.accuracy DESC"], "max_results": 10},
    "By a pattern": {"filter": "tags.mlflow.runName LIKE '%-77_' AND params.p1 != '0'"},
}


def trainyard(*arguments):
    return json.loads(subprocess.check_output([BUILD / "bin/trainyard", *arguments, "--json"]))


def timed(action, *arguments):
    start = time.perf_counter()
    result = action(*arguments)
    return time.perf_counter() - start, result


def made_up_runs(count, steps):
    """Each is (id, start, params, tags, points by metric), and a point is (time, value, step)."""
    chance = random.Random(1)
    for number in range(count):
        start = START + 1_000_000 * number
        params = {f"p{n}": str(chance.randrange(10)) for n in range(10)}
        tags = {"mlflow.runName": f"run-{number}", "mlflow.user": "user", "mlflow.source.name": "train.py"}
        points = {name: [(start + step, chance.random(), step) for step in range(steps)] for name in METRICS}
        yield f"{chance.getrandbits(128):032x}", start, params, tags, points


def write_file_store(folder, runs):
    import mlflow

    mlflow.MlflowClient(str(folder)).get_experiment("0")
    for run, start, params, tags, points in runs:
        place = folder / "0" / run
        lines = {
            name: "".join(f"{at} {value} {step}\n" for at, value, step in series)
            for name, series in points.items()
        }
        for kind, texts in {"params": params, "tags": tags, "metrics": lines, "artifacts": {}}.items():
            (place / kind).mkdir(parents=True)
            for name, text in texts.items():
                (place / kind / name).write_text(text)
        (place / "meta.yaml").write_text(
            f"artifact_uri: {place.as_uri()}/artifacts\nend_time: {start + 1000}\nentry_point_name: ''\n"
            f"experiment_id: '0'\nlifecycle_stage: active\nrun_id: '{run}'\n"
            f"run_name: {tags['mlflow.runName']}\n"
            f"source_name: ''\nsource_type: 4\nsource_version: ''\nstart_time: {start}\nstatus: 3\ntags: []\n"
            "user_id: user\n"
        )
    return str(folder)


def write_database(file, runs):
    import mlflow

    mlflow.MlflowClient(f"sqlite:///{file}").get_experiment("0")
    with closing(sqlite3.connect(file)) as store, store:
        store.execute("PRAGMA cache_size = -1000000")
        for run, start, params, tags, points in runs:
            store.execute(
                "INSERT INTO runs (run_uuid, name, source_type, user_id, status, start_time, end_time, "
                "lifecycle_stage, artifact_uri, experiment_id) "
                "VALUES (?, ?, 'LOCAL', 'user', 'FINISHED', ?, ?, 'active', ?, 0)",
                (run, tags["mlflow.runName"], start, start + 1000, f"{file.parent}/mlruns/0/{run}/artifacts"),
            )
            for table, texts in {"params": params, "tags": tags}.items():
                rows = [(run, *pair) for pair in texts.items()]
                store.executemany(f"INSERT INTO {table} (run_uuid, key, value) VALUES (?, ?, ?)", rows)
            # A script logs all its metrics at each step.
            rows = [
                (run, name, *point)
                for step in zip(*points.values(), strict=True)
                for name, point in zip(points, step, strict=True)
            ]
            for table, some in {"metrics": rows, "latest_metrics": rows[-len(points) :]}.items():
                columns = "run_uuid, key, timestamp, value, step, is_nan"
                store.executemany(f"INSERT INTO {table} ({columns}) VALUES (?, ?, ?, ?, ?, 0)", some)
    return f"sqlite:///{file}"


def read_through_client(uri):
    import mlflow

    client, points, token = mlflow.MlflowClient(uri), 0, None
    while True:
        page = client.search_runs(["0"], page_token=token)
        for run in page:
            points += sum(len(client.get_metric_history(run.info.run_id, name)) for name in run.data.metrics)
        if not (token := page.token):
            return points


@contextmanager
def workspace():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRAINYARD_WORKSPACE"] = f"{folder}/workspace"
        trainyard("engine", "start")
        try:
            yield
        finally:
            trainyard("engine", "stop")


def compare_imports(home, count=1000):
    ratios = []
    for store, write in {home / "files/mlruns": write_file_store, home / "mlflow.db": write_database}.items():
        uri = write(store, made_up_runs(count, 200))
        os.sync()
        theirs, points = timed(read_through_client, uri)
        rounds = []
        for _ in range(3):
            with workspace():
                seconds, runs = timed(trainyard, "import", store)
                again, unchanged = timed(trainyard, "import", store)
            assert sum(run["points"] for run in runs) == points == count * 1000
            assert not any(run["points"] for run in unchanged)
            rounds.append(seconds)
        ours = statistics.median(rounds)
        ratios.append(theirs / ours)
        print(
            f"{store.name}, {count:,} runs, {points:,} points: "
            f"imported in {ours:.2f} s, again in {again:.2f} s; ",
            end="",
        )
        print(f"MLflow's client reads it in {theirs:.1f} s ({ratios[-1]:.0f}x)", flush=True)
    return min(ratios) >= 20


def post(url, body, token=""):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    request = urllib.request.Request(
        f"{url}/api/2.0/mlflow/{body.pop('call', 'runs/search')}", json.dumps(body).encode(), headers
    )
    with urllib.request.urlopen(request, timeout=600) as answer:
        return answer.read()


@contextmanager
def mlflow_server(uri):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [Path(sys.executable).parent / "mlflow", "server", "--backend-store-uri", uri, "--workers", "1"]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    environment = {**os.environ, "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=environment, start_new_session=True, **quiet)
    try:
        while process.poll() is None:
            try:
                urllib.request.urlopen(f"http://127.0.0.1:{port}/health").close()
                break
            except OSError:
                time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        os.killpg(process.pid, 9)
        process.wait()


def search_times(url, token="", before=lambda: None):
    """By search: the seconds until the whole answer has arrived, and its runs."""
    results = {}
    for name, search in SEARCHES.items():
        rounds = []
        for _ in range(5):
            before()
            rounds.append(timed(post, url, {"experiment_ids": ["0"], "max_results": 1000, **search}, token))
        runs = [run["info"]["run_id"] for run in json.loads(rounds[0][1])["runs"]]
        results[name] = statistics.median(seconds for seconds, _ in rounds), runs
    return results


def compare_searches(home, count=10_000):
    uri = write_database(home / "mlflow.db", made_up_runs(count, 1))
    with mlflow_server(uri) as url:
        their_first = timed(post, url, {"experiment_ids": ["0"], "max_results": 1000})[0]
        theirs = search_times(url)
    with workspace():
        run = trainyard("import", home / "mlflow.db")[0]["id"]
        variables = trainyard("engine", "env")
        url, token = variables["MLFLOW_TRACKING_URI"], variables["MLFLOW_TRACKING_TOKEN"]
        first = timed(post, url, {"experiment_ids": ["0"]}, token)[0]
        ours = search_times(url, token)
        point = {"call": "runs/log-metric", "run_id": run, "key": "other", "value": 1}
        changing = search_times(url, token, lambda: post(url, dict(point), token))
    print(
        f"The first search of {count:,} runs after a start: {1000 * first:.0f} ms; "
        f"MLflow {1000 * their_first:.0f} ms"
    )
    for name, (seconds, runs) in theirs.items():
        assert ours[name][1] == runs, name
        print(
            f"{name}: {1000 * ours[name][0]:.1f} ms, or {1000 * changing[name][0]:.1f} ms after a change; ",
            end="",
        )
        print(f"MLflow's server {1000 * seconds:.0f} ms ({seconds / ours[name][0]:.0f}x)")
    return all(theirs[name][0] >= 10 * ours[name][0] for name in SEARCHES)


with tempfile.TemporaryDirectory() as temporary:
    os.chdir(temporary)
    compare = {"import": compare_imports, "search": compare_searches}[sys.argv[1]]
    met = compare(Path(temporary), *map(int, sys.argv[2:]))
sys.exit(0 if met else 1)
