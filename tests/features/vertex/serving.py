import json
import pickle
import sys

from common import SERVING, aiplatform, blob, init, raises, run_named, script, store_iris_model, trainyard


def upload(folder, **more):
    return aiplatform.Model.upload(SERVING, artifact_uri=folder, display_name="iris", **more)


def versions():
    init()
    store_iris_model("gs://m/1")
    first = upload("gs://m/1", labels={"team": "a"}, description="Flowers")
    second = upload(
        "gs://m/1", parent_model=first.resource_name, is_default_version=False, version_aliases=["next"]
    )
    other = upload("gs://m/1")
    assert [(one.name, one.version_id) for one in (first, second, other)] == [
        ("iris", "1"),
        ("iris", "2"),
        ("iris-2", "1"),
    ]
    assert (aiplatform.Model("iris").version_id, aiplatform.Model("iris@next").version_id) == ("1", "2")
    assert (first.uri, first.description, first.container_spec.image_uri) == ("gs://m/1", "Flowers", SERVING)
    registry = first.versioning_registry
    registry.add_version_aliases(["default", "champion"], "2")
    registry.remove_version_aliases(["next"], "2")
    assert [sorted(one.version_aliases) for one in registry.list_versions()] == [[], ["champion", "default"]]
    assert trainyard("models", "show", "iris@champion")["version"] == 2
    found = aiplatform.Model.list(filter='display_name="iris"', order_by="create_time desc")
    assert [one.name for one in found] == ["iris-2", "iris"]
    assert other.update(display_name="other", labels={"b": "c"}).display_name == "other"
    assert [one.name for one in aiplatform.Model.list(filter="labels.b=c")] == ["iris-2"]

    evaluation = {"metrics_schema_uri": "gs://schema", "metrics": {"auRoc": 0.9}}
    aiplatform.gapic.ModelServiceClient().import_model_evaluation(
        parent=second.versioned_resource_name, model_evaluation=evaluation
    )
    assert (
        dict(second.get_model_evaluation().metrics) == {"auRoc": 0.9} and first.list_model_evaluations() == []
    )
    assert trainyard("models", "show", "iris@2")["metrics"] == {"auRoc": 0.9}

    with raises("nothing at gs://m/2"):
        upload("gs://m/2")
    registry.delete_version("1")
    first.delete()
    assert [one.name for one in aiplatform.Model.list()] == ["iris-2"]


def endpoints():
    init()
    numbers, rows = store_iris_model("gs://m/1")
    # Google's image loads one file, whatever else is there.
    blob("gs://m/1/scaler.pkl").upload_from_string(pickle.dumps({}))
    stump, _ = store_iris_model("gs://m/2", depth=1)
    first = upload("gs://m/1")
    second = upload("gs://m/2", parent_model=first.name)
    endpoint = aiplatform.Endpoint.create("Iris flowers")
    with raises("Deploy one"):
        endpoint.predict(rows)
    first.deploy(endpoint, machine_type="n1-standard-2", min_replica_count=1)
    answer = endpoint.predict(rows)
    (old,) = endpoint.list_models()
    assert answer.predictions == numbers.predict(rows).tolist()
    assert (answer.deployed_model_id, answer.model_version_id, answer.model_resource_name) == (
        old.id,
        "1",
        first.resource_name,
    )
    assert endpoint.predict(rows, use_raw_predict=True).predictions == answer.predictions
    with raises("400"):
        endpoint.predict([[1, 2]])

    endpoint.deploy(second, traffic_percentage=50)
    assert sorted(endpoint.traffic_split.values()) == [50, 50]
    expected = {"1": answer.predictions, "2": stump.predict(rows).tolist()}
    answers = [endpoint.predict(rows) for _ in range(40)]
    assert {one.model_version_id: one.predictions for one in answers} == expected
    with raises("iris-flowers"):
        first.delete()
    endpoint.undeploy(old.id)
    assert [share["model"] for share in trainyard("endpoints", "show", "iris-flowers")["traffic"]] == [
        "iris@2"
    ]
    trainyard("endpoints", "deploy", "iris-flowers", "iris@1")
    assert [one.model_version_id for one in aiplatform.Endpoint.list()[0].list_models()] == ["1"]
    endpoint.delete(force=True)
    assert trainyard("endpoints", "list") == [] and aiplatform.Endpoint.list() == []


def batches():
    import pandas

    init()
    model, rows = store_iris_model("gs://m/1", ["a", "b", "c"])
    uploaded = upload("gs://m/1")
    lines = [json.dumps(row) for row in rows * 20]
    blob("gs://in/a.jsonl").upload_from_string("\n".join(lines[:70]))
    blob("gs://in/b.jsonl").upload_from_string("\n".join([*lines[70:], '["x"]', ""]))
    blob("gs://in/c.csv").upload_from_string(
        "\r\n".join(["a,b,c,d,", ",,,", *(line[1:-1] + "," for line in lines)])
    )
    for source, form, refused in (("gs://in/*.jsonl", "jsonl", 1), ("gs://in/c.csv", "csv", 0)):
        job = uploaded.batch_predict(
            "batch", source, instances_format=form, gcs_destination_prefix="gs://out"
        )
        (results,) = [one for one in job.iter_outputs() if "prediction.results" in one.name]
        answers = [json.loads(line) for line in results.download_as_text().splitlines()]
        assert answers == [{"instance": row, "prediction": model.predict([row])[0]} for row in rows * 20]
        assert (job.completion_stats.successful_count, job.completion_stats.failed_count) == (120, refused)
    blob("gs://in/d.csv").upload_from_string("a;b;c;d\n1;2;3;4\n")
    with raises("not separated by commas"):
        uploaded.batch_predict(
            "b", "gs://in/d.csv", instances_format="csv", gcs_destination_prefix="gs://out"
        )
    model.fit(pandas.DataFrame(rows, columns=list("abcd")), range(len(rows)))
    blob("gs://m/named/model.pkl").upload_from_string(pickle.dumps(model))
    blob("gs://in/e.csv").upload_from_string("a,C,b,d\n1,2,3,4\n")
    with raises("takes them as a, b, c, d"):
        upload("gs://m/named").batch_predict(
            "b", "gs://in/e.csv", instances_format="csv", gcs_destination_prefix="gs://out"
        )
    assert trainyard("endpoints", "list") == []


def boosters():
    import numpy
    import xgboost
    from sklearn.datasets import load_iris

    init()
    rows, classes = load_iris(return_X_y=True)
    for settings, labels in (
        ({"objective": "binary:logistic"}, classes == 2),
        ({"objective": "multi:softprob", "num_class": 3}, classes),
        ({"objective": "reg:squarederror"}, classes),
    ):
        booster = xgboost.train(settings, xgboost.DMatrix(rows, labels), 5)
        booster.save_model("model.bst")
        blob("gs://m/x/model.bst").upload_from_filename("model.bst")
        endpoint = aiplatform.Model.upload(
            SERVING.replace("sklearn", "xgboost"), artifact_uri="gs://m/x"
        ).deploy()
        answers = endpoint.predict(rows[::30].tolist()).predictions
        numpy.testing.assert_allclose(answers, booster.predict(xgboost.DMatrix(rows[::30])), atol=1e-6)
        endpoint.delete(force=True)


def own_server():
    init()
    server = script(
        """
        import http.server, json, os
        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                self.answer({})
            def do_POST(self):
                asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                rows = [[one, os.environ["WORD"], self.path] for one in asked["instances"]]
                self.answer({"predictions": rows})
            def answer(self, body):
                text = json.dumps(body).encode()
                self.send_response(200)
                self.send_header("Content-Length", str(len(text)))
                self.end_headers()
                self.wfile.write(text)
        http.server.HTTPServer(("127.0.0.1", int(os.environ["AIP_HTTP_PORT"])), Handler).serve_forever()
    """,
        "server.py",
    )
    blob("gs://m/own/server.py").upload_from_filename(server)
    with raises("serving_container_command"):
        aiplatform.Model.upload("mine:1", artifact_uri="gs://m/own").deploy()
    model = aiplatform.Model.upload(
        "mine:1",
        artifact_uri="gs://m/own",
        serving_container_command=[sys.executable, "server.py"],
        serving_container_environment_variables={"WORD": "hello"},
        serving_container_predict_route="/predict",
    )
    endpoint = model.deploy()
    assert endpoint.predict(["x"]).predictions == [["x", "hello", "/predict"]]
    assert (
        endpoint.raw_predict(b'{"instances": [1]}', {"Content-Type": "application/json"}).json()[
            "predictions"
        ][0][0]
        == 1
    )


run_named(globals())
