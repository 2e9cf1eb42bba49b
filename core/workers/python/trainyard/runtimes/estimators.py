"""Scores scikit-learn's estimators and pipelines, and others that have their interface."""

import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy

from trainyard.runtimes import Rows
from trainyard.runtimes.columns import Column, text_of


def first_steps(estimator: Any) -> Iterator[Any]:
    """The estimators that get a row's values unchanged, or with only the missing ones filled in."""
    if hasattr(estimator, "steps"):
        for _, step in estimator.steps:
            yield from first_steps(step)
            if step not in (None, "passthrough") and not type(step).__name__.endswith("Imputer"):
                return
        return
    yield estimator
    inner = [getattr(estimator, name, None) for name in ("best_estimator_", "regressor_", "estimator_")]
    # HistGradientBoosting encodes a data frame's categories with this.
    inner.append(getattr(estimator, "_preprocessor", None))
    inner += [pair[1] for pair in getattr(estimator, "transformer_list", [])]
    inner += getattr(estimator, "named_estimators_", {}).values()
    inner += [fitted.estimator for fitted in getattr(estimator, "calibrated_classifiers_", [])]
    for one in inner:
        if one is not None:
            yield from first_steps(one)


def is_vectorizer(estimator: Any) -> bool:
    return hasattr(estimator, "build_analyzer")


def selected(selection: Any, names: list[str]) -> list[str]:
    chosen = numpy.atleast_1d(
        numpy.arange(len(names))[selection] if isinstance(selection, slice) else selection
    )
    if chosen.dtype.kind in "biu":
        return [names[place] for place in numpy.arange(len(names))[chosen]]
    return [str(name) for name in chosen]


def columns_read(estimator: Any, names: list[str]) -> dict[str, Column]:
    """What the encoders at the estimator's start show of its columns. Those that it drops are left out."""
    columns = {name: Column(name) for name in names}
    for step in first_steps(estimator):
        if hasattr(step, "transformers_"):
            columns = {}
            for _, transformer, selection in step.transformers_:
                part = {} if transformer == "drop" else columns_read(transformer, selected(selection, names))
                columns.update({name: c for name, c in part.items() if name not in columns or c.categories})
            return columns
        if is_vectorizer(step):
            return {name: Column(name, "text", missing="") for name in names}
        if len(getattr(step, "categories_", [])) == len(names):
            return {
                n: Column(n, categories=list(known)) for n, known in zip(names, step.categories_, strict=True)
            }
        if getattr(getattr(step, "statistics_", None), "dtype", None) == numpy.dtype(object):
            columns = {name: Column(name, "text") for name in names}
    return columns


class Estimator:
    def __init__(self, estimator: Any, declared: list[Column] | None = None) -> None:
        """`declared` has the columns' types, where a signature gives them."""
        self.estimator = estimator
        self.takes_documents = any(is_vectorizer(step) for step in first_steps(estimator))
        self.is_named = hasattr(estimator, "feature_names_in_") and not self.takes_documents
        self.names = self.input_names(declared or [])
        read = columns_read(estimator, self.names)
        typed = {column.name: column for column in declared or []}
        self.columns = [
            typed.get(name, read[name])
            if not read[name].categories and read[name].dtype != "text"
            else read[name]
            for name in self.names
            if name in read
        ]
        classes = getattr(estimator, "classes_", [])
        if any(numpy.ndim(name) for name in classes):
            raise ValueError("It predicts several targets at once, and Trainyard scores one.")
        self.classes = [text_of(name) for name in classes]
        self.has_probabilities = bool(self.classes) and hasattr(estimator, "predict_proba")
        self.gives_numbers = self.has_probabilities or (not self.classes and self.gives_one_float())
        self.signature = {
            "task": "" if self.gives_numbers else "other",
            "target": {"name": "", "classes": self.classes},
            "inputs": [column.describe() for column in self.columns],
            "unnamed_inputs": not self.is_named and not declared,
        }

    def input_names(self, declared: list[Column]) -> list[str]:
        if self.is_named:
            return [str(name) for name in self.estimator.feature_names_in_]
        if declared:
            return [column.name for column in declared]
        if self.takes_documents:
            return ["text"]
        if not hasattr(self.estimator, "n_features_in_"):
            raise ValueError("It does not say which columns it takes. Log it with MLflow, with a signature.")
        return [f"f{place}" for place in range(self.estimator.n_features_in_)]

    def gives_one_float(self) -> bool:
        from sklearn.base import is_regressor

        try:
            answer = numpy.asarray(
                self.estimator.predict(self.table({c.name: c.example() for c in self.columns}))
            )
        except Exception:
            return bool(is_regressor(self.estimator))
        return bool(answer.size == 1 and answer.dtype.kind == "f")

    def table(self, rows: Rows) -> Any:
        values = {column.name: column.convert(rows[column.name]) for column in self.columns}
        if self.takes_documents:
            return values[self.names[0]]
        dropped = numpy.full(len(next(iter(values.values()))), numpy.nan)
        if not self.is_named:
            return numpy.column_stack([values.get(name, dropped) for name in self.names])
        import pandas

        return pandas.DataFrame({name: values.get(name, dropped) for name in self.names}, copy=False)

    def predict(self, rows: Rows) -> Any:
        if self.has_probabilities:
            return numpy.asarray(self.estimator.predict_proba(self.table(rows)))
        answers = numpy.asarray(self.estimator.predict(self.table(rows)))
        if self.classes:
            return [text_of(answer) for answer in answers.ravel()]
        return answers if self.gives_numbers else answers.tolist()


def load(file: Path) -> Estimator:
    import joblib
    from sklearn.exceptions import InconsistentVersionWarning

    # Another release may read the same fields in another way, and give wrong answers without a sign.
    warnings.simplefilter("error", InconsistentVersionWarning)
    sys.path.append(str(file.parent))
    try:
        estimator = joblib.load(file)
    except (AttributeError, ImportError, InconsistentVersionWarning) as error:
        raise ValueError(
            f"It needs code or packages that its folder does not have: {error}. Put a requirements.txt and "
            "your own modules beside it, or log it with MLflow."
        ) from error
    if not hasattr(estimator, "predict"):
        raise ValueError(f"Its pickle holds a {type(estimator).__name__}, which has no predict().")
    return Estimator(estimator)
