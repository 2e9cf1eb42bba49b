"""An ONNX model behind FastAPI, as lean as it is usually written."""

import numpy as np
import onnxruntime
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession("onnx/model.onnx", options)
app = FastAPI()


@app.post("/predict")
async def predict(request: Request):
    rows = np.array((await request.json())["instances"], np.float32)
    return JSONResponse({"predictions": session.run(["probabilities"], {"X": rows})[0].tolist()})
