"""Scores a model that MLflow's client saved, of any flavour that has a Python function."""

import contextlib
import math
import os
from pathlib import Path
from typing import Any

import numpy

from trainyard.runtimes import Rows, Runtime
from trainyard.runtimes.columns import Column
from trainyard.runtimes.estimators import Estimator

WIDEST_TENSOR = 20_000


def columns_in(schema: Any) -> list[Column]:
    if schema is None or schema.is_tensor_spec():
        return []
    columns = []
    for place, spec in enumerate(schema.inputs):
        if not hasattr(spec.type, "to_numpy"):
            raise ValueError(f"Its input '{spec.name}' is a list or an object, and not a table's column.")
        dtype = numpy.dtype(spec.type.to_numpy())
        columns.append(Column(spec.name or f"f{place}", "text" if dtype.kind in "OSU" else str(dtype)))
    return columns


def answers_in(result: Any) -> list[Any]:
    if hasattr(result, "columns"):
        return list(result.iloc[:, 0].tolist() if result.shape[1] == 1 else result.to_dict("records"))
    if isinstance(result, dict):
        return [
            dict(zip(result, row, strict=True)) for row in zip(*map(answers_in, result.values()), strict=True)
        ]
    rows = result.tolist() if hasattr(result, "tolist") else list(result)
    return [row[0] if isinstance(row, list) and len(row) == 1 else row for row in rows]


class Function:
    """A model of which only predict() is known."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self.schema = model.metadata.get_input_schema()
        if self.schema is None:
            raise ValueError("It does not say what it takes. Log it with a signature or an input_example.")
        self.columns = columns_in(self.schema) or self.tensor_columns()
        self.gives_numbers = self.declares_one_float()
        self.signature = {
            "task": "" if self.gives_numbers else "other",
            "target": {"name": ""},
            "inputs": [column.describe() for column in self.columns],
            "unnamed_inputs": self.schema.is_tensor_spec() or not self.schema.has_input_names(),
        }

    def tensor_columns(self) -> list[Column]:
        spec, *others = self.schema.inputs
        if others or min(spec.shape[1:], default=1) < 1 or math.prod(spec.shape[1:]) > WIDEST_TENSOR:
            raise ValueError(f"It takes tensors that are not one row of up to {WIDEST_TENSOR} values.")
        dtype = "text" if spec.type.kind in "OSU" else str(spec.type)
        return [Column(f"f{place}", dtype) for place in range(math.prod(spec.shape[1:]))]

    def declares_one_float(self) -> bool:
        outputs = self.model.metadata.get_output_schema()
        if outputs is None:
            with contextlib.suppress(Exception):
                return isinstance(self.answers({c.name: c.example() for c in self.columns})[0], float)
            return False
        spec, *others = outputs.inputs
        if outputs.is_tensor_spec():
            return bool(not others and spec.type.kind == "f" and math.prod(spec.shape[1:]) == 1)
        return not others and getattr(spec.type, "name", "") in ("float", "double")

    def answers(self, rows: Rows) -> list[Any]:
        import pandas
        from mlflow.exceptions import MlflowException

        values = {column.name: column.convert(rows[column.name]) for column in self.columns}
        if self.schema.is_tensor_spec():
            data = numpy.column_stack(list(values.values())).reshape(-1, *self.schema.inputs[0].shape[1:])
        else:
            data = pandas.DataFrame(
                values if self.schema.has_input_names() else dict(enumerate(values.values()))
            )
        try:
            return answers_in(self.model.predict(data))
        except MlflowException as error:
            if error.error_code != "INVALID_PARAMETER_VALUE" and "enforce schema" not in str(error):
                raise
            raise ValueError(str(error).rpartition("Error: ")[2]) from error

    def predict(self, rows: Rows) -> Any:
        answers = self.answers(rows)
        return numpy.array(answers, float) if self.gives_numbers else answers


def load(folder: Path) -> Runtime:
    os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
    import mlflow.pyfunc

    # MLflow reads a path as an address, in which some characters mean more.
    os.chdir(folder)
    model = mlflow.pyfunc.load_model(".", suppress_warnings=True)
    with contextlib.suppress(NotImplementedError):
        # Its Python function would give only the classes, without their probabilities.
        if hasattr(estimator := model.get_raw_model(), "get_params"):
            return Estimator(estimator, columns_in(model.metadata.get_input_schema()))
    return Function(model)
