"""Trains a model with each framework as its tutorial would, and notes what the framework itself predicts."""

import json
import pickle
import sys
from pathlib import Path

import joblib
import lightgbm
import mlflow
import numpy as np
import onnx
import pandas as pd
import xgboost
from skl2onnx import to_onnx
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

out = Path(sys.argv[1])
rows = pd.read_csv("customers.csv").rename(columns={"calls": "service calls"})
rows["note"] = rows.region + " " + np.where(rows.usage > 0, "heavy user", "light user")
train, test = rows[:400], rows[400:]
test.to_csv(out / "test.csv", index=False)
numbers = ["usage", "service calls", "tenure"]
mixed = [*numbers, "region"]
test[numbers].to_csv(out / "numbers.csv", index=False)
expected = {}


def folder(name):
    (out / name).mkdir()
    return out / name


def expect(name, column, values, file="test.csv"):
    expected[name] = {"file": file, "column": column, "values": np.asarray(values).tolist()}


def pipeline(unknown="ignore"):
    scaled = make_pipeline(SimpleImputer(), StandardScaler())
    columns = [("n", scaled, numbers), ("c", OneHotEncoder(handle_unknown=unknown), ["region"])]
    return make_pipeline(ColumnTransformer(columns), LogisticRegression())


def categories(table):
    return table[mixed].astype({"region": pd.CategoricalDtype(["west", "north", "south", "east"])})


strict = pipeline("error").fit(train.drop(columns="churn"), train.churn)
joblib.dump(strict, folder("pipeline") / "model.joblib", compress=3)
expect("pipeline", "probability_yes", strict.predict_proba(test)[:, 1])

forest = RandomForestRegressor(10, random_state=0).fit(train[numbers].to_numpy(), train.spend)
(folder("unnamed") / "forest.pkl").write_bytes(pickle.dumps(forest))
expect("unnamed", "prediction", forest.predict(test[numbers].to_numpy()), "numbers.csv")

svc = SVC().fit(train[numbers], train.churn)
joblib.dump(svc, folder("classes") / "model.pkl")
expect("classes", "prediction", svc.predict(test[numbers]))

test[["note"]].to_csv(out / "notes.csv", index=False)
words = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(train.note, train.churn)
joblib.dump(words, folder("words") / "model.pkl")
expect("words", "probability_yes", words.predict_proba(test.note)[:, 1], "notes.csv")

histograms = HistGradientBoostingClassifier(max_iter=10).fit(categories(train), train.churn)
joblib.dump(histograms, folder("histograms") / "model.pkl")
expect("histograms", "probability_yes", histograms.predict_proba(categories(test))[:, 1])

boosted = xgboost.XGBClassifier(n_estimators=200, enable_categorical=True, early_stopping_rounds=2)
boosted.fit(
    categories(train), train.churn == "yes", eval_set=[(categories(test), test.churn == "yes")], verbose=0
)
boosted.save_model(folder("xgboost") / "model.json")
expect("xgboost", "probability_1", boosted.predict_proba(categories(test))[:, 1])

thirds = xgboost.DMatrix(train[numbers], pd.qcut(train.spend, 3, labels=False))
softmax = xgboost.train({"objective": "multi:softmax", "num_class": 3}, thirds, 5)
softmax.save_model(folder("softmax") / "model.ubj")
expect("softmax", "prediction", softmax.predict(xgboost.DMatrix(test[numbers])).astype(int).astype(str))

data = lightgbm.Dataset(categories(train), train.churn == "yes")
light = lightgbm.train({"objective": "binary", "verbose": -1, "min_data_per_group": 5}, data, 20)
light.save_model(folder("lightgbm") / "model.txt")
expect("lightgbm", "probability_1", light.predict(categories(test)))

lenient = pipeline().fit(train[mixed], train.churn)
onnx.save(
    to_onnx(lenient, train[mixed].astype(dict.fromkeys(numbers, "float32")), target_opset=17),
    folder("onnx") / "model.onnx",
)
expect("onnx", "probability_yes", lenient.predict_proba(test[mixed])[:, 1])

# As PyTorch exports by default: one row at a time, and logits.
weights = np.array([[0, 2], [0, 1.5], [0, 0.5]], np.float32)
graph = onnx.helper.make_graph(
    [onnx.helper.make_node("MatMul", ["x", "w"], ["logits"])],
    "linear",
    [onnx.helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, [1, 3])],
    [onnx.helper.make_tensor_value_info("logits", onnx.TensorProto.FLOAT, [1, 2])],
    [onnx.numpy_helper.from_array(weights, "w")],
)
opsets = [onnx.helper.make_opsetid("", 17)]
onnx.save(onnx.helper.make_model(graph, opset_imports=opsets, ir_version=9), folder("logits") / "net.onnx")
expect("logits", "probability_1", 1 / (1 + np.exp(-test[numbers].to_numpy() @ weights[:, 1])), "numbers.csv")

# Naming them saves the quarter of a minute in which MLflow finds them out.
packages = [
    f"{name}=={sys.modules[module].__version__}"
    for name, module in [("scikit-learn", "sklearn"), ("pandas", "pandas")]
]
mlflow.sklearn.log_model(
    lenient,
    name="logged",
    registered_model_name="logged",
    input_example=train[mixed][:2],
    pip_requirements=packages,
    serialization_format="cloudpickle",
)
expect("logged", "probability_yes", lenient.predict_proba(test[mixed])[:, 1])


class Rule(mlflow.pyfunc.PythonModel):
    def predict(self, context, model_input):
        return np.where(model_input.usage > 0, "yes", "no")


mlflow.pyfunc.log_model(
    name="rule",
    python_model=Rule(),
    registered_model_name="rule",
    input_example=train[["usage", "region"]][:2],
    pip_requirements=packages,
)
expect("rule", "prediction", np.where(test.usage > 0, "yes", "no"))

# Its script scales the columns by hand, so the model alone cannot take raw rows.
by_hand = LogisticRegression().fit(train[numbers] * 10 + 3, train.churn)
joblib.dump(by_hand, folder("by_hand") / "model.pkl")
scores = by_hand.predict_proba(test[numbers] * 10 + 3)[:, 1]
pd.DataFrame({"probability": scores}).to_csv(out / "by_hand.csv", index=False)

(out / "expected.json").write_text(json.dumps(expected))
