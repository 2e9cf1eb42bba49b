"""Gives a model its inputs in the types that it was trained with."""

from dataclasses import dataclass, field
from typing import Any

import numpy


def text_of(value: Any) -> str:
    """A class or a category as Trainyard writes it."""
    if isinstance(value, bool | numpy.bool_):
        return str(value).lower()
    if isinstance(value, float | numpy.floating) and float(value).is_integer():
        return str(int(value))
    return value.decode() if isinstance(value, bytes) else str(value)


def is_missing(value: Any) -> bool:
    # NaN differs from itself, and pandas' NA cannot say.
    return value is None or type(value).__name__ == "NAType" or value != value


@dataclass
class Column:
    name: str
    dtype: str = "float64"  # NumPy's name for it, or "text"
    categories: list[Any] = field(default_factory=list)
    missing: Any = numpy.nan  # stands for a missing text

    def __post_init__(self) -> None:
        self.by_text = {text_of(value): value for value in self.categories if not is_missing(value)}
        self.is_numeric = bool(self.by_text) and not any(isinstance(v, str) for v in self.by_text.values())
        if any(value is None for value in self.categories):
            self.missing = None

    def describe(self) -> dict[str, Any]:
        if self.by_text:
            return {"name": self.name, "type": "text", "categories": list(self.by_text)}
        kinds = {"text": "text", "bool": "boolean", "datetime64[ns]": "timestamp"}
        return {"name": self.name, "type": kinds.get(self.dtype, "number")}

    def convert(self, values: Any) -> Any:
        if self.is_numeric:
            known = [self.missing if text is None else self.by_text.get(text, text) for text in values]
            return numpy.array([float(value) if isinstance(value, str) else value for value in known])
        if self.by_text or self.dtype == "text":
            return numpy.array([self.missing if text is None else text for text in values], object)
        if self.dtype.startswith("datetime"):
            return numpy.rint(values * 86_400_000).astype("datetime64[ms]").astype(self.dtype)
        # A cast would turn a missing value or a fraction into some other number.
        is_exact = self.dtype.startswith("float") or bool((values == numpy.rint(values)).all())
        return values.astype(self.dtype if is_exact else "float64")

    def example(self) -> Any:
        if self.by_text or self.dtype == "text":
            return [next(iter(self.by_text), "a")]
        return numpy.ones(1)
