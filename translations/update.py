#!/usr/bin/env python3
"""Brings the catalogues in line with the sources. With --check, says instead what is missing from them."""

import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
LUPDATE = "/usr/lib/qt6/bin/lupdate"
# What runs in the window's process.
SOURCES = [
    "app/workbench_main.cpp",
    "widgets",
    "core/pipeline",
    "core/launch/target_kinds.cpp",
    "core/client/*_client.cpp",
    "core/client/*_requests.cpp",
]
# The engine serves clients of any language, so it speaks English. The window looks its fixed texts up.
ENGINE_SOURCES = [
    "core/scheduler/*_driver.cpp",
    "core/scheduler/cache_probe.cpp",
    "core/scheduler/cache_rules.cpp",
    "core/scheduler/run_planner.cpp",
    "core/scheduler/resource_queue.cpp",
    "core/launch/*_backend.cpp",
    "core/launch/cluster_depot.cpp",
    "core/launch/shell_checks.cpp",
]


def texts_in(patterns: list[str], template: Path) -> ElementTree.Element:
    paths = [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]
    includes = ["-I", str(ROOT / "core"), "-I", str(ROOT / "widgets")]
    subprocess.run([LUPDATE, *includes, *paths, "-ts", template], check=True, capture_output=True)
    return ElementTree.parse(template).getroot()


def extract(template: Path) -> None:
    tree = texts_in(SOURCES, template)
    for engine in texts_in(ENGINE_SOURCES, template.with_stem("engine")).findall("context"):
        engine[:] = [part for part in engine if "%" not in part.findtext("source", "")]
        tree.append(engine)
    # lupdate loses track of the namespace in some C++20 code.
    for name in tree.iterfind("context/name"):
        context = name.text or ""
        if context == "std":
            sys.exit("lupdate misread a header: write Class::tr for tr in its default member initialisers.")
        if context != "main" and not context.startswith("trainyard::"):
            name.text = f"trainyard::{context}"
    ElementTree.ElementTree(tree).write(template, encoding="utf-8", xml_declaration=True)


def translations(catalogue: Path) -> dict[tuple[str, str], str]:
    return {
        (context.findtext("name", ""), message.findtext("source", "")): message.findtext("translation", "")
        for context in ElementTree.parse(catalogue).iterfind("context")
        for message in context.iterfind("message")
    }


def main() -> int:
    catalogues = sorted(HERE.glob("*.ts"))
    with tempfile.TemporaryDirectory() as folder:
        template = Path(folder) / "template.ts"
        extract(template)
        if "--check" not in sys.argv:
            return subprocess.call(
                [LUPDATE, "-locations", "none", "-no-obsolete", template, "-ts", *catalogues]
            )
        wanted = translations(template)
    faults = []
    for catalogue in catalogues:
        present = translations(catalogue)
        faults += [f"{catalogue.name} lacks {key}" for key in wanted if not present.get(key)]
        faults += [f"{catalogue.name} no longer needs {key}" for key in present if key not in wanted]
    sys.stderr.writelines(f"{fault}\n" for fault in faults)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
