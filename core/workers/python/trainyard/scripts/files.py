"""Finds the data files that a script names."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from trainyard.scripts.syntax import calls_in, keywords_of, name_of, texts_in, value_of


def written_by(tree: ast.Module) -> Iterator[str]:
    for call in calls_in(tree):
        function = name_of(call.func)
        modes = map(value_of, [*call.args[1:2], keywords_of(call).get("mode")])
        if function == "open" and any(isinstance(mode, str) and "w" in mode for mode in modes):
            yield from texts_in(call)
        elif re.match("dump$|save|to_|write_", function):
            yield from (name for name in map(value_of, call.args) if isinstance(name, str))
        elif function in ("add_argument", "option") and re.search(
            r"\b(out|save)", " ".join(texts_in(call)[:2])
        ):
            yield from texts_in(call)


def needed_for(name: str, folder: Path, is_written: bool) -> Path | None:
    """The file, or else the folder that it is in."""
    path = Path(name)
    if not path.name or path.is_absolute() or path.name == ".." or "\n" in name:
        return None
    try:
        if not is_written and (folder / path).exists():
            return folder / path
        has_folder = path.parent.name not in ("", "..") and (folder / path.parent).is_dir()
    except (OSError, ValueError):
        return None
    return folder / path.parent if has_folder else None


def files_named(trees: list[ast.Module], further: list[str], folder: Path) -> set[Path]:
    written = {name for tree in trees for name in written_by(tree)}
    names = {name for tree in trees for name in texts_in(tree)} | set(further)
    return {path for name in names if (path := needed_for(name, folder, name in written))}
