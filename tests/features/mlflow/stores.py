"""Fills MLflow's own stores through its client, and reads any store back through it."""

import json
import os
import random
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import mlflow
from mlflow.entities import Dataset, DatasetInput, InputTag, LoggedModelStatus, Metric, Param, RunTag

warnings.simplefilter("ignore")
os.environ["MLFLOW_ALLOW_FILE_STORE"] = "true"
os.environ["MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR"] = "false"

TEXTS = ["adam", "Adam", "sgd", "", "0.1", "10", "9", "a b", "a_b", "50%", "é", "naïve 模型", 'say "hi"']
NUMBERS = [0, 0.5, -1, 1e-3, 2, 10, 0.25]
KEYS = ["lr", "opt.name", "data/set", "a b"]
EXPERIMENTS = ["Default", "vision", "Vision é", "text/2024"]
MODELS = ["churn", "Churn eu", "ranker"]
START = 1_700_000_000_000


def trainyard(*arguments):
    done = subprocess.run([sys.argv[1], *arguments, "--json"], capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def engine_client():
    os.environ.update(trainyard("engine", "env"), no_proxy="127.0.0.1")
    return mlflow.MlflowClient(os.environ["MLFLOW_TRACKING_URI"], os.environ["MLFLOW_TRACKING_URI"])


def store_client(uri):
    # The registry looks logged models up in the global store.
    mlflow.set_tracking_uri(uri)
    return mlflow.MlflowClient(uri, uri)


def some(chance, values):
    return {key: chance.choice(values) for key in KEYS if chance.random() < 0.7}


def add_run(client, chance, experiment, parent=None):
    tags = {"mlflow.user": chance.choice(["ana", "bo"]), **({"mlflow.parentRunId": parent} if parent else {})}
    started = START + 1000 * chance.randrange(12)
    run = client.create_run(experiment, started, tags, chance.choice([t for t in TEXTS if t])).info.run_id
    points = [
        Metric(key, chance.choice([*NUMBERS, float("nan")]), started + place, chance.randrange(-1, 4))
        for key in some(chance, [0])
        for place in range(chance.randrange(1, 5))
    ]
    params = [Param(*pair) for pair in some(chance, TEXTS).items()]
    client.log_batch(run, points, params, [RunTag(*pair) for pair in some(chance, TEXTS).items()])
    if chance.random() < 0.4:
        dataset = Dataset(chance.choice(["iris", "wine"]), chance.choice(["d1", "d2"]), "local", "{}")
        context = InputTag("mlflow.data.context", chance.choice(["train", "eval"]))
        client.log_inputs(run, [DatasetInput(dataset, [context])])
    status = chance.choice(["FINISHED", "FINISHED", "FAILED", "KILLED"])
    client.set_terminated(run, status, started + 1000 * chance.randrange(1, 5))
    return run


def add_logged_model(client, chance, run, name):
    experiment = client.get_run(run).info.experiment_id
    texts = [text for text in TEXTS if text]
    model = client.create_logged_model(
        experiment, name, run, some(chance, texts), some(chance, texts), chance.choice(["agent", "tree"])
    ).model_id
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "MLmodel").write_text(f"model_id: {model}\n")
        # Loading this pickle would create the file `loaded`.
        Path(folder, "model.pkl").write_bytes(b"cos\nsystem\n(S'touch loaded'\ntR.")
        client.log_model_artifacts(model, folder)
    client.finalize_logged_model(model, LoggedModelStatus.READY)
    client.log_batch(run, [Metric("score", chance.choice(NUMBERS), START + len(name), 1, model_id=model)])
    return model


def fill(client, seed, count):
    """Returns the runs. The first has artifacts, and the second is its child."""
    chance = random.Random(seed)
    experiments = [
        "0",
        *(client.create_experiment(name, tags=some(chance, TEXTS)) for name in EXPERIMENTS[1:]),
    ]
    runs = [add_run(client, chance, experiments[1])]
    runs.append(add_run(client, chance, experiments[1], runs[0]))
    runs += [add_run(client, chance, chance.choice(experiments)) for _ in range(count - 2)]
    client.set_tag(runs[0], "mlflow.note.content", "two\nlines")
    for path, text in {"notes/a b é.txt": "héllo", "empty": "", "old/MLmodel": "old", "old/w/x": "1"}.items():
        client.log_text(runs[0], text, path)
    models = [add_logged_model(client, chance, run, name) for run in runs[:4] for name in ("model", "best")]
    for name in MODELS:
        client.create_registered_model(name, some(chance, TEXTS), f"About {name}:\n- 'é'")
        for model in chance.sample(models, 3):
            client.create_model_version(name, f"models:/{model}", tags=some(chance, TEXTS), description=model)
    # The same files twice, and a gap in the numbers.
    old = client.get_run(runs[0]).info.artifact_uri + "/old"
    client.create_model_version("churn", old, runs[0], description="first")
    client.create_model_version("churn", old, runs[0], description="again")
    client.delete_model_version("churn", "2")
    client.set_registered_model_alias("churn", "champion", "3")
    client.set_registered_model_alias("ranker", "challenger", "1")
    for version, stage in {"1": "Archived", "3": "Production", "4": "Production", "5": "Staging"}.items():
        client.transition_model_version_stage("churn", version, stage)
    client.delete_run(add_run(client, chance, "0"))
    return runs


def files_below(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes().hex() for path in files}


def downloaded(client, uri):
    # MLflow looks models:/ID up in the global store, whichever it is given.
    mlflow.set_tracking_uri(client.tracking_uri)
    with tempfile.TemporaryDirectory() as folder:
        found = mlflow.artifacts.download_artifacts(
            uri, dst_path=folder, tracking_uri=client.tracking_uri, registry_uri=client.tracking_uri
        )
        return {path: data for path, data in files_below(found).items() if path != "registered_model_meta"}


def describe_run(client, run, experiment):
    info = run.info
    histories = {
        key: [
            (point.timestamp, point.step, repr(point.value))
            for point in client.get_metric_history(info.run_id, key)
        ]
        for key in run.data.metrics
    }
    return {
        "info": [experiment, info.run_name, info.status, info.start_time, info.end_time, info.user_id],
        "metrics": {key: repr(value) for key, value in run.data.metrics.items()},
        "histories": {key: sorted(points) for key, points in histories.items()},
        "params": run.data.params,
        "tags": run.data.tags,
        "datasets": [
            (one.dataset.name, one.dataset.digest, one.tags[0].value) for one in run.inputs.dataset_inputs
        ],
    }


def describe(client):
    """All that is to be the same in a store and in a workspace that has imported it."""
    facts = {}
    for experiment in client.search_experiments():
        ids = [experiment.experiment_id]
        facts[experiment.name] = [ids, experiment.tags, experiment.creation_time]
        for run in client.search_runs(ids):
            facts[run.info.run_id] = describe_run(client, run, experiment.name)
        for model in client.search_logged_models(ids):
            score = [point.value for point in model.metrics if point.key == "score"]
            facts[model.model_id] = [
                model.name,
                model.source_run_id,
                model.params,
                model.tags,
                score,
                model.status,
            ]
    for model in client.search_registered_models():
        aliases = {name: int(number) for name, number in model.aliases.items()}
        added = ["default", "Production", "Staging"]
        stages = {version.current_stage: int(version.version) for version in model.latest_versions}
        facts[model.name] = [model.description, model.tags, model.creation_timestamp, stages]
        facts[model.name].append({name: number for name, number in aliases.items() if name not in added})
    for version in client.search_model_versions():
        facts[f"{version.name}@{version.version}"] = [
            *(
                version.description,
                version.tags,
                version.current_stage,
                version.run_id,
                version.creation_timestamp,
            ),
            downloaded(client, client.get_model_version_download_uri(version.name, version.version)),
        ]
    return facts


def assert_same(ours, theirs):
    for key in sorted({*ours, *theirs}):
        assert ours.get(key) == theirs.get(key), f"{key}: {ours.get(key)} here, {theirs.get(key)} in MLflow"
