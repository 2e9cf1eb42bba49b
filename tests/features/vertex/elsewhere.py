"""A job that reads and writes gs://, without Google's packages, which must find only loopback."""

import sys
import time

from trainyard_vertex import rest

JOB = """
import os, urllib.request
def ask(path, data=None, **headers):
    headers["Authorization"] = "Bearer " + os.environ["TRAINYARD_VERTEX_TOKEN"]
    headers["Content-Type"] = "image/png"
    url = os.environ["STORAGE_EMULATOR_HOST"] + path
    return urllib.request.urlopen(urllib.request.Request(url, data, headers))
part = ask("/download/storage/v1/b/data/o/in%2Fbytes?alt=media", Range="bytes=1-2").read()
name = os.environ["AIP_MODEL_DIR"][len("gs://data/") :] + "part"
session = ask("/upload/storage/v1/b/data/o?uploadType=resumable&name=" + name, b"{}").headers["Location"]
ask(session[len(os.environ["STORAGE_EMULATOR_HOST"]) :], part, **{"Content-Range": "bytes 0-1/2"})
"""

pool = {"machineSpec": {"machineType": "n1-standard-1"}, "containerSpec": {"command": ["python3", "-c", JOB]}}
spec = {"workerPoolSpecs": [pool], "baseOutputDirectory": {"outputUriPrefix": "gs://data/out"}}
job = rest.call("projects/p/locations/us-central1/customJobs", {"jobSpec": spec})
while "endTime" not in job:
    time.sleep(0.1)
    job = rest.call(job["name"])
sys.exit(job.get("error", {}).get("message"))
