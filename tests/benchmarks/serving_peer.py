"""The network in $SERVED_MODEL, in PyTorch: as a FastAPI app, or saved to FOLDER as an MLflow model."""

import json
import math
import os
import sys
from pathlib import Path

import torch
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from safetensors.torch import load_file

FOLDER = Path(os.environ["SERVED_MODEL"])
INPUTS = json.loads((FOLDER / "model.json").read_text())["inputs"]
WEIGHTS = load_file(FOLDER / "weights.safetensors")
LAYERS = [
    (WEIGHTS[name], WEIGHTS[name.replace("weight", "bias")]) for name in sorted(WEIGHTS) if "weight" in name
]
torch.set_num_threads(1)
app = FastAPI()


def encode(row):
    cells = []
    for feature in INPUTS:
        value = row[feature["name"]]
        if "categories" in feature:
            cells += [float(value == category) for category in feature["categories"]]
        else:
            z = (value - feature["mean"]) / feature["scale"]
            cells.append(z if abs(z) <= 3 else math.copysign(3 + math.log1p(abs(z) - 3), z))
    return cells


def score(rows):
    with torch.inference_mode():
        values = torch.tensor([encode(row) for row in rows])
        for weight, bias in LAYERS[:-1]:
            values = torch.nn.functional.linear(values, weight, bias).relu()
        return torch.nn.functional.linear(values, *LAYERS[-1]).softmax(1).tolist()


@app.post("/predict")
async def predict(request: Request):
    return JSONResponse({"predictions": score((await request.json())["instances"])})


if __name__ == "__main__":
    import mlflow

    class Model(mlflow.pyfunc.PythonModel):
        def predict(self, context, model_input):
            return score(model_input.to_dict("records"))

    mlflow.pyfunc.save_model(sys.argv[1], python_model=Model(), pip_requirements=[])
