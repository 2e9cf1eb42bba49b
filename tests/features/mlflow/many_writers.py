"""Sixteen processes log through MLflow's client. Some are killed, and then so is the engine.

Prints, for each run, how many points the client had been told were stored, and whether its writer was killed.
"""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time

import mlflow
from mlflow.entities import Metric

WRITERS = 16
BATCH = 10


def write(number, runs, acknowledged, stop):
    client = mlflow.MlflowClient()
    run = client.create_run("0").info.run_id
    runs.put((number, run))
    while not stop.value:
        first = acknowledged[number]
        client.log_batch(run, [Metric("loss", step, 1, step) for step in range(first, first + BATCH)])
        acknowledged[number] = first + BATCH
    client.set_terminated(run)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def main(trainyard, engine):
    runs = multiprocessing.SimpleQueue()
    acknowledged = multiprocessing.RawArray("q", WRITERS)
    stop = multiprocessing.RawValue("b")
    writers = [
        multiprocessing.Process(target=write, args=(n, runs, acknowledged, stop)) for n in range(WRITERS)
    ]
    for writer in writers:
        writer.start()
    ids = dict(runs.get() for _ in writers)
    wait_for(lambda: min(acknowledged) >= 3 * BATCH)
    for writer in writers[::3]:
        writer.kill()
        writer.join()
    os.kill(int(engine), signal.SIGKILL)
    wait_for(lambda: subprocess.run([trainyard, "engine", "status"], capture_output=True).returncode != 0)
    subprocess.run([trainyard, "engine", "start"], capture_output=True, check=True)
    before = list(acknowledged)
    wait_for(lambda: all(acknowledged[n] > before[n] + BATCH for n in range(WRITERS) if n % 3))
    stop.value = True
    for writer in writers:
        writer.join()
    print(
        json.dumps({ids[n]: {"acknowledged": acknowledged[n], "killed": n % 3 == 0} for n in range(WRITERS)})
    )


main(*sys.argv[1:])
