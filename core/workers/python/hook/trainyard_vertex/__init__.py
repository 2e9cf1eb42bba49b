"""Points Google's clients and kfp's at the engine, as each of their modules is imported.

This package also runs in users' images, so it needs only the standard library of Python 3.8.
"""

from __future__ import annotations

import importlib
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

# By module: the function of this package that amends it.
AMENDMENTS = {
    "gcsfs.core": "storage.amend_gcsfs",
    "google.api_core.grpc_helpers": "transports.refuse_grpc",
    "google.api_core.grpc_helpers_async": "transports.refuse_grpc",
    "google.auth": "transports.replace_credentials",
    "google.auth._default": "transports.replace_credentials",
    "google.auth.transport._http_client": "transports.refuse_requests",
    "google.auth.transport.requests": "transports.redirect_sessions",
    "google.auth.transport.urllib3": "transports.refuse_requests",
    "google.cloud.aiplatform": "sdk.amend",
    "google.cloud.storage.blob": "storage.amend_blobs",
    "google.genai._api_client": "transports.refuse_generation",
    "google_auth_httplib2": "transports.refuse_requests",
    "kfp.client.client": "kubeflow.amend",
    "pandas.io.parquet": "storage.amend_parquet",
    "socket": "transports.guard_addresses",
}


def amendment_of(name: str) -> str | None:
    if name.startswith("google.cloud.aiplatform_v1") and ".services." in name and name.endswith(".client"):
        return "transports.prefer_rest"
    return AMENDMENTS.get(name)


def amend(module: Any, amendment: str) -> None:
    owner, function = amendment.split(".")
    try:
        getattr(importlib.import_module(f"{__name__}.{owner}"), function)(module)
    except AttributeError as error:
        # Not an ImportError, which libraries take for an optional package that is absent.
        raise RuntimeError(
            f"Trainyard cannot redirect this version of {module.__name__} ({error}). "
            "See docs/vertex.md for the versions that it can."
        ) from error


class AmendingLoader:
    def __init__(self, loader: Any, amendment: str) -> None:
        self.loader = loader
        self.amendment = amendment

    def __getattr__(self, name: str) -> Any:
        return getattr(self.loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self.loader
        self.loader.exec_module(module)
        amend(module, self.amendment)


class AmendingFinder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        amendment = amendment_of(name)
        if amendment is None:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec: Any = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec is not None:
                spec.loader = AmendingLoader(spec.loader, amendment)
                return spec  # type: ignore[no-any-return]
        return None


def install() -> None:
    # A job's own PYTHONPATH would have replaced the one that leads here.
    sys.path[:0] = filter(None, os.environ.get("TRAINYARD_VERTEX_PYTHONPATH", "").split(os.pathsep))
    sys.meta_path.insert(0, AmendingFinder())
    for name, module in list(sys.modules.items()):
        if amendment := amendment_of(name):
            amend(module, amendment)
