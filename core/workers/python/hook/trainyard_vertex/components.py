"""Carries out one of Google Cloud's pipeline components: python -m trainyard_vertex.components NAME INPUT"""

from __future__ import annotations

import json
import os
import signal
import sys
import time
from pathlib import Path
from typing import Any

from trainyard_vertex import engine, rest

# The pipeline's translation puts this where a wrapped component takes its executor input.
EXECUTOR_INPUT = "@trainyard-executor-input@"
POLL_SECONDS = 0.2


class Task:
    def __init__(self, text: str) -> None:
        self.text = text
        message = json.loads(text)
        self.values: dict[str, Any] = message["inputs"]["parameterValues"]
        self.artifacts = {
            name: one["artifacts"][0] for name, one in message["inputs"].get("artifacts", {}).items()
        }
        self.outputs = message["outputs"]
        project = self.values.get("project") or engine.PROJECT
        self.parent = (
            f"projects/{project}/locations/{self.values.get('location') or os.environ['CLOUD_ML_REGION']}"
        )

    def given(self, *names: str, prefix: str = "") -> dict[str, Any]:
        return {name: self.values[prefix + name] for name in names if self.values.get(prefix + name)}

    def resource(self, artifact: str) -> str:
        name = self.artifacts.get(artifact, {}).get("metadata", {}).get("resourceName")
        if not name:
            sys.exit(f"The input '{artifact}' needs an artifact with the metadata resourceName.")
        return str(name)

    def report(self, kind: str, name: str, output: str = "", **metadata: Any) -> None:
        uri = f"https://{name.split('/')[3]}-aiplatform.googleapis.com/v1/{name}"
        if resources := self.outputs.get("parameters", {}).get("gcp_resources"):
            listed = {"resources": [{"resourceType": kind, "resourceUri": uri}]}
            Path(resources["outputFile"]).write_text(json.dumps(listed))
        if output:
            artifact = {"uri": uri, "metadata": {"resourceName": name, **metadata}}
            Path(self.outputs["outputFile"]).write_text(
                json.dumps({"artifacts": {output: {"artifacts": [artifact]}}})
            )


def await_job(name: str) -> Any:
    def cancel(*_signal: Any) -> None:
        rest.call(f"{name}:cancel", {})
        sys.exit(128 + signal.SIGTERM)

    signal.signal(signal.SIGTERM, cancel)
    while True:
        try:
            job = rest.call(name)
        except OSError:
            # The job goes on while the engine starts again.
            job = {}
        if "error" in job:
            sys.exit(f"{name}: {job['error']['message']}")
        if job.get("state") == "JOB_STATE_SUCCEEDED":
            return job
        time.sleep(POLL_SECONDS)


def custom_job(task: Task) -> None:
    pools = json.dumps(task.values["worker_pool_specs"]).replace(EXECUTOR_INPUT, json.dumps(task.text)[1:-1])
    spec = {
        "worker_pool_specs": json.loads(pools),
        "scheduling": task.given("timeout", "restart_job_on_worker_restart"),
        "base_output_directory": {"output_uri_prefix": task.values.get("base_output_directory", "")},
    }
    job = rest.call(f"{task.parent}/customJobs", {**task.given("display_name", "labels"), "job_spec": spec})
    task.report("CustomJob", job["name"])
    await_job(job["name"])


def upload_model(task: Task) -> None:
    model = task.given("display_name", "description", "labels", "version_aliases")
    if source := task.artifacts.get("unmanaged_container_model"):
        model.update(artifact_uri=source["uri"], container_spec=source["metadata"].get("containerSpec"))
    parent = task.resource("parent_model") if "parent_model" in task.artifacts else ""
    made = rest.call(f"{task.parent}/models:upload", {"model": model, "parent_model": parent})["response"]
    task.report("Model", f"{made['model']}@{made['modelVersionId']}", "model")


def get_model(task: Task) -> None:
    model = rest.call(f"{task.parent}/models/{task.values['model_name'].rpartition('/')[2]}")
    task.report("Model", f"{model['name'].partition('@')[0]}@{model['versionId']}", "model")


def delete_model(task: Task) -> None:
    rest.call(task.resource("model").partition("@")[0], method="DELETE")
    task.report("Model", task.resource("model"))


def create_endpoint(task: Task) -> None:
    made = rest.call(f"{task.parent}/endpoints", task.given("display_name", "description", "labels"))
    task.report("Endpoint", made["response"]["name"], "endpoint")


def delete_endpoint(task: Task) -> None:
    rest.call(task.resource("endpoint"), method="DELETE")
    task.report("Endpoint", task.resource("endpoint"))


def deploy_model(task: Task) -> None:
    model = task.resource("model")
    if "endpoint" in task.artifacts:
        endpoint = task.resource("endpoint")
    else:
        display_name = model.rpartition("/")[2].partition("@")[0]
        endpoint = rest.call(f"{task.parent}/endpoints", {"display_name": display_name})["response"]["name"]
    counts = ("min_replica_count", "max_replica_count")
    resources = {
        **task.given(*counts, prefix="automatic_resources_"),
        **task.given(*counts, prefix="dedicated_resources_"),
        "machine_spec": task.given(
            "machine_type", "accelerator_type", "accelerator_count", prefix="dedicated_resources_"
        ),
    }
    deployed = {
        "model": model,
        "dedicated_resources": resources,
        **task.given("display_name", prefix="deployed_model_"),
    }
    split = task.values.get("traffic_split") or {"0": 100}
    rest.call(f"{endpoint}:deployModel", {"deployed_model": deployed, "traffic_split": split})
    task.report("DeployModel", endpoint)


def undeploy_model(task: Task) -> None:
    endpoint = task.resource("endpoint")
    name, _, version = task.resource("model").rpartition("/")[2].partition("@")
    for deployed in rest.call(endpoint).get("deployedModels", []):
        if deployed["model"].endswith(f"/{name}") and version in ("", deployed["modelVersionId"]):
            rest.call(
                f"{endpoint}:undeployModel",
                {"deployed_model_id": deployed["id"], **task.given("traffic_split")},
            )
    task.report("UndeployModel", endpoint)


def batch_prediction_job(task: Task) -> None:
    values = task.values
    request = {
        "display_name": values["job_display_name"],
        "model": task.resource("model"),
        "model_parameters": values.get("model_parameters") or None,
        "input_config": {
            **task.given("instances_format"),
            "gcs_source": {"uris": values.get("gcs_source_uris")},
        },
        "output_config": {
            **task.given("predictions_format"),
            "gcs_destination": {"output_uri_prefix": values.get("gcs_destination_output_uri_prefix")},
        },
        "instance_config": task.given("key_field", "included_fields", "excluded_fields"),
        **task.given("labels", "generate_explanation"),
    }
    job = await_job(rest.call(f"{task.parent}/batchPredictionJobs", request)["name"])
    task.report("BatchPredictionJob", job["name"], "batchpredictionjob", **job["outputInfo"])
    if "gcs_output_directory" in task.outputs.get("artifacts", {}):
        file = Path(task.outputs["outputFile"])
        reported = json.loads(file.read_text())
        reported["artifacts"]["gcs_output_directory"] = {
            "artifacts": [{"uri": job["outputInfo"]["gcsOutputDirectory"]}]
        }
        file.write_text(json.dumps(reported))


COMPONENTS = (
    batch_prediction_job,
    create_endpoint,
    custom_job,
    delete_endpoint,
    delete_model,
    deploy_model,
    get_model,
    undeploy_model,
    upload_model,
)

if __name__ == "__main__":
    {one.__name__: one for one in COMPONENTS}[sys.argv[1]](Task(sys.argv[2]))
