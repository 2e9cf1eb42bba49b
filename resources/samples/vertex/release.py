"""A pipeline that scores a model, and approves it only if it is good enough."""

from kfp import dsl


@dsl.component(base_image="python:3.11", packages_to_install=["pandas", "scikit-learn"])
def evaluate(model_dir: str, test_rows: str, metrics: dsl.Output[dsl.Metrics]) -> float:
    import pickle

    import pandas as pd
    from sklearn.metrics import roc_auc_score

    with open(f"{model_dir}/model.pkl".replace("gs:/", "/gcs"), "rb") as file:
        model = pickle.load(file)
    rows = pd.read_csv(test_rows.replace("gs:/", "/gcs"))
    auc = float(roc_auc_score(rows.pop("target"), model.predict_proba(rows.to_numpy())[:, 1]))
    metrics.log_metric("roc_auc", auc)
    return auc


@dsl.component(base_image="python:3.11")
def approve(auc: float) -> str:
    return f"approved with a ROC AUC of {auc:.3f}"


@dsl.pipeline(name="release")
def release(model_dir: str, test_rows: str, least_auc: float = 0.95) -> None:
    scored = evaluate(model_dir=model_dir, test_rows=test_rows)
    with dsl.If(scored.outputs["Output"] >= least_auc):
        approve(auc=scored.outputs["Output"])
