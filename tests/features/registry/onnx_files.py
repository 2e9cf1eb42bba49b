"""Makes data for the tests of ONNX export, and runs the exported files away from Trainyard.

onnx_files.py make                    writes train.csv, new.csv, IDX files and foreign models
onnx_files.py compare FILE ROWS CSV   prints how the file's predictions for ROWS differ from those in CSV
"""

import csv
import json
import struct
import sys
from datetime import date, datetime, timedelta
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

IMAGE = (13, 10, 3)
COLOURS = ["red", "Dark Green", "blue", "Blue", "Zürich", ""]


def table_row(random):
    """A row in which every column tells something about the targets."""
    x = random.normal()
    colour, shop, code = random.integers(6), random.integers(120), random.integers(3)
    serial, day, hour = random.integers(8), random.integers(10), random.integers(24)
    member, lost = random.random(2) < (0.5, 0.1)
    score = (
        (2 if lost else x)
        + colour % 3
        + 3 * (shop % 7 == 0)
        - code
        + serial % 2
        + day / 4
        + hour / 9
        + member
    )
    return {
        "x": "-999" if lost else x * (40 if random.random() < 0.02 else 1),
        "colour": COLOURS[colour],
        "shop": "" if shop == 7 else f"s{shop}",
        "code": 10 + code,
        "serial": 20240110 + serial,
        "day": date(2024, 1, 1) + timedelta(int(day)),
        "time": datetime(2024, 3, 1, hour, 30),
        "member": "true" if member else "false",
        "amount": 1e6 + 100 * score + random.normal(0, 30),
        "pair": "yes" if score + random.normal() > 4.5 else "no",
        "level": ["low", "middle", "high"][np.digitize(score + random.normal(), [3, 5])],
    }


def write_table(name, rows):
    with open(name, "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def write_idx(name, array):
    Path(name).write_bytes(
        struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape) + array.tobytes()
    )


def write_foreign_models():
    model = onnx.parser.parse_model(
        '<ir_version: 8, opset_import: ["" : 17]> g (float[N, 4] x) => (float[N, 4] y) { y = Mul(x, w) }'
    )
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.ones(4, np.float32), "w"))
    for name in "whole", "split":
        Path(name).mkdir()
        onnx.save(model, f"{name}/model.onnx", save_as_external_data=name == "split", size_threshold=0)


def make():
    random = np.random.default_rng(0)
    write_table("train.csv", [table_row(random) for _ in range(1500)])
    odd = {
        "x": ["", "1e9", "-1e300"],
        "colour": ["  red ", "RED", "dark green", "BLUE", " Blue", "zürich", "N/A", "  ", "purple"],
        "shop": ["S14", "s500", "null"],
        "code": ["11.0", "99", ""],
        "serial": ["20240112.5", "0", ""],
        "day": ["2024-01-05 18:00:00", "1969-12-31", ""],
        "member": [""],
    }
    changes = [{column: cell} for column, cells in odd.items() for cell in cells] * 4 + [{}] * 100
    write_table("new.csv", [table_row(random) | change for change in changes])
    labels = random.integers(3, size=90, dtype=np.uint8)
    images = random.integers(150, size=(90, *IMAGE), dtype=np.uint8)
    images[np.arange(90), ..., labels] += 100
    write_idx("images.idx", images)
    write_idx("labels.idx", labels)
    write_foreign_models()


def read_table(name):
    with open(name, newline="") as file:
        return list(csv.DictReader(file))


def number_in(cell, kind):
    if cell and kind in ("date", "timestamp"):
        return (datetime.fromisoformat(cell) - datetime(1970, 1, 1)) / timedelta(1)
    return float({"": "nan", "true": 1, "false": 0}.get(cell, cell))


def values_of(column, rows_file):
    if column["type"] == "image":
        return np.fromfile(rows_file, np.uint8, offset=20).reshape(-1, *IMAGE)
    cells = [row[column["name"]] for row in read_table(rows_file)]
    if "categories" in column:
        return np.array(cells, object)[:, None]
    return np.array([number_in(cell, column["type"]) for cell in cells])[:, None]


def compare(file, rows_file, predictions_file):
    onnx.checker.check_model(file, full_check=True)
    session = onnxruntime.InferenceSession(file)
    signature = json.loads(session.get_modelmeta().custom_metadata_map["trainyard.signature"])
    inputs = {column["name"]: values_of(column, rows_file) for column in signature["inputs"]}
    outputs = session.run(None, inputs)
    stated = read_table(predictions_file)
    classes = signature["target"]["classes"]
    columns = [f"probability_{name}" for name in classes] or ["prediction"]
    expected = np.array([[float(row[name]) for name in columns] for row in stated])
    alone = [
        session.run(None, {name: values[row : row + 1] for name, values in inputs.items()})[-1]
        for row in range(len(stated))
    ]
    errors = np.abs([outputs[-1] - expected, np.concatenate(alone) - expected])
    return {
        "signature": signature,
        "values": {
            value.name: [value.type, value.shape] for value in session.get_inputs() + session.get_outputs()
        },
        "error": errors.max() / expected.std(axis=0).max(),
        "same_classes": not classes or list(outputs[0]) == [row["prediction"] for row in stated],
    }


if __name__ == "__main__":
    onnxruntime.disable_telemetry_events()
    print(json.dumps({"make": make, "compare": compare}[sys.argv[1]](*sys.argv[2:])))
