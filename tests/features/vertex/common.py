"""What the scenarios share. They run under `trainyard vertex`, with nothing but loopback."""

import json
import pickle
import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager
from pathlib import Path

from google.cloud import aiplatform, storage

TRAINING = "us-docker.pkg.dev/vertex-ai/training/sklearn-cpu.1-6:latest"
SERVING = "us-docker.pkg.dev/vertex-ai/prediction/sklearn-cpu.1-6:latest"


def init(**more):
    aiplatform.init(project="acme", location="europe-west4", staging_bucket="gs://stage", **more)


def blob(uri):
    return storage.Blob.from_string(uri, client=storage.Client())


def script(text, name="task.py"):
    Path(name).write_text(textwrap.dedent(text))
    return name


def pool(code, machine="n1-standard-4", replicas=1, **machine_spec):
    return {
        "machine_spec": {"machine_type": machine, **machine_spec},
        "replica_count": replicas,
        "container_spec": {"image_uri": TRAINING, "command": ["python", "-c", textwrap.dedent(code)]},
    }


def trainyard(*arguments):
    return json.loads(subprocess.run(["trainyard", *arguments, "--json"], stdout=subprocess.PIPE).stdout)


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@contextmanager
def raises(*words):
    try:
        yield
    except Exception as error:
        assert all(word in str(error) for word in words), repr(error)
    else:
        raise AssertionError(f"Nothing was raised, where {words} was expected")


def store_iris_model(folder, labels=None, depth=3):
    from sklearn.datasets import load_iris
    from sklearn.tree import DecisionTreeClassifier

    rows, classes = load_iris(return_X_y=True)
    model = DecisionTreeClassifier(max_depth=depth, random_state=0)
    model.fit(rows, [labels[one] for one in classes] if labels else classes)
    blob(f"{folder}/model.pkl").upload_from_string(pickle.dumps(model))
    return model, rows[::25].tolist()


def run_named(scenarios):
    scenarios[sys.argv[1]]()
