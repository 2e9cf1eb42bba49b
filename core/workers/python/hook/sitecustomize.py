"""Makes TensorBoard's writers flush each second, and notes where W&B writes, so that charts are live.

Under `trainyard vertex`, it also redirects Google's clients.

Python runs this at its start, so it imports nothing that is not loaded already. It hides any other
sitecustomize, and therefore runs that one too.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

WRITERS = ("tensorboardX.event_file_writer", "tensorboard.summary.writer.event_file_writer")
WANDB_INIT = "wandb.sdk.wandb_init"
FLUSH_SECONDS = 1


def flush_often(writer: "Any") -> None:
    import functools
    import inspect

    original = writer.__init__
    signature = inspect.signature(original)
    if "flush_secs" not in signature.parameters:
        return

    @functools.wraps(original)
    def init(self: "Any", logdir: "Any", *args: "Any", **kwargs: "Any") -> None:
        call = signature.bind(self, logdir, *args, **kwargs)
        call.apply_defaults()
        # To flush to a bucket is to upload the whole file again.
        if "://" not in str(logdir):
            call.arguments["flush_secs"] = min(call.arguments["flush_secs"], FLUSH_SECONDS)
        original(*call.args, **call.kwargs)

    writer.__init__ = init


def list_runs(module: "Any") -> None:
    """WANDB_DIR, or the script itself, may put a run outside the working folder."""
    import contextlib
    import functools

    original = module.init

    @functools.wraps(original)
    def init(*args: "Any", **kwargs: "Any") -> "Any":
        run = original(*args, **kwargs)
        with contextlib.suppress(AttributeError, KeyError, OSError, TypeError):
            file = os.path.abspath(run.settings.sync_file)
            folder = os.path.dirname(os.environ["TRAINYARD_METRICS"])
            with open(os.path.join(folder, "wandb-runs"), "ab") as listed:
                listed.write(os.fsencode(file) + b"\n")
        return run

    module.init = init


class WriterFinder:
    """Leaves every import to the other finders, and amends a writer's module once it has been run."""

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "ModuleSpec | None":
        if name not in WRITERS and name != WANDB_INIT:
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name, path, target)
        loader: Any = spec and spec.loader
        if type(loader).__name__ != "SourceFileLoader":
            return None
        run = loader.exec_module

        def exec_module(module: "Any") -> None:
            run(module)
            if hasattr(module, "EventFileWriter"):
                flush_often(module.EventFileWriter)
            elif name == WANDB_INIT and hasattr(module, "init"):
                list_runs(module)

        loader.exec_module = exec_module
        return spec


def install() -> None:
    sys.meta_path.insert(0, WriterFinder())
    here = os.path.dirname(__file__)
    if "TRAINYARD_VERTEX_URL" in os.environ and os.path.isdir(os.path.join(here, "trainyard_vertex")):
        import trainyard_vertex

        trainyard_vertex.install()
    sys.path[:] = [folder for folder in sys.path if folder != here]
    own = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, own)


install()
