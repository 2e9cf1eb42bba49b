"""What large input folders cost, beside their own size and `git status`. See docs/benchmarks.md."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 9
PIPELINE = """
version: 1
steps:
  data: {uses: file, with: {path: data}}
  count:
    uses: command
    inputs: {data: data.file}
    outputs: {count: file}
    run: [sh, -c, 'find -L "$1" -type f | wc -l > "$2"', sh, "${{ inputs.data }}", "${{ outputs.count }}"]
"""


def seconds(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def write_project(folder, count, size):
    for number in range(count):
        file = folder / f"data/{number // 1000}/{number}.bin"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(os.urandom(size))
    (folder / "pipeline.yaml").write_text(PIPELINE)
    return folder


def bytes_in(folder):
    """A file with several names counts once."""
    found = (path.lstat() for path in folder.rglob("*") if path.is_file())
    return sum({status.st_ino: status.st_size for status in found}.values())


def one_more_file(command, workspace, project):
    run = [*command, "run", "pipeline.yaml"]
    seconds(run, project)
    before = bytes_in(workspace / "artifacts")
    (project / "data/new.bin").write_bytes(os.urandom(1000))
    took = seconds(run, project)
    added = bytes_in(workspace / "artifacts") - before
    print(
        f"500 MB in 500 files take {before / 1e6:.1f} MB; 1,000 bytes more add {added} bytes, in {took:.2f} s"
    )
    return added < 2000


def many_files(command, workspace, project):
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@localhost", "-c", "gc.auto=0"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Data"]):
        seconds([*git, *arguments], project)
    run = [*command, "run", "pipeline.yaml"]
    first = seconds(run, project)
    # Both sides distrust a file that changed just before they looked.
    for warm_up in (run, [*git, "status"]):
        seconds(warm_up, project)
    os.sync()
    rounds = [(seconds([*git, "status"], project), seconds(run, project)) for _ in range(ROUNDS)]
    status, cached = map(statistics.median, zip(*rounds, strict=True))
    seconds([*command, "engine", "stop"], project)
    database = (workspace / "trainyard.db").stat().st_size
    print(f"100,000 files: first run {first:.1f} s; database {database / 1e6:.2f} MB after {ROUNDS + 2} runs")
    print(f"cached {cached:.3f} s, {cached / status:.1f}x git status at {status:.3f} s (target: at most 3)")
    return cached <= 3 * status


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trainyard", default=ROOT / "build/bin/trainyard")
    trainyard = parser.parse_args().trainyard
    met = []
    for measure, count, size in ((one_more_file, 500, 1_000_000), (many_files, 100_000, 100)):
        with tempfile.TemporaryDirectory() as temporary:
            workspace = Path(temporary) / "workspace"
            command = [trainyard, "--workspace", workspace]
            try:
                met.append(
                    measure(command, workspace, write_project(Path(temporary) / "project", count, size))
                )
            finally:
                seconds([*command, "engine", "stop"], temporary)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
