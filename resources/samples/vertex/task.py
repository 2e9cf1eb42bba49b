"""The training script. Each replica grows part of a forest, and the chief joins the parts."""

import argparse
import json
import os
import pickle
import time

import pandas as pd
from google.cloud import storage
from sklearn.ensemble import RandomForestClassifier

parser = argparse.ArgumentParser()
parser.add_argument("--data", required=True)
parser.add_argument("--trees", type=int, default=100)
arguments = parser.parse_args()

client = storage.Client()
cluster = json.loads(os.environ["CLUSTER_SPEC"])
replicas = sum(len(pool) for pool in cluster["cluster"].values())
rank = 0 if cluster["task"]["type"] == "workerpool0" else 1 + cluster["task"]["index"]


def blob(uri: str) -> storage.Blob:
    return storage.Blob.from_uri(uri, client=client)


def part(number: int) -> storage.Blob:
    return blob(f"{os.environ['AIP_CHECKPOINT_DIR']}part-{number}.pkl")


with blob(arguments.data).open() as file:
    rows = pd.read_csv(file)
forest = RandomForestClassifier(arguments.trees // replicas, random_state=rank)
forest.fit(rows.drop(columns="target").to_numpy(), rows["target"])
print(f"Replica {rank} of {replicas} has grown {forest.n_estimators} trees.")

if rank > 0:
    part(rank).upload_from_string(pickle.dumps(forest))
else:
    for other in range(1, replicas):
        while not part(other).exists():
            time.sleep(1)
        forest.estimators_ += pickle.loads(part(other).download_as_bytes()).estimators_
    forest.n_estimators = len(forest.estimators_)
    blob(f"{os.environ['AIP_MODEL_DIR']}model.pkl").upload_from_string(pickle.dumps(forest))
