"""Runs other frameworks' models for Trainyard, in each model's own environment."""

from pathlib import Path
from typing import Any, Protocol

# By input: an array of floats, in which NaN is missing, a list of texts, or an array of images.
Rows = dict[str, Any]
# The `task`, `target` and `inputs` of a model.json.
Signature = dict[str, Any]


class Runtime(Protocol):
    signature: Signature

    def predict(self, rows: Rows) -> Any:
        """Returns an array of probabilities or values or, for the tasks other and language, a list."""


def load(path: Path) -> Runtime:
    """Imports only the kind's own module, since an environment has only that kind's packages."""
    if path.is_file():
        from trainyard.runtimes import estimators

        return estimators.load(path)
    if (path / "MLmodel").exists():
        from trainyard.runtimes import mlflow_models

        return mlflow_models.load(path)
    from trainyard.runtimes import pretrained

    return pretrained.load(path)
