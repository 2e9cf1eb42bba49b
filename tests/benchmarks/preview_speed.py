"""A preview of table steps on 10,000,000 rows, beside the run of the same steps. See docs/benchmarks.md."""

import json
import statistics
import sys
import time
from pathlib import Path

import numpy
import pandas
from serving_load import own_workspace, post, trainyard

ROWS = 10_000_000
PIPELINE = """
steps:
  orders: {uses: table.read, with: {path: orders.parquet}}
  shops: {uses: table.read, with: {path: shops.parquet}}
  join: {uses: table.join, inputs: {left: orders.table, right: shops.table}, with: {on: [shop]}}
  filter: {uses: table.filter, inputs: {table: join.table}, with: {where: price > 10}}
  derive: {uses: table.derive, inputs: {table: filter.table}, with: {columns: {total: price * count}}}
"""


def question(run, profile):
    """As the window asks it: the steps' options as a run records them, on the readers' stored outputs."""
    options = {"join": {}, "filter": {}, "derive": {}}
    inputs = {
        "join": {"left": "orders.table", "right": "shops.table"},
        "filter": {"table": "join.table"},
        "derive": {"table": "filter.table"},
    }
    for step in trainyard("lineage", run["steps"]["derive"]["outputs"]["table"]["digest"]):
        options[step["step"]] = step["parameters"]
    return {
        "stored": {
            f"{name}.table": run["steps"][name]["outputs"]["table"]["digest"] for name in ("orders", "shops")
        },
        "steps": [
            {"id": name, "uses": f"table.{name}", "with": options[name], "inputs": inputs[name]}
            for name in inputs
        ],
        "show": "derive.table",
        "profile": profile,
        "target": "price" * profile,
    }


with own_workspace():
    chance = numpy.random.default_rng(0)
    columns = {
        "shop": chance.integers(0, 1000, ROWS),
        "price": chance.gamma(2, 10, ROWS),
        "count": chance.integers(1, 9, ROWS),
    }
    pandas.DataFrame(columns | {f"x{n}": chance.random(ROWS, "float32") for n in range(7)}).to_parquet(
        "orders.parquet"
    )
    pandas.DataFrame({"shop": range(1000), "city": [f"city {n % 40}" for n in range(1000)]}).to_parquet(
        "shops.parquet"
    )
    Path("pipeline.yaml").write_text(PIPELINE)
    run = trainyard("run", "pipeline.yaml")
    whole = run["steps"]["derive"]["ended"] - run["steps"]["join"]["started"]
    engine = trainyard("engine", "status")
    token = Path(engine["workspace"], "token").read_text().strip()
    medians = []
    for profile in (False, True):
        body, times = json.dumps(question(run, profile)), []
        for _ in range(7):
            began = time.perf_counter()
            answer = post(engine["url"] + "/api/v1/previews", body, token)
            times.append(time.perf_counter() - began)
        assert answer["page"]["columns"][-1]["name"] == "total", answer
        medians.append(statistics.median(times))
        print(
            f"{'With' if profile else 'Without'} a profile: {medians[-1]:.2f} s, "
            f"{whole / medians[-1]:.0f}x as fast as the run ({whole:.1f} s)"
        )
sys.exit(0 if max(medians) < 1 else 1)
