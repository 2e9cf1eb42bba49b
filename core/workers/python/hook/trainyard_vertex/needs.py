"""Says what a job needs in place of its image, and whether this Python has it. It runs none of its code.

Takes {"archives": [...], "requirements": [...]} as its argument, and prints {"requirements", "present"}.
"""

from __future__ import annotations

import json
import re
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from importlib import metadata

# What Google's training images have, by the name that it is imported under.
IN_IMAGES = {
    "aiplatform": "google-cloud-aiplatform",
    "fsspec": "fsspec",
    "gcsfs": "gcsfs",
    "hypertune": "cloudml-hypertune",
    "joblib": "joblib",
    "keras": "keras",
    "matplotlib": "matplotlib",
    "numpy": "numpy",
    "pandas": "pandas",
    "PIL": "pillow",
    "pyarrow": "pyarrow",
    "requests": "requests",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
    "storage": "google-cloud-storage",
    "tensorflow": "tensorflow",
    "torch": "torch",
    "torchvision": "torchvision",
    "tqdm": "tqdm",
    "xgboost": "xgboost",
    "yaml": "pyyaml",
}
IMPORT = re.compile(
    r"^\s*(?:from\s+google\.cloud\s+import\s+(.+)|from\s+(?:google\.cloud\.)?(\w+)[\w.]*\s+import\b|import\s+(.+))",
    re.MULTILINE,
)


def texts_in(archive: str) -> Iterator[tuple[str, str]]:
    wanted = (".py", ".egg-info/requires.txt", "PKG-INFO", ".dist-info/METADATA")
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            for name in zipped.namelist():
                if name.endswith(wanted):
                    yield name, zipped.read(name).decode(errors="replace")
        return
    with tarfile.open(archive) as packed:
        for member in packed:
            if member.name.endswith(wanted) and (file := packed.extractfile(member)):
                yield member.name, file.read().decode(errors="replace")


def declared_in(name: str, text: str) -> list[str]:
    if name.endswith("requires.txt"):
        # The sections that follow are for extras and other platforms.
        return re.split(r"^\[", text, flags=re.MULTILINE)[0].split("\n")
    lines = re.findall(r"^Requires-Dist: *(.+)", text.partition("\n\n")[0], re.MULTILINE)
    return [line for line in lines if "extra ==" not in line]


def imported_in(source: str) -> list[str]:
    lines = (line.partition("#")[0] for found in IMPORT.findall(source) for line in found)
    names = (
        re.findall(r"\w+", item.replace("google.cloud.", ""))[:1]
        for line in lines
        for item in line.split(",")
    )
    return [IN_IMAGES[name[0]] for name in names if name and name[0] in IN_IMAGES]


def is_present(line: str) -> bool:
    try:
        # The SDK depends on it.
        from packaging.requirements import Requirement

        wanted = Requirement(line)
        if wanted.marker and not wanted.marker.evaluate():
            return True
        # Another distribution may provide the same module, as xgboost-cpu does.
        for name in (wanted.name, f"{wanted.name}-cpu"):
            if found := next(iter(metadata.distributions(name=name)), None):
                return not (wanted.url or wanted.extras) and wanted.specifier.contains(found.version, True)
    except (ImportError, ValueError):
        pass
    return False


def main() -> None:
    asked = json.loads(sys.argv[1])
    lines = asked["requirements"]
    for archive in asked["archives"]:
        for name, text in texts_in(archive):
            if not name.endswith("/setup.py"):
                lines += imported_in(text) if name.endswith(".py") else declared_in(name, text)
    wanted = sorted({line.strip() for line in lines} - {""})
    present = all(line.startswith("-") or is_present(line) for line in wanted)
    # pandas reads gs:// through it.
    print(json.dumps({"requirements": wanted + ["gcsfs"] * ("pandas" in wanted), "present": present}))


if __name__ == "__main__":
    main()
