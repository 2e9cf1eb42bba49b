"""Trains, checks, serves and schedules a model on Vertex AI. Nothing here knows of Trainyard:

trainyard vertex --no-containers -- python job.py
"""

import sys
import time

from google.cloud import aiplatform, storage
from kfp import compiler
from release import release
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

PROJECT = "my-project"
BUCKET = "my-project-tumours"

aiplatform.init(project=PROJECT, location="europe-west4", staging_bucket=f"gs://{BUCKET}")

train, test = train_test_split(load_breast_cancer(as_frame=True).frame, random_state=0)
bucket = storage.Client(project=PROJECT).bucket(BUCKET)
bucket.blob("data/train.csv").upload_from_string(train.to_csv(index=False), "text/csv")
bucket.blob("data/test.csv").upload_from_string(test.to_csv(index=False), "text/csv")

output = f"gs://{BUCKET}/training/{time.strftime('%Y%m%d-%H%M%S')}"
aiplatform.CustomTrainingJob(
    display_name="grow-forest",
    script_path="task.py",
    container_uri="europe-docker.pkg.dev/vertex-ai/training/sklearn-cpu.1-6:latest",
).run(
    args=["--data", f"gs://{BUCKET}/data/train.csv", "--trees", "200"],
    replica_count=2,
    machine_type="n1-standard-8",
    base_output_dir=output,
)

compiler.Compiler().compile(release, "release.yaml")
check = aiplatform.PipelineJob(
    display_name="release",
    template_path="release.yaml",
    pipeline_root=f"gs://{BUCKET}/pipelines",
    parameter_values={"model_dir": f"{output}/model", "test_rows": f"gs://{BUCKET}/data/test.csv"},
)
check.run()
if not any(task.task_name == "approve" and task.state.name != "NOT_TRIGGERED" for task in check.task_details):
    sys.exit("The model is not good enough.")

model = aiplatform.Model.upload(
    display_name="tumours",
    artifact_uri=f"{output}/model",
    serving_container_image_uri="europe-docker.pkg.dev/vertex-ai/prediction/sklearn-cpu.1-6:latest",
)
endpoint = model.deploy(machine_type="n1-standard-2")
answer = endpoint.predict(instances=test.drop(columns="target").head(5).to_numpy().tolist())
print("Predicted:", answer.predictions, "Actual:", test["target"].head(5).tolist())

check.create_schedule(display_name="monthly-release", cron="TZ=Europe/Amsterdam 0 6 1 * *")
