"""Puts the pipelines of a module beside this one through the SDK that runs this script.

sdk.py compile MODULE FOLDER     writes NAME.yaml for each of the module's EXPORTED
sdk.py local MODULE NAME JSON    prints, as JSON, what kfp.local gives for those arguments
"""

import contextlib
import importlib
import json
import sys
import warnings
from pathlib import Path

import kfp
from kfp import compiler


def compile_all(module, folder):
    for pipeline in module.EXPORTED:
        name = pipeline.name.replace("-", "_")
        compiler.Compiler().compile(pipeline, str(folder / f"{name}.yaml"))
    if hasattr(module, "compile_others"):
        module.compile_others(folder)


def run_locally(pipeline, arguments):
    from kfp import local

    with contextlib.redirect_stdout(sys.stderr):
        local.init(
            runner=local.SubprocessRunner(use_venv=False), workspace_root=str(Path("shared").resolve())
        )
        return pipeline(**arguments).output


def main(action, module_name, *rest):
    warnings.simplefilter("ignore")
    # The first releases take every item of a loop for text.
    kfp.TYPE_CHECK = not kfp.__version__.startswith("2.0.")
    module = importlib.import_module(module_name)
    if action == "compile":
        compile_all(module, Path(rest[0]))
    else:
        print(json.dumps(run_locally(getattr(module, rest[0]), json.loads(rest[1]))))


if __name__ == "__main__":
    main(*sys.argv[1:])
