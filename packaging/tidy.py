"""Runs clang-tidy on each C++ source, or batch of sources, of a build whose content has not passed before.

usage: tidy.py CLANG_TIDY BUILD_FOLDER
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_ROOTS = [ROOT / "core", ROOT / "widgets", ROOT / "tests"]
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "trainyard" / "tidy-passed"


@cache
def direct_includes(file: Path) -> list[Path]:
    names = re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE)
    found = [root / name for name in names for root in INCLUDE_ROOTS if (root / name).exists()]
    return [path for path in found if "_autogen" not in str(path)]


def with_includes(source: Path) -> list[Path]:
    files = [source]
    for file in files:
        files.extend(header for header in direct_includes(file) if header not in files)
    return files


def clang_flags(command: str) -> list[str]:
    """The build's flags, without the output and GCC's precompiled header, which clang cannot read."""
    words = iter(shlex.split(command)[1:])
    # libstdc++ 12 calls functions that it has deprecated itself, which clang lays at the caller's door.
    flags = ["-Werror", "-Wno-deprecated-declarations"]
    for word in words:
        if word in ("-o", "-c", "-include"):
            next(words)
        elif word != "-Winvalid-pch":
            flags.append(word)
    return flags


def check(tidy: str, source: Path, flags: list[str], settings: str) -> bool:
    key = hashlib.sha256((settings + " ".join(flags).replace(str(ROOT), "")).encode())
    for file in with_includes(source):
        key.update((str(file) + file.read_text()).replace(str(ROOT), "").encode())
    marker = PASSED / key.hexdigest()
    if marker.exists():
        return True
    result = subprocess.run([tidy, "--quiet", source, "--", *flags], capture_output=True, text=True)
    if result.returncode == 0:
        marker.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    tidy, build = sys.argv[1], Path(sys.argv[2]).resolve()
    version = subprocess.run([tidy, "--version"], capture_output=True, text=True, check=True).stdout
    settings = version + (ROOT / ".clang-tidy").read_text()
    PASSED.mkdir(parents=True, exist_ok=True)
    commands = {
        Path(entry["file"]): clang_flags(entry["command"])
        for entry in json.loads((build / "compile_commands.json").read_text())
        if not Path(entry["file"]).is_relative_to(build) or "/Unity/" in entry["file"]
    }
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda source: check(tidy, source, commands[source], settings), commands))
    print(f"clang-tidy: {results.count(False)} of {len(results)} sources have findings")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
