"""Checks what the build promises a contributor.

usage: layers.py BUILD
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# A source, a header that it may use, and one that it may not.
LAYERS = [
    ("core/base/text.cpp", "base/files.h", "base/content/digest.h"),
    ("core/pipeline/plan.cpp", "pipeline/pipeline.h", "pipeline/importers/importers.h"),
    ("core/scheduler/step_driver.cpp", "store/storage.h", "features/tracking/metric_ingest.h"),
    ("core/features/registry/lineage.cpp", "scheduler/event_hub.h", "features/endpoints/endpoints.h"),
    ("core/cli/terminal.cpp", "contract/runs.h", "store/database.h"),
    ("core/workers/agent/agent.cpp", "protocol/workspace.h", "contract/runs.h"),
    ("widgets/charts/plot.cpp", "kit/theme.h", "runs/runs_page.h"),
]


def finds(command, header):
    flags = [word for word in shlex.split(command) if word.startswith("-I")]
    probe = f'#if !__has_include("{header}")\n#error\n#endif\n'
    return (
        subprocess.run(
            ["c++", *flags, "-E", "-xc++", "-"], input=probe, text=True, capture_output=True
        ).returncode
        == 0
    )


def main():
    prefixes = [
        f"-D{line}"
        for line in (Path(sys.argv[1]) / "CMakeCache.txt").read_text().splitlines()
        if line.startswith("TRAINYARD_") and "_PREFIX:" in line
    ]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["cmake", "--preset", "dev", "-B", folder, "--log-level=WARNING", *prefixes], cwd=ROOT, check=True
        )
        entries = json.loads((Path(folder) / "compile_commands.json").read_text())
        commands = {Path(entry["file"]): entry["command"] for entry in entries}
        # Of a source and its no_ twin, one is built.
        twins = {
            source.with_name(name)
            for source in commands
            for name in ("no_" + source.name, source.name.removeprefix("no_"))
        }
        missing = [
            source
            for top in ("app", "core", "widgets")
            for source in (ROOT / top).rglob("*.cpp")
            if source not in twins | commands.keys()
        ]
        assert not missing, f"The dev preset does not give clangd these: {missing}"
        for source, allowed, forbidden in LAYERS:
            assert (ROOT / source.split("/")[0] / forbidden).exists(), forbidden
            assert finds(commands[ROOT / source], allowed), f"{source} cannot see {allowed}"
            assert not finds(commands[ROOT / source], forbidden), f"{source} can see {forbidden}"


if __name__ == "__main__":
    main()
