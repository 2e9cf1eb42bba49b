"""An ordinary user takes the installed programs to a cluster with four stand-in GPUs on each node.

usage: with.sh ssh|slurm python3 first_time.py BUILD_FOLDER
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

BUILD = Path(sys.argv[1])
CLUSTER = Path(os.environ["CLUSTER_FOLDER"])
PREFIX, HOME, SHARED = CLUSTER / "local/usr", CLUSTER / "local/trainer", CLUSTER / "shared/trainer"
USER = 4242

DDP = """
import os, pathlib, sys, time
import torch, torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel

dist.init_process_group("gloo")
rank, shared = dist.get_rank(), pathlib.Path(sys.argv[1])
print("rank", rank, "has", os.environ["CUDA_VISIBLE_DEVICES"].split(",")[int(os.environ["LOCAL_RANK"])])
torch.manual_seed(0)
model = DistributedDataParallel(torch.nn.Linear(1, 1, bias=False))
optimiser = torch.optim.SGD(model.parameters(), 0.05)
checkpoint, first = pathlib.Path(os.environ["AIP_CHECKPOINT_DIR"], "last.pt"), 0
if checkpoint.exists():
    first, state = torch.load(checkpoint)
    model.load_state_dict(state)
    print("resuming at", first)
for step in range(first, 60):
    inputs = torch.tensor([[1.0 + rank]])
    optimiser.zero_grad()
    torch.nn.functional.mse_loss(model(inputs), 3 * inputs).backward()
    optimiser.step()
    if rank == 0:
        point = f'{{"step": {step}, "weight": {model.module.weight.item()}}}'
        print(point, file=open(os.environ["TRAINYARD_METRICS"], "a"))
    if rank == 0 and step == 19:
        torch.save((step + 1, model.state_dict()), checkpoint)
    if step in (20, 40):
        (shared / f"at-{step}-{rank}").write_text(str(os.getpid()))
        while not (shared / f"go-{step}").exists():
            time.sleep(0.1)
if rank == 0:
    torch.save({"weight": model.module.weight, "padding": torch.rand(10_000_000)}, sys.argv[2])
dist.barrier()
dist.destroy_process_group()
(shared / f"done-{rank}").touch()
"""


def shell(line):
    subprocess.run(["sh", "-ec", line], cwd=CLUSTER, check=True)


def wait_for(condition, what):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline, (
            f"gave up waiting for {what}: {trainyard('runs', 'show', 'latest')}"
        )
        time.sleep(0.2)


def trainyard(*arguments, as_json=True):
    variables = {
        "HOME": str(HOME),
        "PATH": f"{PREFIX}/bin:/usr/bin:/bin",
        "TRAINYARD_WORKSPACE": f"{HOME}/disk/workspace",
    }
    variables["TRAINYARD_CUDA_WORKER"] = f"{PREFIX}/lib/trainyard/simulated-worker"
    done = subprocess.run(
        [PREFIX / "bin/trainyard", *["--json"] * as_json, *arguments],
        cwd=HOME,
        env=variables,
        user=USER,
        group=USER,
        extra_groups=[],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stdout, done.stderr
    return json.loads(done.stdout) if as_json else done.stdout


def install():
    subprocess.run(["cmake", "--install", BUILD, "--prefix", PREFIX], check=True, stdout=subprocess.DEVNULL)
    simulated = shutil.copy(BUILD / "tests/simulated-worker", PREFIX / "lib/trainyard")
    subprocess.run(["patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/workers", simulated], check=True)
    shutil.copytree(BUILD / "tests/stand-in", CLUSTER / "driver")
    gpus = [
        {"uuid": f"GPU-{number}", "name": "Stand-in GPU", "memory": 0, "memory_total": 16e9}
        for number in range(4)
    ]
    (CLUSTER / "driver/gpus.json").write_text(json.dumps({"gpus": gpus}))
    shutil.copytree(PREFIX / "share/trainyard/samples/churn", HOME)
    (HOME / "ddp.py").write_text(DDP)
    (HOME / "ssh_config").write_text(
        (CLUSTER / "ssh_config").read_text().replace(f"{CLUSTER}/user", f"{HOME}/key")
    )
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "trainyard"
    shell(f"""cp user {HOME}/key; mkdir {HOME}/disk {SHARED}; mount -t tmpfs -o size=300m disk {HOME}/disk
        chown -R {USER}:{USER} {HOME} {SHARED}
        mount -t tmpfs hidden '{cache}'; mount -t tmpfs hidden '{BUILD}'""")

    target = os.environ["CLUSTER_TARGET"].replace(f"{CLUSTER}/ssh_config", f"{HOME}/ssh_config").split("\n")
    setup = f"export PATH={CLUSTER}/pytorch/bin:$PATH LD_LIBRARY_PATH={CLUSTER}/driver"
    setup += f" STAND_IN_GPUS={CLUSTER}/driver/gpus.json"
    trainyard("targets", "add", "far", *target, "--setup", setup)


def train_with_ddp():
    (HOME / "ddp.yaml").write_text(f"""
steps:
  train:
    uses: command
    code: ddp.py
    run: [python, ddp.py, {SHARED}, "${{{{ outputs.model }}}}"]
    outputs: {{model: file}}
    retries: 1
    compute: {{target: far, nodes: 2, workers: 2, gpus: 1, cpus: 1}}
""")
    run = trainyard("run", "ddp.yaml", "--detach")["id"]

    def step():
        return trainyard("runs", "show", run)["steps"]["train"]

    wait_for(lambda: (SHARED / "at-20-1").exists() and (SHARED / "at-20-0").exists(), "the first steps")
    os.kill(int((SHARED / "at-20-1").read_text()), signal.SIGKILL)
    wait_for(lambda: step()["attempts"] == 2, "the second attempt")
    (SHARED / "go-20").touch()
    wait_for((SHARED / "at-40-0").exists, "the resumed steps")

    disk = HOME / "disk"
    shell(f"sh cut; fallocate -l {shutil.disk_usage(disk).free - 20_000_000} {disk}/filler")
    (SHARED / "go-40").touch()
    wait_for(
        lambda: (SHARED / "done-0").exists() and "Cannot reach" in step()["reason"], "the end, out of reach"
    )
    shell("sh mend")
    wait_for(lambda: "No space left" in step()["reason"], "the full disk")
    assert "safe on the target" in step()["reason"]
    (disk / "filler").unlink()

    ended = trainyard("runs", "wait", run)
    assert ended["state"] == "succeeded" and step()["attempts"] == 2, ended
    assert Path(step()["outputs"]["model"]["path"]).stat().st_size > 40_000_000
    points = trainyard("metrics", run, "train", "weight")
    assert [point["step"] for point in points] == list(range(60)) and abs(points[-1]["value"] - 3) < 1e-3, (
        points
    )
    log = trainyard("runs", "logs", run, "train", as_json=False)
    assert "resuming at 20" in log and re.search(r"rank 1 has GPU-\d", log), log


def train_built_in():
    text = (
        (HOME / "pipeline.yaml")
        .read_text()
        .replace("epochs: 30, batch_size: 64", "epochs: 4, batch_size: 256")
    )
    (HOME / "pipeline.yaml").write_text(
        text.replace("{workers: 2}", "{workers: 8, nodes: 2, gpus: 1, target: far}")
    )
    run = trainyard("run", "pipeline.yaml", "-p", "min_auc=0.7")
    assert run["state"] == "succeeded", run
    assert (
        "Rank 7 of 8" in (log := trainyard("runs", "logs", run["id"], "train", as_json=False))
        and "on cuda:3" in log
    ), log


def main():
    install()
    try:
        report = trainyard("targets", "test", "far", "--nodes", "2", "--gpus", "4")
        assert report["ok"] and "the sum over all 8" in report["checks"][-1]["detail"], report
        train_with_ddp()
        train_built_in()
    finally:
        trainyard("engine", "stop")


main()
