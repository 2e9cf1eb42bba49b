"""Uses the registry through MLflow's own client, and asserts what comes back."""

from pathlib import Path

import mlflow
import pandas as pd
from mlflow.exceptions import MlflowException
from sklearn.linear_model import LinearRegression

NAME = "house prices.eu"
client = mlflow.MlflowClient()
rows = pd.DataFrame({"area": [0.0, 1.0]})


def refusal(call, *arguments):
    try:
        call(*arguments)
    except MlflowException as error:
        return f"{error.error_code} {error.message}"
    return "accepted"


def log(slope, **options):
    model = LinearRegression().fit(rows, [0, slope])
    signature = mlflow.models.infer_signature(rows)
    return mlflow.sklearn.log_model(model, name="model", signature=signature, pip_requirements=[], **options)


def slope_of(uri):
    return round(mlflow.sklearn.load_model(uri).predict(rows)[1])


with mlflow.start_run() as step:
    mlflow.log_metric("r2", 0.75)
    assert str(log(2, registered_model_name=NAME).registered_model_version) == "1"
    Path("own/deep").mkdir(parents=True)
    Path("own/deep/weights.bin").write_text("any framework")
    mlflow.log_artifacts("own", "own")
    assert mlflow.register_model(f"runs:/{step.info.run_id}/own", "own").version == "1"

with mlflow.start_run() as run:
    log(3)
second = mlflow.register_model(f"runs:/{run.info.run_id}/model", NAME, tags={"team": "growth"})
assert (second.version, second.run_id, second.tags) == ("2", run.info.run_id, {"team": "growth"})

client.set_registered_model_alias(NAME, "champion", "1")
client.set_registered_model_alias(NAME, "champion", 2)
client.set_registered_model_alias(NAME, "Old_1", "1")
assert client.get_model_version_by_alias(NAME, "champion").version == "2"
assert client.get_registered_model(NAME).aliases == {"champion": "2", "default": "1", "Old_1": "1"}
uris = [
    f"models:/{NAME}@champion",
    f"models:/{NAME}/1",
    f"models:/{NAME}/latest",
    f"runs:/{run.info.run_id}/model",
]
assert [slope_of(uri) for uri in uris] == [3, 2, 3, 3]
assert (
    Path(mlflow.artifacts.download_artifacts("models:/own/1"), "deep/weights.bin").read_text()
    == "any framework"
)

client.update_model_version(NAME, "2", "Steeper")
client.set_model_version_tag(NAME, "2", "checked", "yes")
client.delete_model_version_tag(NAME, "2", "team")
client.set_registered_model_tag(NAME, "region", "eu")
client.update_registered_model(NAME, "Prices")
assert [version.version for version in client.search_model_versions(f"name='{NAME}'")] == ["2", "1"]
assert len(client.search_model_versions(f"run_id = '{run.info.run_id}'")) == 1
assert [model.name for model in mlflow.search_registered_models()] == [NAME, "own"]
assert client.copy_model_version(f"models:/{NAME}@champion", "copy").version == "1"

assert "role promoter" in refusal(client.delete_model_version, NAME, "1")
assert "RESOURCE_DOES_NOT_EXIST" in refusal(client.get_model_version_by_alias, NAME, "nobody")
assert len(client.search_model_versions("name LIKE 'h%'")) == 2
assert "Log the folder first" in refusal(mlflow.register_model, str(Path("own").resolve()), NAME)
client.delete_registered_model_alias(NAME, "Old_1")
client.copy_model_version("models:/own/1", NAME)
