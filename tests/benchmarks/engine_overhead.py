"""What the engine adds to trivial steps, beside make and DVC in the same run. See docs/benchmarks.md."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRAINYARD = ROOT / "build/bin/trainyard"
CHAINS = 10
ROUNDS = 7


def steps(count):
    """Each step's name and its predecessor's."""
    for chain in range(CHAINS):
        for link in range(count // CHAINS):
            yield f"s{chain}_{link}", f"s{chain}_{link - 1}" if link else None


def script(name, source, target):
    """One shell that copies its input and adds a line, so that no two steps give the same bytes."""
    return f"cat {source or '/dev/null'} > {target}; echo {name} >> {target}"


def write_projects(folder, count):
    folder.mkdir()
    pipeline, stages, rules = {}, {}, []
    for name, before in steps(count):
        pipeline[name] = {
            "uses": "command",
            "inputs": {"i": f"{before}.o"} if before else {},
            "outputs": {"o": "file"},
            "run": ["sh", "-c", script(name, before and "${{ inputs.i }}", "${{ outputs.o }}")],
        }
        stages[name] = {"cmd": script(name, before, name), "deps": [before] if before else [], "outs": [name]}
        rules.append(f"{name}: {before or ''}\n\t{script(name, before, name)}\n")
    (folder / "pipeline.yaml").write_text(json.dumps({"version": 1, "steps": pipeline}, indent=1))
    (folder / "dvc.yaml").write_text(json.dumps({"stages": stages}))
    (folder / "Makefile").write_text(f"all: {' '.join(pipeline)}\n{''.join(rules)}")
    return folder


def seconds(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def time_trainyard(folder, workspace):
    """A new workspace with no engine; then cached, with the engine up and with one to start."""
    command = [TRAINYARD, "--workspace", workspace]
    run, stop = [*command, "run", "pipeline.yaml"], [*command, "engine", "stop"]
    cold, cached = seconds(run, folder), seconds(run, folder)
    seconds(stop, folder)
    restarted = seconds(run, folder)
    seconds(stop, folder)
    return cold, cached, restarted


def main():
    tools = subprocess.check_output([ROOT / "packaging/setup.sh", "python", "benchmark"], text=True).strip()
    dvc = ["env", "DVC_NO_ANALYTICS=1", f"{tools}/bin/dvc"]
    with tempfile.TemporaryDirectory() as temporary:
        base = Path(temporary)
        small, large = write_projects(base / "small", 100), write_projects(base / "large", 1000)
        peer = shutil.copytree(small, base / "dvc")
        for arguments in (["init", "--no-scm"], ["config", "core.check_update", "false"]):
            seconds([*dvc, *arguments], peer)
        dvc_cold = seconds([*dvc, "repro"], peer)

        rounds = [
            (
                seconds(["make", "-j2"], shutil.copytree(small, base / f"make{number}")),
                seconds([*dvc, "repro"], peer),
                *time_trainyard(small, base / f"small{number}"),
                *time_trainyard(large, base / f"large{number}")[:2],
            )
            for number in range(ROUNDS)
        ]
    make, dvc_cached, cold, cached, restarted, large_cold, large_cached = map(
        statistics.median, zip(*rounds, strict=True)
    )
    print(f"make -j2 {make:.3f} s; dvc repro cold {dvc_cold:.1f} s (once), cached {dvc_cached:.2f} s")
    print(f"cold            {cold:.3f} s, {cold / make:.1f}x make (target: at most 2)")
    print(f"cached          {cached:.3f} s, {dvc_cached / cached:.1f}x faster than DVC (target: at least 15)")
    print(f"cached, no engine up {restarted:.3f} s, {dvc_cached / restarted:.1f}x faster than DVC")
    print(f"1,000 cold      {large_cold:.3f} s, {large_cold / cold:.1f}x the 100 (target: about 10)")
    print(f"1,000 cached    {large_cached:.3f} s, {large_cached / cached:.1f}x the 100")
    return 0 if cold <= 2 * make and dvc_cached >= 15 * cached else 1


if __name__ == "__main__":
    sys.exit(main())
