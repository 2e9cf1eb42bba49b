"""Other frameworks' models at an endpoint, and a start with `requirements`. See docs/benchmarks.md.

Run it with the Python of `packaging/setup.sh python framework-peers`. It needs wrk.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import mlflow
import onnx
import pandas
from serving_load import HERE, SAMPLE, load, measure_peer, own_workspace, post, trainyard
from skl2onnx import to_onnx
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

PIPELINE = """
steps:
  start:
    uses: command
    %s
    run: [%s, -c, "import time; print(time.time())"]
"""


def served(name, body):
    trainyard("models", "register", name, name)
    endpoint = trainyard("endpoints", "deploy", name, name, "--max-replicas", "1")
    url, token = endpoint["url"], endpoint["token"]
    expected = post(url, body, token)["predictions"][0]["probabilities"]["yes"]
    load("", url, body, token, 2)
    rate = load(f"Trainyard, {name}", url, body, token)["rate"]
    trainyard("endpoints", "delete", name)
    return rate, expected


def beside_mlflow(rows, labels):
    texts = list(rows.select_dtypes(exclude="number"))
    columns = make_column_transformer((OneHotEncoder(), texts), remainder=StandardScaler())
    model = make_pipeline(columns, RandomForestClassifier(random_state=0)).fit(rows, labels)
    mlflow.sklearn.save_model(
        model,
        "forest",
        input_example=rows[:2],
        pyfunc_predict_fn="predict_proba",
        serialization_format="cloudpickle",
    )
    row = rows[:1].to_dict("records")
    rate, expected = served("forest", json.dumps({"instances": row}))
    serve = ["mlflow", "models", "serve", "-m", "forest", "--env-manager", "local"]
    peer = measure_peer("MLflow", serve, "/invocations", json.dumps({"dataframe_records": row}), expected)
    return rate / peer["rate"]


def beside_fastapi(rows, labels):
    matrix = rows.select_dtypes("number").to_numpy("float32")
    model = RandomForestClassifier(random_state=0).fit(matrix, labels)
    Path("onnx").mkdir()
    onnx.save(to_onnx(model, matrix[:1], options={"zipmap": False}, target_opset=17), "onnx/model.onnx")
    body = json.dumps({"instances": matrix[:1].tolist()})
    rate, expected = served("onnx", body)
    serve = ["uvicorn", "onnx_peer:app", "--app-dir", HERE, "--no-access-log"]
    return rate / measure_peer("FastAPI", serve, "/predict", body, expected)["rate"]


def seconds_to_start(requirements, python):
    Path("pipeline.yaml").write_text(PIPELINE % (requirements, python))
    waits = []
    for _ in range(10):
        began = time.time()
        trainyard("run", "pipeline.yaml")
        (log,) = sorted(
            Path("workspace/runs").glob("*/start.1/0.log"), key=lambda path: path.stat().st_mtime
        )[-1:]
        waits.append(float(log.read_text().split()[-1]) - began)
    return statistics.median(waits[1:])


with own_workspace():
    table = pandas.read_csv(SAMPLE / "churn.csv")
    labels = table.pop("churn")
    ratios = beside_mlflow(table, labels), beside_fastapi(table, labels)
    print("{:.1f}x the throughput of MLflow, and {:.1f}x that of FastAPI".format(*ratios))
    locked = seconds_to_start("requirements: [pandas, scikit-learn]", "python")
    plain = seconds_to_start("", sys.executable)
    print(f"the script's first line after {locked:.3f} s with requirements, and {plain:.3f} s without")
sys.exit(0 if ratios[0] >= 10 and ratios[1] >= 3 and locked <= 0.2 else 1)
