"""Scores an exported version's sample rows from its weights and preprocessing alone, without Trainyard.

Usage: load_export.py FOLDER, where FOLDER is the unpacked archive of a model of tables.
Prints how far its predictions are from those in the archive.
"""

import csv
import json
import sys
from pathlib import Path

import numpy as np
import xgboost
from safetensors.numpy import load_file


def encode(feature, cells, standardised):
    """One input's columns of the matrix."""
    missing = np.array([cell == "" for cell in cells])
    if "categories" in feature:
        columns = [[cell == category for cell in cells] for category in feature["categories"]]
    else:
        values = np.array([float({"": "nan", "true": 1, "false": 0}.get(cell, cell)) for cell in cells])
        if standardised:
            values = (np.where(missing, feature["fill"], values) - feature["mean"]) / feature["scale"]
            excess = np.maximum(np.abs(values) - 3, 0)
            values = np.where(excess > 0, np.copysign(3 + np.log1p(excess), values), values)
        columns = [values]
    return [*columns, missing] if feature["flags_missing"] else columns


def run_network(folder, layers, values):
    weights = load_file(folder / "weights.safetensors")
    values = values.astype(np.float64)
    dense = 0
    for layer in [*layers, "dense"]:
        kind = layer.split()[0]
        if kind == "dense":
            values = values @ weights[f"layers.{dense}.weight"].T + weights[f"layers.{dense}.bias"]
            dense += 1
        elif kind == "relu":
            values = np.maximum(values, 0)
        elif kind != "dropout":
            raise NotImplementedError(layer)
    return values


def predict(folder, rows):
    """The output columns by name."""
    manifest = json.loads((folder / "model.json").read_text())
    is_network = manifest["kind"] == "network"
    columns = []
    for feature in manifest["inputs"]:
        columns += encode(feature, [row[feature["name"]] for row in rows], is_network)
    matrix = np.array(columns, dtype=np.float32).T
    if is_network:
        outputs = run_network(folder, manifest["network"]["layers"], matrix)
    else:
        outputs = xgboost.Booster(model_file=folder / "trees.json").inplace_predict(matrix)
    target = manifest["target"]
    if "classes" not in target:
        return {"prediction": outputs.ravel().astype(np.float64) * target["scale"] + target["mean"]}
    if is_network:
        outputs = np.exp(outputs) / np.exp(outputs).sum(axis=1, keepdims=True)
    elif outputs.ndim == 1:
        outputs = np.stack([1 - outputs, outputs], axis=1)
    return {f"probability_{name}": outputs[:, index] for index, name in enumerate(target["classes"])}


def main():
    folder = Path(sys.argv[1])
    with (folder / "samples/predictions.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    predicted = predict(folder / "model", rows)
    stated = np.array([[float(row[name]) for row in rows] for name in predicted])
    errors = np.abs(np.array(list(predicted.values())) - stated)
    print(json.dumps({"rows": len(rows), "error": errors.max(), "spread": stated[0].std()}))


if __name__ == "__main__":
    main()
