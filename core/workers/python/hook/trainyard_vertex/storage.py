"""What the clients of Cloud Storage need beyond their transports."""

from __future__ import annotations

import os
import shutil
import uuid
from typing import Any

from trainyard_vertex import engine, transports

# From this size on, the client would upload in pieces that it holds in memory.
LARGE_BYTES = 8 << 20


def amend_blobs(module: Any) -> None:
    """Where the engine's disk is ours, a large file is copied there, and only its name is sent."""
    drafts = os.environ.get("TRAINYARD_VERTEX_DRAFTS", "")
    if not hasattr(module.Blob, "_handle_filename_and_upload"):
        return

    def upload(blob: Any, filename: Any, content_type: str | None = None, *args: Any, **options: Any) -> Any:
        has_conditions = any(
            value is not None for name, value in options.items() if name.startswith(("if_", "crc"))
        )
        if (
            args
            or has_conditions
            or not os.access(drafts, os.W_OK)
            or os.path.getsize(filename) < LARGE_BYTES
        ):
            return original(blob, filename, content_type, *args, **options)
        from google.api_core.exceptions import from_http_response

        draft = uuid.uuid4().hex
        try:
            shutil.copyfile(filename, os.path.join(drafts, draft))
            facts = blob._get_writable_metadata()
            facts["contentType"] = blob._get_content_type(content_type, filename=filename)
            url = f"{engine.URL}/upload/storage/v1/b/{blob.bucket.name}/o?uploadType=draft&draft={draft}"
            answer = transports.send("POST", url, json=facts)
        finally:
            if os.path.exists(os.path.join(drafts, draft)):
                os.remove(os.path.join(drafts, draft))
        if not answer.ok:
            raise from_http_response(answer)
        return blob._set_properties(answer.json())

    original = engine.replace(module.Blob, "_handle_filename_and_upload", upload)


def amend_gcsfs(module: Any) -> None:
    """pandas and other users of fsspec read gs:// through it."""
    files = module.GCSFileSystem

    def get_headers(system: Any, *args: Any, **kwargs: Any) -> dict[str, str]:
        return {**headers_of(system, *args, **kwargs), **engine.headers()}

    def format_path(system: Any, *args: Any, **kwargs: Any) -> str:
        return transports.at_engine(path_of(system, *args, **kwargs))

    headers_of = engine.replace(files, "_get_headers", get_headers)
    path_of = engine.replace(files, "_format_path", format_path)
    connect = module.GoogleCredentials.connect
    module.GoogleCredentials.connect = lambda self, method=None: connect(self, "anon")


def amend_parquet(module: Any) -> None:
    """Without options, pandas would take Arrow's own client, which cannot be given our token."""

    def open_path(path: Any, fs: Any, storage_options: Any = None, *args: Any, **kwargs: Any) -> Any:
        if fs is None and str(path).startswith(("gs://", "gcs://")):
            storage_options = storage_options or {"token": "anon"}
        return original(path, fs, storage_options, *args, **kwargs)

    original = getattr(module, "_get_path_or_handle", open_path)
    module._get_path_or_handle = open_path
