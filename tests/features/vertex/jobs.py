import json
import os
import time

from common import (
    SERVING,
    TRAINING,
    aiplatform,
    blob,
    eventually,
    init,
    pool,
    raises,
    run_named,
    script,
    trainyard,
)
from google.cloud.aiplatform import hyperparameter_tuning as tuning


def worker_pools():
    code = """
        import json, os
        from google.cloud import storage
        task = json.loads(os.environ["CLUSTER_SPEC"])["task"]
        name = f"{os.environ['AIP_MODEL_DIR']}{task['type']}-{task['index']}"
        open(name.replace("gs://", "/gcs/"), "w").write(os.environ["CLOUD_ML_PROJECT_ID"] + " ${{ x }}")
        import time
        while len(list(storage.Client().list_blobs("out", prefix="a/model/"))) < 3:
            time.sleep(0.1)
    """
    # Without aiplatform.init.
    pools = [
        pool(code),
        pool(code, "n1-highmem-96", 2, accelerator_type="NVIDIA_TESLA_T4", accelerator_count=2),
    ]
    job = aiplatform.CustomJob(
        "it's ${{ pools }}", pools, "gs://out/a", "acme", labels={"team": "a"}, staging_bucket="gs://s"
    )
    job.run()
    assert job.state.name == "JOB_STATE_SUCCEEDED" and job.end_time >= job.start_time
    assert blob("gs://out/a/model/workerpool1-1").download_as_text() == "acme ${{ x }}"
    run = trainyard("runs", "show", job.name)
    assert (run["name"], run["tags"]) == ("it's ${{ pools }}", {"team": "a"}), run
    assert run["steps"]["job"]["workers"] == 3 and "scaled down" in run["note"]


def failing_and_cancelling():
    init()
    with raises("ZeroDivisionError"):
        aiplatform.CustomJob("fails", [pool("1 / 0")]).run()
    job = aiplatform.CustomJob("waits", [pool("import time; time.sleep(600)")])
    job.submit()
    eventually(lambda: job.state.name == "JOB_STATE_RUNNING")
    job.cancel()
    with raises("cancelled"):
        job.wait_for_completion()
    assert aiplatform.CustomJob.get(job.resource_name).state.name == "JOB_STATE_CANCELLED"
    names = lambda **how: [one.display_name for one in aiplatform.CustomJob.list(**how)]  # noqa: E731
    assert names(filter='state="JOB_STATE_FAILED"') == ["fails"]
    assert names(order_by="create_time") == ["fails", "waits"]
    job.delete()
    assert names() == ["fails"]
    with raises("machines set"):
        aiplatform.CustomJob("odd", [pool("pass", "my-box")]).run()
    trainyard("machines", "set", "my-box", "--cpus", "1")
    aiplatform.CustomJob("odd", [pool("pass", "my-box")]).run()


def training_jobs():
    init()
    task = script("""
        import os, pickle, sys
        from sklearn.dummy import DummyRegressor
        model = DummyRegressor().fit([[0], [1]], [float(sys.argv[1])] * 2)
        print("accuracy: 0.5")
        with open(os.environ["AIP_MODEL_DIR"].replace("gs://", "/gcs/") + "model.pkl", "wb") as file:
            pickle.dump(model, file)
    """)
    job = aiplatform.CustomTrainingJob("script", task, TRAINING, model_serving_container_image_uri=SERVING)
    first = job.run(args=[3], model_display_name="My Constant")
    assert (first.name, first.version_id, first.display_name) == ("my-constant", "1", "My Constant")

    job = aiplatform.CustomContainerTrainingJob("container", "mine:1", ["python", task], SERVING)
    second = job.run(args=["4"], parent_model=first.resource_name, model_version_aliases=["four"], sync=False)
    second.wait()
    assert (second.version_id, sorted(second.version_aliases)) == ("2", ["default", "four"])
    assert trainyard("models", "show", "my-constant@2")["run"] == job.name
    assert len(aiplatform.CustomContainerTrainingJob.list()) == 2
    with raises("no-such-model"):
        aiplatform.CustomContainerTrainingJob("c", "mine:1", ["false"], SERVING).run(
            parent_model="no-such-model"
        )
    with raises("entry point", "command"):
        aiplatform.CustomContainerTrainingJob("c", "mine:1").run()


def packages():
    """A requirement that the script's own Python lacks gets the job an environment."""
    init()
    task = script("import sys, termcolor; open('/gcs/stage/' + sys.argv[1], 'w').write(sys.prefix)")
    aiplatform.CustomJob.from_local_script(
        "own-image", task, "mine:1", args=["one"], requirements=["termcolor"]
    ).run()
    assert "python-1/environments" in blob("gs://stage/one").download_as_text()
    package = next(
        f"gs://stage/{one.name}" for one in blob("gs://stage/x").bucket.list_blobs() if ".tar" in one.name
    )
    job = aiplatform.CustomPythonPackageTrainingJob(
        "package", package, "aiplatform_custom_trainer_script.task", TRAINING
    )
    assert job.run(args=["two"]) is None and blob("gs://stage/two").exists()


def tuning_job():
    init()
    code = """
        import argparse, os, hypertune
        parser = argparse.ArgumentParser()
        for name, kind in (("x", float), ("size", int), ("depth", int), ("kind", str)):
            parser.add_argument("--" + name, type=kind)
        given = parser.parse_args()
        open(os.environ["AIP_MODEL_DIR"].replace("gs://", "/gcs/") + "x", "w").write(str(given.x))
        hypertune.HyperTune().report_hyperparameter_tuning_metric("loss", given.x + given.size, global_step=1)
    """
    space = {
        "x": tuning.DoubleParameterSpec(0, 1, "linear"),
        "size": tuning.DiscreteParameterSpec([16, 32], "log"),
        "depth": tuning.IntegerParameterSpec(1, 4, "linear"),
        "kind": tuning.CategoricalParameterSpec(["a", "b"]),
    }
    trial = aiplatform.CustomJob("trial", [pool(code, "n1-standard-1")], "gs://out/t")
    job = aiplatform.HyperparameterTuningJob("search", trial, {"loss": "minimize"}, space, 4, 2)
    job.run()
    assert [one.state.name for one in job.trials] == ["SUCCEEDED"] * 4
    for one in job.trials:
        values = {parameter.parameter_id: parameter.value for parameter in one.parameters}
        assert abs(one.final_measurement.metrics[0].value - values["x"] - values["size"]) < 1e-6
        assert float(blob(f"gs://out/t/{one.id}/model/x").download_as_text()) == values["x"]


def experiments():
    init(experiment="rates")
    for name, rate in (("slow", 0.1), ("fast", 1)):
        with aiplatform.start_run(name):
            aiplatform.log_params({"rate": 5, "optimiser": "adam"})
            aiplatform.log_params({"rate": rate})
            aiplatform.log_metrics({"accuracy": rate / 2})
            for step in range(3):
                aiplatform.log_time_series_metrics({"loss": 3 - step}, step)
    with raises("resume=True"):
        aiplatform.start_run("slow")
    code = "from google.cloud import aiplatform; aiplatform.log_metrics({'accuracy': 0.75})"
    aiplatform.CustomJob("logs", [pool(code)]).run(experiment="rates")

    rows = aiplatform.get_experiment_df().set_index("run_name")
    assert rows.loc[
        "slow", ["state", "param.rate", "metric.accuracy", "time_series_metric.loss"]
    ].tolist() == ["COMPLETE", 0.1, 0.05, 1]
    assert sorted(rows["metric.accuracy"]) == [0.05, 0.5, 0.75]
    (fast,) = [run for run in trainyard("runs", "list") if run["name"] == "fast"]
    fast = trainyard("runs", "show", fast["id"])
    assert (fast["pipeline"], fast["state"]) == ("rates", "succeeded")
    assert fast["steps"]["script"]["metrics"] == {"accuracy": 0.5, "loss": 1}
    assert '"rate": "1"' in json.dumps(fast), fast


def unsupported():
    from google.auth.transport.requests import Request
    from google.cloud import bigquery, resourcemanager

    init()
    assert "GOOGLE_APPLICATION_CREDENTIALS" not in os.environ
    began = time.monotonic()
    for call, words in (
        (lambda: aiplatform.TabularDataset.create("d", "gs://b/d.csv"), ("TabularDataset.create", "bucket")),
        (lambda: aiplatform.Tensorboard.create("t"), ("Tensorboard.create", "AIP_TENSORBOARD_LOG_DIR")),
        (lambda: bigquery.Client().query("SELECT 1"), ("Client.query", "buckets cp")),
        (lambda: resourcemanager.ProjectsClient(), ("not supported",)),
        (lambda: Request()("http://127.0.0.1:1/token"), ("not supported",)),
        (lambda: aiplatform.PipelineJob("p", "https://us-kfp.pkg.dev/a/b/c/v1"), ("template_path",)),
        (lambda: aiplatform.CustomJob("t", [pool("", "cloud-tpu")]).run(), ("CustomJob.run", "TPU")),
        (lambda: blob("gs://b/o").bucket.get_iam_policy(), ("get_iam_policy", "roles")),
    ):
        with raises(*words):
            call()
    assert time.monotonic() - began < 30

    # Credentials and an address of the script's own lead to the engine too, and are not used.
    from google.oauth2.credentials import Credentials

    client = aiplatform.gapic.JobServiceClient(
        credentials=Credentials(None, "the-users-refresh-token"),
        client_options={"api_endpoint": "us-central1-aiplatform.googleapis.com"},
    )
    assert list(client.list_custom_jobs(parent="projects/a/locations/us-central1")) == []


def containers():
    """The image is BusyBox, with the host's Python mounted in it."""
    init()
    image = "localhost/shell:1"
    aiplatform.CustomContainerTrainingJob("entry point", image).run(args=["to the", "entry point"])
    task = script("""
        import os
        from google.cloud import storage
        folder = os.environ["AIP_MODEL_DIR"]
        open(folder.replace("gs://", "/gcs/") + "version", "w").write(open("/version").read())
        storage.Blob.from_uri(folder + "path", storage.Client()).upload_from_string(os.environ["PYTHONPATH"])
    """)
    aiplatform.CustomTrainingJob("package", task, image).run(base_output_dir="gs://out")
    assert blob("gs://out/model/version").download_as_text() == "one"
    assert blob("gs://out/model/path").download_as_text().startswith("/trainyard/python:")


def as_a_runner():
    init()
    job = aiplatform.CustomJob("allowed", [pool("pass")])
    job.run()
    with raises("promoter"):
        aiplatform.Endpoint.create("refused")
    with raises("promoter"):
        aiplatform.CustomJob(
            "j", [pool("from google.cloud import aiplatform; aiplatform.Endpoint.create('e')")]
        ).run()
    with raises("admin"):
        job.delete()


def outliving_the_engine():
    init()
    code = """
        import time
        from google.cloud import storage
        while not storage.Client().bucket("stage").blob("go").exists():
            time.sleep(0.1)
    """
    job = aiplatform.CustomJob("waits", [pool(code)])
    job.submit()
    eventually(lambda: job.state.name == "JOB_STATE_RUNNING")
    os.kill(trainyard("engine", "status")["pid"], 9)
    assert job.state.name == "JOB_STATE_RUNNING"
    blob("gs://stage/go").upload_from_string("")
    job.wait_for_completion()


run_named(globals())
