"""Imports a store that MLflow's client wrote, and that was moved since. Takes the program and the kind."""

import os
import sys
from pathlib import Path

from stores import (
    START,
    assert_same,
    describe,
    downloaded,
    engine_client,
    files_below,
    fill,
    store_client,
    trainyard,
)

written = Path("written é").resolve()
moved = Path("moved").resolve()
written.mkdir()
os.chdir(written)
theirs = store_client(
    f"sqlite:///{written}/mlflow.db" if sys.argv[2] == "sqlite" else str(written / "mlruns")
)
runs = fill(theirs, 1, 6)
os.chdir(written.parent)


def import_moved():
    written.rename(moved)
    before = files_below(moved), [path.stat().st_mtime_ns for path in sorted(moved.rglob("*"))]
    results = trainyard("import", "moved")
    assert before == (files_below(moved), [path.stat().st_mtime_ns for path in sorted(moved.rglob("*"))])
    moved.rename(written)
    return {result["id"] or result["name"]: result for result in results}


def news(results):
    return {
        key: (one["new"], one["points"], one.get("versions", 0))
        for key, one in results.items()
        if one["new"] or one["points"] or one.get("versions")
    }


expected = describe(theirs)
first = import_moved()
ours = engine_client()
assert_same(describe(ours), expected)
assert [first[run]["points"] for run in runs] == [
    sum(map(len, expected[run]["histories"].values())) for run in runs
]
assert (first["churn"]["versions"], first["churn"]["faults"], first[runs[0]]["faults"]) == (4, [], [])
assert "deleted in MLflow, and left out: 1" in str(first)
assert not list(Path().rglob("loaded"))

files = downloaded(theirs, theirs.get_run(runs[0]).info.artifact_uri)
assert files.items() < downloaded(ours, ours.get_run(runs[0]).info.artifact_uri).items()
assert [(file.path, file.is_dir) for file in ours.list_artifacts(runs[0], "old")] == [
    ("old/MLmodel", False),
    ("old/w", True),
]
model = theirs.search_logged_models([theirs.get_run(runs[0]).info.experiment_id])[0]
for uri in [f"models:/{model.model_id}", f"runs:/{model.source_run_id}/{model.name}"]:
    assert downloaded(ours, uri) == downloaded(theirs, model.artifact_location), uri
assert downloaded(ours, "models:/churn/Production") == expected["churn@4"][-1]
assert trainyard("models", "show", "churn@Staging")["version"] == 5
projects = {run["id"]: run["project"] for run in trainyard("runs", "list")}
assert projects == {run: expected[run]["info"][0].replace("Default", "") for run in runs}
assert trainyard("runs", "show", runs[0])["note"] == "two\nlines"

assert news(import_moved()) == {}

# Both sides change. The store's changes come over, and ours stay.
trainyard("runs", "rename", runs[0], "ours")
trainyard("runs", "delete", runs[5])
ours.set_registered_model_alias("ranker", "challenger", "2")
ours.update_model_version("churn", "1", "ours")
store_client(theirs.tracking_uri)
theirs.log_metric(runs[0], "late", 1, START, 0)
theirs.log_metric(runs[1], "score", 7, START + 99, 9)
theirs.set_tag(runs[0], "checked", "yes")
theirs.delete_tag(runs[1], "mlflow.parentRunId")
theirs.log_text(runs[2], "new", "new.txt")
theirs.create_model_version(
    "ranker", theirs.get_model_version("churn", "4").source, runs[0], description="new"
)
theirs.set_registered_model_alias("ranker", "challenger", "4")
theirs.set_registered_model_alias("churn", "champion", "1")
theirs.transition_model_version_stage("churn", "5", "None")
third = import_moved()
assert news(third) == {runs[0]: (False, 1, 0), runs[1]: (False, 1, 0), "ranker": (False, 0, 1)}
assert "'challenger' is left as it was set here" in third["ranker"]["faults"][0]
assert "deleted here, and are left out: 1" in str(third)
expected = describe(theirs)
del expected[runs[5]]
expected[runs[0]]["info"][1] = expected[runs[0]]["tags"]["mlflow.runName"] = expected["churn@1"][0] = "ours"
expected["ranker"][-1]["challenger"] = 2
assert_same(describe(ours), expected)
assert "Staging" not in ours.get_registered_model("churn").aliases

trainyard("gc", "--older-than", "0", "--yes")
assert downloaded(ours, f"runs:/{runs[2]}/")["new.txt"] == b"new".hex()
trainyard("verify")
