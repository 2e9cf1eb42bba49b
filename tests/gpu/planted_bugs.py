"""Checks the simulated device: the worker is built with one bug at a time, and a test must fail."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from training_jobs import BUILD, ROOT

TRAINING = ROOT / "core/workers/training"
FIRST = "results.First.test_a_perceptron_matches_the_cpu"
# The file, what is replaced there and by what, the test, and what its failure says.
BUGS = {
    "a missing wait between streams": (
        "batch_upload.cpp",
        "slot.filled.block(computing);",
        "",
        FIRST,
        "does not wait",
    ),
    "a loss that is read too soon": (
        "gpu_steps.cpp",
        "readback.arrived.synchronize();",
        "",
        FIRST,
        "became NaN",
    ),
    "a frozen dropout mask": (
        "gradient_pass.cpp",
        "set_current_seed(chance)",
        "set_current_seed(chance * 0)",
        "results.OneGpu.test_a_replayed_graph_drops_other_units",
        "not greater",
    ),
    "a graph that keeps its memory": (
        "gpu_steps.cpp",
        "m_graphs.crowded = after <",
        "m_graphs.crowded = false && after <",
        "results.Memory",
        "Out of memory",
    ),
}


def build_with(source, worker):
    """The changed file comes first, so it takes the place of the one in the library."""
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    compiling = shlex.split(
        next(entry["command"] for entry in commands if "trainyard_training.dir/Unity" in entry["file"])
    )
    # Without the optimiser it compiles three times as fast.
    subprocess.run(
        [*compiling[: compiling.index("-o")], "-O0", "-w", "-c", source, "-o", f"{source}.o"],
        cwd=BUILD,
        check=True,
    )
    steps = subprocess.check_output(["ninja", "-t", "commands", "simulated-worker"], cwd=BUILD, text=True)
    linking = [word for word in shlex.split(steps.splitlines()[-1]) if word not in (":", "&&")]
    linking[linking.index("-o") + 1] = worker
    subprocess.run(
        [linking[0], f"{source}.o", *linking[1:], "-Wl,--allow-multiple-definition"], cwd=BUILD, check=True
    )


def main():
    missed = []
    for name, (file, right, wrong, test, sign) in BUGS.items():
        text = (TRAINING / file).read_text()
        assert text.count(right) == 1, f"{file} no longer has: {right}"
        with tempfile.TemporaryDirectory() as folder:
            source, worker = Path(folder) / file, f"{folder}/worker"
            source.write_text(text.replace(right, wrong))
            build_with(source, worker)
            done = subprocess.run(
                [sys.executable, "-B", "-m", "unittest", "--failfast", test],
                cwd=Path(__file__).parent,
                env=os.environ | {"TRAINYARD_CUDA_WORKER": worker},
                capture_output=True,
                text=True,
                check=False,
            )
        caught = done.returncode != 0 and sign in done.stderr
        print(f"{name}: {'caught' if caught else 'MISSED ' + done.stderr}")
        missed += [] if caught else [name]
    return len(missed)


sys.exit(main())
