"""Prints what a script needs, as JSON. Arguments: the script, and the pipeline's folder."""

import ast
import contextlib
import json
import os
import sys
import warnings
from dataclasses import asdict
from pathlib import Path
from typing import Any

from trainyard.scripts.files import files_named
from trainyard.scripts.flags import flags_of
from trainyard.scripts.packages import PACKAGES, implied_by, imports_in, local_module


def with_local_modules(script: Path) -> tuple[list[ast.Module], set[Path]]:
    """The script's tree first."""
    trees = [ast.parse(script.read_bytes(), script.name)]
    modules = {script}
    for tree in trees:
        for name, _ in imports_in(tree):
            module = local_module(name, script.parent)
            if not module or module in modules:
                continue
            modules.add(module)
            for file in sorted(module.rglob("*.py")) if module.is_dir() else [module]:
                # The run reports these, if it gets there.
                with contextlib.suppress(SyntaxError, ValueError, OSError):
                    trees.append(ast.parse(file.read_bytes()))
    return trees, modules - {script}


def needs_of(script: Path, project: Path) -> dict[str, Any]:
    trees, modules = with_local_modules(script)
    needed = {name for tree in trees for name, optional in imports_in(tree) if not optional}
    needed |= {name for tree in trees for name in implied_by(tree)}
    foreign = {name for name in needed - sys.stdlib_module_names if not local_module(name, script.parent)}
    flags = flags_of(trees[0], needed, script.parent)
    files = files_named(trees, [flag.suggested for flag in flags if flag.suggested], script.parent)
    runs_beside = bool(files)
    if not files and project in script.parents:
        files = files_named(trees, [], project)
    return {
        "flags": [asdict(flag) for flag in flags],
        "packages": sorted({PACKAGES[name] for name in foreign if name in PACKAGES}),
        "unknown_imports": sorted(foreign - PACKAGES.keys()),
        "files": sorted({os.path.normpath(path) for path in files | modules} - {str(script)}),
        "runs_beside": runs_beside,
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    try:
        print(json.dumps(needs_of(Path(sys.argv[1]), Path(sys.argv[2]))))
    except (SyntaxError, ValueError, OSError) as error:
        sys.exit(f"{type(error).__name__}: {error}")
