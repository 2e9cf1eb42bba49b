"""Where the engine is, and what is said of calls that it does not take."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

URL = os.environ.get("TRAINYARD_VERTEX_URL", "")
TOKEN = os.environ.get("TRAINYARD_VERTEX_TOKEN", "")
PROJECT = os.environ.get("GOOGLE_CLOUD_PROJECT") or "trainyard"
# The engine gives every bucket this owner.
PROJECT_NUMBER = "1"


class Unsupported(NotImplementedError):
    """Not an OSError, so that no client tries again."""


def headers() -> dict[str, str]:
    return {"Authorization": f"Bearer {TOKEN}", "Trainyard-Python": os.fsencode(sys.executable).hex()}


def script_call() -> str:
    """The function of Google's that the script has called."""
    name = "This call"
    frame: Any = sys._getframe()
    while frame:
        module = frame.f_globals.get("__name__", "")
        if (
            module.startswith(("google.", "googleapiclient.", "vertexai."))
            and "wrap" not in frame.f_code.co_name
        ):
            owner = frame.f_locals.get("cls") or type(frame.f_locals.get("self"))
            name = f"{module if owner is type(None) else owner.__name__}.{frame.f_code.co_name}"
        frame = frame.f_back
    return name.replace("_Config.", "aiplatform.")


def refuse(advice: str) -> NoReturn:
    raise Unsupported(f"{script_call()} is not supported under `trainyard vertex`. {advice}")


def refusing(name: str, advice: str) -> Callable[..., NoReturn]:
    def call(*_args: Any, **_kwargs: Any) -> NoReturn:
        raise Unsupported(f"{name} is not supported under `trainyard vertex`. {advice}")

    return call


def replace(owner: Any, name: str, value: Any) -> Any:
    """Returns what was there. It raises if nothing was, since the redirection would then have no effect."""
    original = getattr(owner, name)
    setattr(owner, name, value)
    return original


def link_line(link: str) -> str:
    return f"In Trainyard: {os.environ.get('TRAINYARD_VERTEX_OPENER', '')}{link}"
