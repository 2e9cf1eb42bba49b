"""A trivial custom job and a large upload through Google's SDK. See docs/benchmarks.md.

Run it through `tests/clusters/with.sh offline`, since the SDK must find nothing but loopback.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from serving_load import TRAINYARD, own_workspace, trainyard

JOB = """
import time
began = time.perf_counter()
from google.cloud import aiplatform
imported = time.perf_counter()
aiplatform.init(project="p", staging_bucket="gs://stage")
container = {"image_uri": "any", "command": ["true"]}
pool = {"machine_spec": {"machine_type": "n1-standard-4"}, "replica_count": 1, "container_spec": container}
aiplatform.CustomJob("trivial", [pool]).run()
print([time.perf_counter() - imported, imported - began])
"""
UPLOAD = """
import sys, time
from google.cloud import storage
blob = storage.Client().bucket("data").blob("large")
began = time.perf_counter()
blob.upload_from_filename("large") if sys.argv[1] == "name" else blob.upload_from_file(open("large", "rb"))
print(time.perf_counter() - began)
"""


def printed_by(script, *arguments):
    python = os.environ["CLUSTER_VERTEX"] + "/bin/python"
    command = [TRAINYARD, "vertex", "--no-containers", "--", python, "-c", script, *arguments]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout.splitlines()[-1])


def seconds_of(*command):
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def peak_megabytes():
    status = Path(f"/proc/{trainyard('engine', 'status')['pid']}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1000


with own_workspace():
    job, sdk = map(statistics.median, zip(*(printed_by(JOB) for _ in range(5)), strict=True))
    print(f"A trivial job returns {job:.2f} s after the import, which takes {sdk:.2f} s")

    with open("large", "wb") as file:
        for _ in range(1000):
            file.write(os.urandom(1_000_000))
    before = peak_megabytes()
    ways = {
        "cp": lambda: seconds_of("cp", "large", "copy"),
        "upload_from_filename": lambda: printed_by(UPLOAD, "name"),
        "buckets cp": lambda: seconds_of(TRAINYARD, "buckets", "cp", "large", "gs://data/large"),
        "upload_from_file": lambda: printed_by(UPLOAD, "stream"),
    }
    times = {name: [] for name in ways}
    for _ in range(5):
        for name, copy in ways.items():
            os.sync()
            times[name].append(copy())
            os.remove("copy") if name == "cp" else trainyard("buckets", "rm", "gs://data/large")
    ratios = {name: statistics.median(own) / statistics.median(times["cp"]) for name, own in times.items()}
    for name, ratio in ratios.items():
        print(f"1 GB by {name}: {statistics.median(times[name]):.2f} s, {ratio:.2f}x")
    print(f"The engine's peak memory: {before:.0f} MB before, {peak_megabytes():.0f} MB after")
sys.exit(0 if job < 2 and max(ratios["upload_from_filename"], ratios["buckets cp"]) <= 2 else 1)
