"""Runs a pythonPackageSpec: python -m trainyard_vertex.job (install | unpack) MODULE URI... -- ARGUMENT..."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import urllib.parse
from pathlib import Path

from trainyard_vertex import rest


def download(uri: str, folder: Path) -> Path:
    bucket, _, name = uri[len("gs://") :].partition("/")
    file = folder / name.rpartition("/")[2]
    path = f"download/storage/v1/b/{bucket}/o/{urllib.parse.quote(name, safe='')}?alt=media"
    with rest.open_url(path) as answer, file.open("wb") as target:
        shutil.copyfileobj(answer, target)
    return file


def unpack(archive: Path) -> Path:
    """Returns the folder to import from."""
    folder = Path(tempfile.mkdtemp(dir=archive.parent))
    if archive.suffix == ".whl":
        shutil.unpack_archive(archive, folder, "zip")
        return folder
    shutil.unpack_archive(archive, folder)
    inside = list(folder.iterdir())
    root = inside[0] if len(inside) == 1 and not (inside[0] / "__init__.py").exists() else folder
    return root / "src" if any(root.glob("src/*.egg-info")) else root


def main() -> None:
    divider = sys.argv.index("--")
    mode, module, *uris = sys.argv[1:divider]
    # Each replica has its own, since they share the working folder.
    folder = Path(tempfile.mkdtemp(prefix=".packages-", dir=None if mode == "install" else Path.cwd()))
    archives = [download(uri, folder) for uri in uris]
    if mode == "install":
        user = ["--user"] if sys.prefix == sys.base_prefix else []
        if status := subprocess.call([sys.executable, "-m", "pip", "install", "--quiet", *user, *archives]):
            sys.exit(status)
    else:
        os.environ["PYTHONPATH"] = os.pathsep.join(
            [os.environ["PYTHONPATH"], *(str(unpack(a)) for a in archives)]
        )
    os.execv(sys.executable, [sys.executable, "-m", module, *sys.argv[divider + 1 :]])


if __name__ == "__main__":
    main()
