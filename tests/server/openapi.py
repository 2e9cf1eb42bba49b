"""See openapi.sh."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from unittest import SkipTest

import yaml
from openapi_spec_validator import validate

ROOT = Path(__file__).resolve().parents[2]
DOCUMENT = ROOT / "docs/openapi.yaml"
TRAINYARD = Path(sys.argv[1]) / "bin/trainyard"
HEADER = "# Generated from core/contract/ by `tests/server/openapi.sh build write`.\n"
REPORTING = """
steps:
  count:
    uses: command
    run: [sh, -c, 'for n in 1 2 3; do echo "{\\"step\\": $n, \\"loss\\": 0.$n}"; done > $TRAINYARD_METRICS']
"""
TARGET = {"kind": "ssh", "settings": {"ssh": ["127.0.0.1"]}}
TRAINING = """
name: churn
params: {seed: 1}
steps:
  load: {uses: table.read, with: {path: churn.csv}}
  split: {uses: table.split, inputs: {table: load.table}}
  train:
    uses: train.trees
    inputs: {train: split.train, validation: split.validation}
    with: {target: churn, seed: "${{ params.seed }}"}
    tune: {trials: 2, space: {learning_rate: {min: 0.1, max: 0.5}}}
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: evaluate.evaluation}
    with: {name: churn, aliases: [champion]}
"""


def trainyard(*arguments):
    return json.loads(subprocess.check_output([TRAINYARD, "--json", *arguments]))


class Engine:
    def __init__(self):
        self.url = trainyard("engine", "start")["url"]
        self.token = Path("workspace/token").read_text().strip()
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {**self.headers, "Content-Type": "application/json"}
        with urllib.request.urlopen(
            urllib.request.Request(f"{self.url}/api/v1{path}", data, headers, method=method)
        ) as answer:
            return json.load(answer)


def generated(engine):
    document = engine.call("/openapi")
    validate(document)
    first = {key: document[key] for key in ("openapi", "info", "servers", "security", "paths")}
    return HEADER + yaml.safe_dump(first | document, sort_keys=False, default_flow_style=None, width=140)


def write(engine):
    DOCUMENT.write_text(generated(engine))


def current(engine):
    assert yaml.safe_load(DOCUMENT.read_text()) == yaml.safe_load(generated(engine)), HEADER


def client(engine):
    subprocess.run(
        [
            "openapi-python-client",
            "generate",
            "--path",
            DOCUMENT,
            "--meta",
            "none",
            "--output-path",
            "generated",
        ],
        check=True,
    )
    sys.path.insert(0, os.getcwd())
    from generated import AuthenticatedClient
    from generated.api.default import get_runs_run, get_runs_run_steps_step_metrics, post_runs
    from generated.models import Submission

    with AuthenticatedClient(engine.url, engine.token) as connection:
        run = post_runs.sync(client=connection, body=Submission(text=REPORTING))
        deadline = time.monotonic() + 60
        while run.ended is None and time.monotonic() < deadline:
            time.sleep(0.05)
            run = get_runs_run.sync(run.id, client=connection)
        assert run.state == "succeeded", run
        assert run.steps["count"].metrics["loss"] == 0.3
        points = get_runs_run_steps_step_metrics.sync(run.id, "count", name="loss", client=connection)
        assert [(point.step, point.value) for point in points] == [(1, 0.1), (2, 0.2), (3, 0.3)]


def populate(engine):
    """Gives every route something to answer with. Returns the parameters that name those things."""
    shutil.copy(ROOT / "resources/samples/churn/churn.csv", ".")
    Path("pipeline.yaml").write_text(TRAINING)
    trainyard("run", "pipeline.yaml")
    Path("pipeline.yaml").write_text(TRAINING.replace("0.5", "0.2"))
    run = trainyard("run", "pipeline.yaml", "-p", "seed=2")
    trainyard("endpoints", "deploy", "churn", "churn@1")
    trainyard("endpoints", "deploy", "churn", "churn@2", "--percent", "50")
    trainyard("triggers", "add", "hook", "pipeline.yaml", "--webhook")
    engine.call("/tokens/churn", {"role": "viewer"}, "PUT")
    engine.call("/targets/box", TARGET, "PUT")
    engine.call("/channels/quiet", {"command": ["true"]}, "PUT")
    access = engine.call("/endpoints/churn/access")
    address = engine.call("/endpoints/churn")["url"]
    rows = json.dumps({"instances": [access["example"]] * 5}).encode()
    for _ in range(40):
        headers = {"Authorization": f"Bearer {access['token']}", "Content-Type": "application/json"}
        urllib.request.urlopen(urllib.request.Request(address, rows, headers)).close()
    return {
        "run": run["id"],
        "step": "train[1]",
        "number": 1,
        "model": "churn@2",
        "name": "churn",
        "alias": "champion",
        "target": "box",
        "endpoint": "churn",
        "trigger": "hook",
        "channel": "quiet",
        "host": engine.call("/hosts")[0]["host"],
        "digest": run["steps"]["split"]["outputs"]["test"]["digest"],
        "id": engine.call("/comparisons?versions=churn@1,churn@2")["id"],
    }


def answers(engine):
    import schemathesis
    from hypothesis import HealthCheck, Phase, given, settings
    from hypothesis.errors import Unsatisfiable

    schemathesis.checks.load_all_checks()
    names = [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_schema_conformance",
    ]
    checks = schemathesis.checks.CHECKS.get_by_names(names)
    known = populate(engine)
    queries = {
        "/runs/{run}/steps/{step}/metrics": {"name": "validation_loss"},
        "/runs/{run}/steps/{step}/log/matches": {"text": "rows"},
        "/runs/{run}/difference": {"baseline": "latest"},
        "/models/{model}/difference": {"baseline": "churn@1"},
        "/comparisons": {"versions": "churn@1,churn@2"},
    }
    curve = {"run": known["run"], "step": known["step"], "name": "validation_loss"}
    bodies = {
        "/charts": {"curves": [curve]},
        "/plans": {"text": REPORTING},
        "/runs": {"text": REPORTING},
        "/endpoints/{endpoint}/replay": {"model": "churn@1"},
        "/endpoints/{endpoint}/load-test": {"seconds": 0.05},
        "/endpoints/{endpoint}/labels": {"labels": [{"id": "unknown", "label": "yes"}]},
        "/models/{model}/evaluations": {"table": known["digest"]},
        "/channels/{channel}": {"command": ["true"]},
        "/targets/{target}": TARGET,
        "/triggers": {"name": "second", "file": os.path.abspath("pipeline.yaml"), "kind": "webhook"},
        "/models": {"name": "copy", "run": known["run"], "step": "train"},
    }
    # No end, the engine's end, a command that would be run, and a test that takes seconds.
    endless = {"GET /api/v1/events", "POST /api/v1/engine/stop"}
    not_made_up = {"PUT /api/v1/channels/{channel}", "POST /api/v1/endpoints/{endpoint}/load-test"}
    schema = schemathesis.openapi.from_path(DOCUMENT).exclude(tag="mlflow")
    operations = [result.ok() for result in schema.get_all_operations() if result.ok().label not in endless]
    # What removes a thing comes after what needs it.
    operations.sort(
        key=lambda one: (["get", "post", "patch", "put", "delete"].index(one.method), -len(one.path))
    )
    failures, succeeded, sent = {}, set(), 0

    def send(case):
        nonlocal sent
        sent += 1
        response = case.call(base_url=engine.url, headers=engine.headers, timeout=120)
        if response.status_code == 200:
            succeeded.add(case.operation.label)
        try:
            case.validate_response(response, checks=checks)
        except schemathesis.errors.FailureGroup as failure:
            failures.setdefault(case.operation.label, failure.message)

    for operation in operations:
        route = operation.path.removeprefix("/api/v1")
        named = {name: value for name, value in known.items() if f"{{{name}}}" in route}
        complete = len(named) == route.count("{")
        if complete:
            body = (
                {"body": bodies.get(route, {}), "media_type": "application/json"}
                if operation.method != "get"
                else {}
            )
            send(operation.Case(path_parameters=named, query=queries.get(route, {}), **body))
        for mode in [] if operation.label in not_made_up else schemathesis.GenerationMode:
            fixed = {"path_parameters": named} if complete and named else {}

            @settings(
                max_examples=15,
                derandomize=True,
                deadline=None,
                database=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            @given(operation.as_strategy(generation_mode=mode, **fixed))
            def fuzz(case):
                send(case)

            try:
                fuzz()
            except (Unsatisfiable, SkipTest):
                # A route without parameters has no wrong request.
                assert mode == schemathesis.GenerationMode.NEGATIVE
    print(f"{sent} requests to {len(operations)} operations, of which {len(succeeded)} gave a success.")
    print("Only refusals:", *sorted({one.label for one in operations} - succeeded), sep="\n  ")
    assert not failures, "\n\n".join(f"{label}\n{message}" for label, message in failures.items())
    assert len(succeeded) >= 0.8 * len(operations)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(
            TRAINYARD_WORKSPACE=f"{folder}/workspace",
            TRAINYARD_STRICT_CONTRACT="1",
            no_proxy="*",
            NO_PROXY="*",
        )
        try:
            {"write": write, "current": current, "client": client, "answers": answers}[sys.argv[2]](Engine())
        finally:
            trainyard("engine", "stop")


if __name__ == "__main__":
    main()
