"""Shifts caught and false alarms on real tables, beside Evidently's defaults. See docs/benchmarks.md.

Run it with the Python of `packaging/setup.sh python drift`.
"""

import collections
import http.client
import json
import os
import subprocess
import sys
import tempfile
import urllib.parse
import warnings
from pathlib import Path

os.environ["DO_NOT_TRACK"] = os.environ["EVIDENTLY_DISABLE_TELEMETRY"] = "1"

import numpy as np
import pandas as pd
from evidently.legacy.calculations.stattests import get_stattest
from evidently.legacy.core import ColumnType

ROOT = Path(__file__).resolve().parents[2]
TABLES = {"churn": "churn", "ames": "SalePrice"}
LIVE_ROWS = (300, 1000)
ROUNDS = 12
RANDOM = np.random.default_rng(1)


def trainyard(*arguments):
    command = [ROOT / "build/bin/trainyard", "--json", *arguments]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def some(column, share):
    return RANDOM.random(len(column)) < share


def fewer_kinds(column):
    kinds = column.dropna().unique()
    kept = column[column.isin(RANDOM.choice(kinds, max(1, len(kinds) // 2), replace=False))]
    return pd.Series(RANDOM.choice(kept, len(column)), index=column.index)


# Each takes the live column and the training one.
OF_NUMBERS = {
    "mean +0.25 sd": lambda live, known: live + 0.25 * known.std(),
    "mean +1 sd": lambda live, known: live + known.std(),
    "spread x1.5": lambda live, known: known.median() + 1.5 * (live - known.median()),
    "unit x20": lambda live, known: live * 20,
    "5% in a far tail": lambda live, known: live.mask(some(live, 0.05), known.max() + 10 * known.std()),
    "stuck at the median": lambda live, known: live * 0 + known.median(),
    "20% missing numbers": lambda live, known: live.mask(some(live, 0.2)),
}
OF_CATEGORIES = {
    "20% to one category": lambda live, known: live.mask(
        some(live, 0.2), RANDOM.choice(known.dropna().unique())
    ),
    "half the categories": lambda live, known: fewer_kinds(live),
    "10% unseen": lambda live, known: live.mask(some(live, 0.1), "new"),
    "20% missing categories": lambda live, known: live.mask(some(live, 0.2)),
}


def evidently_alerts(known, live):
    known, live = known.dropna(), live.dropna()
    kind = ColumnType.Numerical if pd.api.types.is_numeric_dtype(known) else ColumnType.Categorical
    return bool(get_stattest(known, live, kind, None)(known, live, kind, None).drifted)


def own_alerts(endpoint, live):
    """The endpoint's log is emptied, so that it judges these rows alone."""
    Path(f"workspace/endpoints/{endpoint['name']}/requests.jsonl").write_text("")
    url = urllib.parse.urlparse(endpoint["url"])
    connection = http.client.HTTPConnection(url.netloc)
    connection.request("POST", url.path, f'{{"instances": {live.to_json(orient="records")}}}')
    answer = connection.getresponse()
    assert answer.status == 200, answer.read()
    report = trainyard("endpoints", "monitor", endpoint["name"])
    return {feature["name"]: feature["skew"]["state"] == "alert" for feature in report["features"][:-1]}


def measure(name, target, counts):
    table = pd.read_csv(ROOT / f"resources/samples/{name}/{name}.csv").sample(frac=1, random_state=1)
    target = next(column for column in table if column.lower().replace("_", "") == target.lower())
    known, unseen = table[: len(table) // 2], table[len(table) // 2 :]
    known.to_parquet("known.parquet", index=False)
    steps = {
        "load": {"uses": "table.read", "with": {"path": "known.parquet"}},
        "train": {
            "uses": "train.trees",
            "inputs": {"train": "load.table"},
            "with": {"target": target, "rounds": 5},
        },
        "register": {"uses": "model.register", "inputs": {"model": "train.model"}, "with": {"name": name}},
    }
    Path("pipeline.json").write_text(json.dumps({"steps": steps}))
    trainyard("run", "pipeline.json")
    endpoint = trainyard("endpoints", "deploy", name, name, "--open", "true")
    features = [field["name"] for field in endpoint["contract"]["fields"]]
    for rows in LIVE_ROWS:
        for _ in range(ROUNDS):
            # Each feature is judged by itself, so a third of them get a shift at once.
            live = unseen.sample(rows, random_state=RANDOM)[features].copy()
            planted = {}
            for feature in features:
                shifts = OF_NUMBERS if pd.api.types.is_numeric_dtype(known[feature]) else OF_CATEGORIES
                planted[feature] = "none"
                if RANDOM.random() < 1 / 3 and live[feature].notna().any():
                    planted[feature] = list(shifts)[RANDOM.integers(len(shifts))]
                    live[feature] = shifts[planted[feature]](live[feature], known[feature])
            for feature, alerted in own_alerts(endpoint, live).items():
                peer = live[feature].notna().any() and evidently_alerts(known[feature], live[feature])
                counts[planted[feature]] += np.array([1, alerted, peer])


def main():
    counts = collections.defaultdict(lambda: np.zeros(3, int))
    for name, target in TABLES.items():
        measure(name, target, counts)
    print(f"{'shift':24} {'cases':>6} {'Trainyard':>10} {'Evidently':>10}")
    false_alarms = counts.pop("none")
    caught = sum(counts.values())
    for shift, (cases, own, peer) in [
        *sorted(counts.items()),
        ("all shifts", caught),
        ("none", false_alarms),
    ]:
        print(f"{shift:24} {cases:6} {own:10} {peer:10}")
    return caught[1] >= caught[2] and false_alarms[1] <= false_alarms[2]


warnings.simplefilter("ignore")
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["TRAINYARD_WORKSPACE"] = folder + "/workspace"
    try:
        met = main()
    finally:
        trainyard("engine", "stop")
sys.exit(0 if met else 1)
