"""Finds the flags that a script declares with argparse, click, absl or typer."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from trainyard.scripts.syntax import calls_in, keywords_of, name_of, texts_in, value_of

TABLE_ENDINGS = (".csv", ".tsv", ".parquet", ".jsonl", ".xlsx")
ARGPARSE_SWITCHES = ("store_true", "store_false", "store_const", "count")


@dataclass
class Flag:
    names: list[str]
    help: str = ""
    fallback: str = ""
    choices: list[str] = field(default_factory=list)
    required: bool = False
    is_switch: bool = False
    many: bool = False
    suggested: str = ""


def shown(node: ast.expr | None) -> str:
    value = value_of(node)
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    if value is None and node is not None and not isinstance(node, ast.Constant):
        return ast.unparse(node)
    return "" if value is None or value is ... else str(value)


def choices_in(node: ast.expr | None) -> list[str]:
    values = value_of(node)
    return [str(value) for value in values] if isinstance(values, list | tuple) else []


def names_in(call: ast.Call) -> list[str]:
    """The longest first, as it says most."""
    names = [name for name in map(value_of, call.args) if isinstance(name, str) and name]
    return sorted([name for name in names if name[0] == "-"] or names[:1], key=len, reverse=True)


def of_argparse(call: ast.Call) -> Flag:
    given, names = keywords_of(call), names_in(call)
    count = value_of(given.get("nargs"))
    has_opposite = name_of(given.get("action")) == "BooleanOptionalAction"
    if has_opposite and value_of(given.get("default")):
        names = ["--no-" + names[0].lstrip("-")]
    return Flag(
        names,
        shown(given.get("help")).replace("%(default)s", shown(given.get("default"))),
        shown(given.get("default")),
        choices_in(given.get("choices")),
        required=bool(value_of(given.get("required"))) or (names[0][0] != "-" and count not in ("?", "*")),
        is_switch=has_opposite or value_of(given.get("action")) in ARGPARSE_SWITCHES,
        many=count not in (None, "?", 1),
    )


def of_click(call: ast.Call) -> Flag:
    given, names = keywords_of(call), names_in(call)
    kind, count = given.get("type"), value_of(given.get("nargs"))
    is_choice = isinstance(kind, ast.Call) and name_of(kind.func) == "Choice"
    has_opposite = "/" in names[0]
    if has_opposite:
        names = [names[0].split("/")[bool(value_of(given.get("default")))].strip()]
    needed = value_of(given["required"]) if "required" in given else names[0][0] != "-" and count != -1
    return Flag(
        names,
        shown(given.get("help")),
        shown(given.get("default")),
        choices_in(kind.args[0]) if is_choice and isinstance(kind, ast.Call) and kind.args else [],
        required=bool(needed or "prompt" in given) and "default" not in given,
        is_switch=has_opposite or any(value_of(given.get(key)) for key in ("is_flag", "count", "flag_value")),
        many=count not in (None, 1),
    )


def of_absl(call: ast.Call, required: list[str]) -> Flag:
    kind = name_of(call.func).removeprefix("DEFINE_")
    order = ["name", "default", "enum_values", "help"] if kind == "enum" else ["name", "default", "help"]
    given = dict(zip(order, call.args, strict=False)) | keywords_of(call)
    name, is_switch = shown(given.get("name")), kind.startswith("bool")
    return Flag(
        [("--no" if is_switch and value_of(given.get("default")) else "--") + name],
        shown(given.get("help")),
        shown(given.get("default")),
        choices_in(given.get("enum_values")),
        required=name in required or bool(value_of(given.get("required"))),
        is_switch=is_switch,
    )


def of_typer(parameter: ast.arg, default: ast.expr | None) -> Flag:
    parts = [part for part in (parameter.annotation, default) if part]
    call = next((c for p in parts for c in calls_in(p) if name_of(c.func) in ("Option", "Argument")), None)
    given = keywords_of(call) if call else {}
    if call and call is default:
        default = call.args[0] if call.args else given.get("default")
    required = default is None or value_of(default) is ...
    is_switch = any(name_of(node) == "bool" for node in ast.walk(parameter))
    name = ("--no-" if is_switch and value_of(default) else "--") + parameter.arg.replace("_", "-")
    if name_of(call.func) == "Argument" if call else required:
        name = parameter.arg
    own = [written for written in names_in(call) if written[0] == "-" and "/" not in written] if call else []
    return Flag(own or [name], shown(given.get("help")), shown(default), [], required, is_switch)


def commands_in(tree: ast.Module) -> list[ast.FunctionDef]:
    run = [name_of(c.args[0]) for c in calls_in(tree) if ast.unparse(c.func) == "typer.run" and c.args]
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        and (node.name in run or "command" in (name_of(getattr(d, "func", d)) for d in node.decorator_list))
    ]


def declared(tree: ast.Module, imports: set[str]) -> Iterator[Flag]:
    marks = [call for call in calls_in(tree) if re.fullmatch("mark_flags?_as_required", name_of(call.func))]
    for call in calls_in(tree):
        function = name_of(call.func)
        if function == "add_argument" and names_in(call):
            yield of_argparse(call)
        elif function in ("option", "argument") and "click" in imports and names_in(call):
            yield of_click(call)
        elif function.startswith("DEFINE_") and names_in(call):
            yield of_absl(call, [name for mark in marks for name in texts_in(mark)])
    for command in commands_in(tree) if "typer" in imports else []:
        parameters, defaults = command.args.args, command.args.defaults
        padded = [None] * (len(parameters) - len(defaults)) + defaults
        for parameter, default in zip(parameters, padded, strict=True):
            if name_of(parameter.annotation) != "Context":
                yield of_typer(parameter, default)


def evident_value(flag: Flag, folder: Path) -> str:
    words = set(re.split(r"[\W_]+", flag.names[0].lower()))
    if len(flag.choices) == 1:
        return flag.choices[0]
    if words & {"out", "output", "save", "outdir"}:
        if words & {"dir", "folder", "directory", "outdir"}:
            return "."
        is_model = "model" in words or "model" in flag.help.lower()
        return "model.pkl" if is_model and not words & {"name", "type"} else ""
    tables = [file for file in sorted(folder.iterdir()) if file.suffix.lower() in TABLE_ENDINGS]
    named = [file for file in tables if file.stem.lower() in words]
    general = {"", "data", "dataset", "input", "in", "csv", "table", "train", "training", "file", "path"}
    fitting = (named or tables) if words <= general | {file.stem.lower() for file in named} else []
    return fitting[0].name if len(fitting) == 1 else ""


def flags_of(tree: ast.Module, imports: set[str], folder: Path) -> list[Flag]:
    flags = list({flag.names[0]: flag for flag in declared(tree, imports)}.values())
    # With subcommands, what is required depends on the one that is chosen.
    branches = len(commands_in(tree)) > 1 or any(name_of(c.func) == "add_subparsers" for c in calls_in(tree))
    for flag in flags:
        flag.required = flag.required and not branches
        flag.suggested = evident_value(flag, folder) if flag.required else ""
    return flags
