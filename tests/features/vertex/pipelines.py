import datetime
import json
import re

import kfp
from common import SERVING, aiplatform, blob, eventually, init, raises, run_named, store_iris_model, trainyard
from kfp import compiler, dsl


@dsl.component
def count(uri: str, copy: dsl.Output[dsl.Dataset], metrics: dsl.Output[dsl.Metrics]) -> int:
    with open("/gc" + "s/" + uri[5:]) as source, open(copy.path, "w") as target:
        length = target.write(source.read())
    metrics.log_metric("length", length)
    return length


@dsl.component
def say(text: str) -> str:
    import time

    time.sleep(600 if text == "wait" else 0)
    assert text != "fail"
    return text


@dsl.component
def report(status: dsl.PipelineTaskFinalStatus) -> str:
    return f"{status.state} {status.pipeline_job_resource_name}"


@dsl.pipeline(name="counting")
def counting(uri: str, least: int = 3):
    counted = count(uri=uri)
    with dsl.If(counted.outputs["Output"] >= least):
        say(text="enough")


@dsl.pipeline(name="facts")
def facts(text: str = "fine"):
    names = (
        dsl.PIPELINE_JOB_NAME_PLACEHOLDER,
        dsl.PIPELINE_JOB_RESOURCE_NAME_PLACEHOLDER,
        dsl.PIPELINE_JOB_ID_PLACEHOLDER,
        dsl.PIPELINE_TASK_ID_PLACEHOLDER,
        dsl.PIPELINE_ROOT_PLACEHOLDER,
    )
    with dsl.ExitHandler(report()):
        say(text=text).set_memory_request("4000G")
        say(text="|".join(names))


def compiled(pipeline):
    compiler.Compiler().compile(pipeline, "pipeline.yaml")
    return "pipeline.yaml"


def tasks_of(job):
    return {task.task_name: task for task in job.task_details}


def caching():
    init(experiment="lengths")

    def run(least=3, **more):
        job = aiplatform.PipelineJob(
            "count", compiled(counting), parameter_values={"uri": "gs://data/text", "least": least}, **more
        )
        job.submit(experiment="lengths")
        job.wait()
        return tasks_of(job)

    blob("gs://data/text").upload_from_string("four")
    tasks = run()
    assert (tasks["count"].state.name, tasks["say"].state.name) == ("SUCCEEDED", "SUCCEEDED")
    assert dict(tasks["count"].execution.metadata) == {"input:uri": "gs://data/text", "output:Output": 4}
    assert tasks["count"].outputs["metrics"].artifacts[0].metadata["length"] == 4
    assert blob(tasks["count"].outputs["copy"].artifacts[0].uri).download_as_text() == "four"
    assert tasks["say"].parent_task_id == tasks["condition-1"].task_id

    tasks = run(least=5)
    assert (tasks["count"].state.name, tasks["condition-1"].state.name) == ("SKIPPED", "NOT_TRIGGERED")
    assert run(enable_caching=False)["count"].state.name == "SUCCEEDED"
    # Vertex AI would give the earlier result.
    blob("gs://data/text").upload_from_string("eleven more")
    assert run()["count"].execution.metadata["output:Output"] == 11
    assert sorted(aiplatform.get_experiment_df()["metric.length"]) == [4, 4, 4, 11]
    assert len(aiplatform.PipelineJob.list(filter='pipeline_name="counting"')) == 4
    with raises("'uri' has no value"):
        aiplatform.PipelineJob("count", "pipeline.yaml").run()


def placeholders():
    init()
    job = aiplatform.PipelineJob("f", compiled(facts), "my-job", "gs://stage/root", {"text": "fail"})
    with raises("AssertionError"):
        job.run()
    tasks = tasks_of(job)
    name, resource, uuid, task, root = tasks["say-2"].execution.metadata["output:Output"].split("|")
    assert (name, resource, root) == (
        "my-job",
        "projects/acme/locations/europe-west4/pipelineJobs/my-job",
        "gs://stage/root",
    )
    assert task.isdigit() and uuid.isdigit() and aiplatform.PipelineJob.get(uuid).name == "my-job"
    assert tasks["report"].execution.metadata["output:Output"] == f"FAILED {resource}"
    with raises("exists already"):
        aiplatform.PipelineJob("f", "pipeline.yaml", "my-job").run()
    with raises("PipelineTaskFinalStatus", "ExitHandler"):
        aiplatform.PipelineJob("lone", compiled(report)).run()


def schedules():
    init()
    job = aiplatform.PipelineJob("facts", compiled(facts))
    schedule = job.create_schedule("TZ=Asia/Tokyo 0 6 1 * *", "Each month", max_run_count=2)
    trigger = trainyard("triggers", "show", "each-month")
    assert [one["text"][8:] for one in trigger["next"]] == ["01T06:00:00+09:00"] * 2
    schedule.pause()
    assert schedule.state.name == "PAUSED" and trainyard("triggers", "show", "each-month")["paused"]
    schedule.resume()
    schedule.update(cron="0 7 1 * *")
    assert schedule.state.name == "ACTIVE" and schedule.gca_resource.next_run_time.hour == 7
    trainyard("triggers", "fire", "each-month")
    eventually(schedule.list_jobs)
    (started,) = schedule.list_jobs()
    started.wait()
    assert (
        tasks_of(started)["report"].execution.metadata["output:Output"]
        == f"SUCCEEDED {started.resource_name}"
    )
    aiplatform.PipelineJobSchedule.list()[0].delete()
    assert trainyard("triggers", "list") == [] and len(aiplatform.PipelineJob.list()) == 1


def kubeflow():
    client = kfp.Client(host="https://kubeflow.example.org/pipeline", existing_token="the-users-own")
    result = client.create_run_from_pipeline_func(facts, {"text": "hello"}, "My run", "trials")
    assert result.wait_for_run_completion(120).state == "SUCCEEDED"
    steps = trainyard("runs", "show", result.run_id.replace("-", ""))["steps"]
    name, resource, uuid, *_ = steps["exit-handler-1/say-2"]["outputs"]["Output"]["value"].split("|")
    assert (name, uuid) == ("My run", result.run_id) and re.fullmatch("facts-[0-9a-f]+", resource)

    experiment = client.get_experiment(experiment_name="trials").experiment_id
    pipeline = client.upload_pipeline(compiled(counting), "shared")
    version = client.upload_pipeline_version(compiled(facts), "second", pipeline_name="shared")
    assert [
        one.display_name for one in client.list_pipeline_versions(pipeline.pipeline_id).pipeline_versions
    ] == ["shared", "second"]
    stored = {"pipeline_id": pipeline.pipeline_id, "version_id": version.pipeline_version_id}
    run = client.run_pipeline(experiment, "long", params={"text": "wait"}, **stored)
    with raises("timeout"):
        client.wait_for_run_completion(run.run_id, 0.5)
    client.terminate_run(run.run_id)
    assert client.wait_for_run_completion(run.run_id, datetime.timedelta(minutes=1)).state == "CANCELED"
    failed = client.create_run_from_pipeline_package(
        "pipeline.yaml", {"text": "fail"}
    ).wait_for_run_completion(120)
    assert failed.state == "FAILED" and "AssertionError" in failed.error.message
    page = client.list_runs(page_size=1, sort_by="created_at desc", experiment_id=experiment)
    assert (page.total_size, page.runs[0].display_name) == (2, "long")
    wanted = json.dumps({"predicates": [{"key": "name", "operation": "IS_SUBSTRING", "string_value": "My"}]})
    assert [one.run_id for one in client.list_runs(filter=wanted).runs] == [result.run_id]

    recurring = client.create_recurring_run(experiment, "nightly", cron_expression="0 30 2 * * *", **stored)
    assert trainyard("triggers", "show", "nightly")["source"]["cron"] == "30 2 * * *"
    client.disable_recurring_run(recurring.recurring_run_id)
    assert client.list_recurring_runs().recurring_runs[0].status == "DISABLED"
    client.delete_recurring_run(recurring.recurring_run_id)
    with raises("interval"):
        client.create_recurring_run(experiment, "odd", interval_second=7, **stored)


def google_components():
    from google_cloud_pipeline_components.types import artifact_types
    from google_cloud_pipeline_components.v1 import batch_predict_job, custom_job, endpoint, model

    init()
    trained, rows = store_iris_model("gs://m/trained")
    blob("gs://m/rows.jsonl").upload_from_string(json.dumps(rows[0]))
    copy = ["sh", "-c", 'cp /gcs/m/trained/model.pkl "/gcs/${AIP_MODEL_DIR#gs://}"']
    pools = [
        {
            "machine_spec": {"machine_type": "n1-standard-16"},
            "replica_count": 1,
            "container_spec": {"image_uri": "mine", "command": copy},
        }
    ]

    @dsl.pipeline(name="google")
    def pipeline():
        wrapped = custom_job.create_custom_training_job_from_component(count, machine_type="e2-standard-8")
        counted = wrapped(uri="gs://m/rows.jsonl")
        say(text=f"{counted.outputs['Output']}")
        job = custom_job.CustomTrainingJobOp(
            display_name='say "it"', worker_pool_specs=pools, base_output_directory="gs://m/out"
        )
        files = dsl.importer(
            "gs://m/out/model",
            artifact_types.UnmanagedContainerModel,
            metadata={"containerSpec": {"imageUri": SERVING}},
        ).after(job)
        uploaded = model.ModelUploadOp(display_name="iris", unmanaged_container_model=files.output)
        place = endpoint.EndpointCreateOp(display_name="flowers")
        endpoint.ModelDeployOp(
            model=uploaded.outputs["model"],
            endpoint=place.outputs["endpoint"],
            dedicated_resources_machine_type="n1-standard-2",
            dedicated_resources_min_replica_count=1,
        )
        found = model.ModelGetOp(model_name="iris").after(uploaded)
        batch_predict_job.ModelBatchPredictOp(
            job_display_name="b",
            model=found.outputs["model"],
            gcs_source_uris=["gs://m/rows.jsonl"],
            gcs_destination_output_uri_prefix="gs://m/scored",
        )

    job = aiplatform.PipelineJob("google", compiled(pipeline))
    job.run()
    assert tasks_of(job)["say"].execution.metadata["output:Output"] == str(len(json.dumps(rows[0])))
    assert aiplatform.Endpoint("flowers").predict(rows).predictions == trained.predict(rows).tolist()
    assert sorted(one.display_name for one in aiplatform.CustomJob.list()) == ["count", 'say "it"']
    assert aiplatform.BatchPredictionJob.list()[0].completion_stats.successful_count == 1
    assert trainyard("models", "show", "iris")["run"] == trainyard("runs", "list")[-1]["id"]


def more_jobs_than_cpus():
    """Each task holds a CPU while it waits for its job, and the last task waits for a CPU."""
    from google_cloud_pipeline_components.v1 import custom_job

    init()
    pools = [{"replica_count": 1, "container_spec": {"image_uri": "mine", "command": ["true"]}}]

    @dsl.pipeline(name="crowded")
    def pipeline():
        for name in "abc":
            custom_job.CustomTrainingJobOp(display_name=name, worker_pool_specs=pools)

    aiplatform.PipelineJob("crowded", compiled(pipeline)).run()
    assert [one.state.name for one in aiplatform.CustomJob.list()] == ["JOB_STATE_SUCCEEDED"] * 3


if __name__ == "__main__":
    run_named(globals())
