"""Runs the code of a table.python step. Arguments: the code's file, the input, the output, and `params`."""

import json
import os
import sys
import traceback
import types
from pathlib import Path
from typing import Any

import pandas
import pyarrow
from pyarrow import parquet

NOTATIONS = b"trainyard.notations"
DERIVATIONS = b"trainyard.derivations"


def frame_of(table: Any) -> Any:
    frame = table.to_pandas(date_as_object=False, ignore_metadata=True)
    # pandas would turn these into floats, which lose the digits of a long id, or into objects.
    for name, column in zip(table.column_names, table.columns, strict=True):
        if column.null_count and pyarrow.types.is_integer(column.type):
            dtype = str(column.type).replace("uint", "UInt").replace("int", "Int")
        elif column.null_count and pyarrow.types.is_boolean(column.type):
            dtype = "boolean"
        else:
            continue
        frame[name] = pandas.api.types.pandas_dtype(dtype).__from_arrow__(column)
    return frame


def column_of(name: str, values: Any, was_date: bool) -> Any:
    if isinstance(values.dtype, pandas.CategoricalDtype):
        values = values.astype(object)
    if pandas.api.types.infer_dtype(values.dropna()) in ("interval", "period"):
        values = values.astype(object).map(str, na_action="ignore")
    try:
        column = pyarrow.array(values, from_pandas=True)
    except pyarrow.ArrowException as error:
        raise TypeError(f"The column '{name}' cannot be stored: {error}") from error
    if pyarrow.types.is_null(column.type):
        return column.cast(pyarrow.string())
    if was_date and pyarrow.types.is_timestamp(column.type) and values.dt.normalize().equals(values):
        return column.cast(pyarrow.date32())
    return column


def table_of(frame: Any, dates: set[str]) -> Any:
    if isinstance(frame, pandas.Series):
        frame = frame.to_frame()
    if not isinstance(frame, pandas.DataFrame):
        raise TypeError(f"`table` must be a data frame when the code ends, not {type(frame).__name__}.")
    # A named index, such as groupby makes, is data.
    levels = [level for level in frame.index.names if level is not None and level not in frame.columns]
    frame = frame.reset_index(levels) if levels else frame
    names = ["_".join(filter(None, map(str, c))) if isinstance(c, tuple) else str(c) for c in frame.columns]
    lowered = [name.lower() for name in names]
    if not names:
        raise ValueError("`table` has no columns.")
    for name in names:
        if lowered.count(name.lower()) > 1:
            raise ValueError(f"`table` has several columns named '{name}', apart from case.")
    return pyarrow.table(
        {name: column_of(name, frame.iloc[:, i], name in dates) for i, name in enumerate(names)}
    )


def passed_on(metadata: dict[bytes, bytes], names: list[str]) -> dict[bytes, str]:
    """What the input says of the columns that remain. The code may change any, so none stays derived."""
    kept = {}
    if NOTATIONS in metadata:
        notations = json.loads(metadata[NOTATIONS])
        columns = {name: notation for name, notation in notations["columns"].items() if name in names}
        kept[NOTATIONS] = json.dumps({**notations, "columns": columns})
    if DERIVATIONS in metadata:
        derivations = json.loads(metadata[DERIVATIONS])
        supplied = dict(derivations.get("supplied", {}))
        for name, column in derivations.get("derived", {}).items():
            supplied[name] = {"step": "table.python", "formerSql": column["sql"]}
        remaining = {name.lower() for name in names}
        supplied = {name: origin for name, origin in supplied.items() if name.lower() in remaining}
        kept[DERIVATIONS] = json.dumps({**derivations, "derived": {}, "supplied": supplied})
    return kept


def run(script: str, **given: Any) -> Any:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update(given, __file__=script)
    sys.path.insert(0, str(Path(script).parent.resolve()))
    sys.argv = [script]
    try:
        exec(compile(Path(script).read_bytes(), script, "exec"), vars(module))
    except SystemExit as stop:
        if stop.code:
            raise
    except Exception as error:
        # Without this function's own frame.
        traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
        sys.exit(1)
    return vars(module).get("table")


def main(script: str, source: str, destination: str, params: str) -> None:
    with parquet.ParquetFile(source) as file:
        metadata = file.metadata.metadata or {}
        dates = {field.name for field in file.schema_arrow if pyarrow.types.is_date(field.type)}
        frame = frame_of(file.read())
    table = table_of(run(script, table=frame, params=json.loads(params)), dates)
    with parquet.ParquetWriter(
        destination, table.schema, store_schema=False, coerce_timestamps="us", allow_truncated_timestamps=True
    ) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata(passed_on(metadata, table.column_names))
    with open(os.environ["TRAINYARD_METRICS"], "a") as metrics:
        print(json.dumps({"rows": table.num_rows}), file=metrics)


if __name__ == "__main__":
    main(*sys.argv[1:])
