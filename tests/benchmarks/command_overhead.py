"""What Trainyard adds to a PyTorch script, beside the script alone. See docs/benchmarks.md."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRAINYARD = ROOT / "build/bin/trainyard"
STEPS = 270
FILES = 100_000
ROUNDS = 3
FIRST_LINE_ROUNDS = 7

SCRIPT = """
import os, sys, time
import torch
from torch import nn
from torch.utils.tensorboard import SummaryWriter

print("first line", flush=True)
torch.set_num_threads(1)
model = nn.Sequential(nn.Linear(256, 1024), nn.ReLU(), nn.Linear(1024, 1024), nn.ReLU(), nn.Linear(1024, 10))
optimizer = torch.optim.Adam(model.parameters())
writer = SummaryWriter()
for step in range(int(sys.argv[1])):
    rows = [open(f"{sys.argv[2]}/{i % 100}/{i}.bin", "rb").read() for i in range(step * 32, step * 32 + 32)]
    batch = torch.frombuffer(bytearray(b"".join(rows)), dtype=torch.uint8).reshape(32, 256) / 255
    # A step takes a fixed time, as on a GPU. A shared CPU's speed varies by more than the target.
    until = time.perf_counter() + 0.1
    loss = nn.functional.cross_entropy(model(batch), torch.arange(32) % 10)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    while time.perf_counter() < until:
        pass
    writer.add_scalar("loss", loss.item(), step)
torch.save(model.state_dict(), sys.argv[3])
"""


def timed(command, folder):
    """Seconds until the script's first line and until the end, and all that was printed."""
    start, first, lines = time.perf_counter(), None, []
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            lines.append(line)
            if line == "first line\n":
                first = time.perf_counter() - start
    assert process.returncode == 0, lines
    return first, time.perf_counter() - start, lines


def write_project(folder):
    for i in range(FILES):
        (folder / f"data/{i % 100}").mkdir(parents=True, exist_ok=True)
        (folder / f"data/{i % 100}/{i}.bin").write_bytes(bytes([i % 256]) * 256)
    (folder / "train.py").write_text(SCRIPT)
    for words in (["init", "-q"], ["add", "train.py"], ["commit", "-qm", "Start"]):
        subprocess.check_call(["git", "-c", "user.name=a", "-c", "user.email=a@b", *words], cwd=folder)
    subprocess.check_call(["sync"])


def main():
    prefix = subprocess.check_output([ROOT / "packaging/setup.sh", "conda", "pytorch"], text=True).strip()
    with tempfile.TemporaryDirectory() as temporary:
        project = Path(temporary) / "project"
        write_project(project)
        trainyard = [TRAINYARD, "--workspace", Path(temporary) / "workspace"]

        def script(steps, data="data", model="model.pt"):
            return [f"{prefix}/bin/python", "train.py", str(steps), data, model]

        def through(*words):
            """Each starts an engine, as a day's first run does."""
            result = timed([*trainyard, "run", *words], project)
            subprocess.check_call([*trainyard, "engine", "stop"], stdout=subprocess.DEVNULL)
            return result

        timed(script(1), project)
        step = {"uses": "command", "code": "train.py", "outputs": {"model": "file"}}
        step["run"] = script(STEPS, str(project / "data"), "${{ outputs.model }}")
        (project / "pipeline.yaml").write_text(json.dumps({"steps": {"train": step}}))

        firsts = [
            (timed(script(0), project)[0], through("--", *script(0))[0]) for _ in range(FIRST_LINE_ROUNDS)
        ]
        wholes = [
            (
                timed(script(STEPS), project)[1],
                through("--", *script(STEPS))[1],
                through("pipeline.yaml", "--no-cache")[1],
            )
            for _ in range(ROUNDS)
        ]
    # Importing PyTorch takes up to a second longer in some rounds, on both sides.
    first_alone, first_line = map(min, zip(*firsts, strict=True))
    alone, command, observed = map(min, zip(*wholes, strict=True))
    print(
        f"alone             {alone:.2f} s, opening {STEPS * 32} files; first line after {first_alone:.2f} s"
    )
    print(f"trainyard run --  {command:.2f} s, {command / alone:.3f}x (target: at most 1.03)")
    print(f"an observed step  {observed:.2f} s, {observed / alone:.3f}x (target: at most 1.03)")
    print(f"first line        {first_line - first_alone:+.2f} s (target: at most 0.3)")
    print("each round:", [[round(seconds, 2) for seconds in one] for one in wholes])
    return 0 if max(command, observed) <= 1.03 * alone and first_line <= first_alone + 0.3 else 1


if __name__ == "__main__":
    sys.exit(main())
