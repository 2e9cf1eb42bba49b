"""Holds the agent's readings of real GPUs against nvidia-smi's. It needs PyTorch with CUDA, for the load.

usage: nvml_readings.py FOLDER_WITH_TRAINYARD_AGENT
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# For each field: nvidia-smi's name, its unit, and how far two looks a moment apart may differ.
FIELDS = {
    "utilisation": ("utilization.gpu", 1, 25),
    "memory": ("memory.used", 2**20, 64),
    "memory_total": ("memory.total", 2**20, 1),
    "power": ("power.draw", 1, 100),
    "power_limit": ("enforced.power.limit", 1, 1),
    "temperature": ("temperature.gpu", 1, 8),
}
LOAD = """
import time, torch
x = torch.rand(8192, 8192, device="cuda")
open("loaded", "w").write(str(torch.cuda.get_device_properties(0).uuid))
end = time.time() + 20
while time.time() < end:
    (x @ x).sum().item()
"""


def smi():
    names = ",".join(["uuid"] + [name for name, _, _ in FIELDS.values()])
    text = subprocess.check_output(
        ["nvidia-smi", f"--query-gpu={names}", "--format=csv,noheader,nounits"], text=True
    )
    return {
        row[0]: dict(zip(FIELDS, row[1:], strict=True))
        for row in (line.split(", ") for line in text.splitlines())
    }


def check_host(agent):
    with subprocess.Popen([agent, "--watch-host"], stdout=subprocess.PIPE, text=True) as watcher:
        gpus = [json.loads(watcher.stdout.readline()) for _ in range(3)][-1]["gpus"]
        expected = smi()
        watcher.kill()
    assert {gpu["uuid"] for gpu in gpus} == set(expected), (gpus, expected)
    for gpu in gpus:
        for field, (_, unit, tolerance) in FIELDS.items():
            theirs = expected[gpu["uuid"]][field]
            print(f"{gpu['uuid']} {field}: {gpu[field]} against {theirs}")
            if theirs.startswith("["):
                assert gpu[field] is None
            else:
                assert abs(gpu[field] / unit - float(theirs)) <= tolerance


def main():
    agent = Path(sys.argv[1]).resolve() / "trainyard-agent"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        first = next(iter(smi()))
        command = ["env", f"TRAINYARD_GPU_UUIDS={first}", f"CUDA_VISIBLE_DEVICES={first}"]
        with subprocess.Popen(
            [*command, agent, folder / "0", "0", "1", sys.executable, "-c", LOAD], cwd=folder
        ) as step:
            while not (folder / "loaded").exists() and step.poll() is None:
                time.sleep(0.1)
            check_host(agent)
        readings = [json.loads(line) for line in (folder / "0.readings").read_text().splitlines()]
        used = [reading["gpus"][0] for reading in readings]
        assert used[-1]["uuid"].endswith((folder / "loaded").read_text())
        assert max(gpu["utilisation"] for gpu in used) > 80
        integrated = sum(gpu["power"] for gpu in used) * used[-1]["seconds"] / len(used)
        print(
            f"energy: {used[-1]['joules']:.0f} J by the counter, {integrated:.0f} J from the power readings"
        )
        assert abs(used[-1]["joules"] / integrated - 1) < 0.25
    print("NVML readings agree with nvidia-smi")


main()
