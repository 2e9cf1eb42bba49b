"""Calls the engine from a step that has none of Google's packages."""

from __future__ import annotations

import json
import sys
import urllib.error
import urllib.request
from typing import Any

from trainyard_vertex import engine


def open_url(path: str, body: Any = None, method: str | None = None) -> Any:
    """Ends the step with the engine's message if that refuses."""
    data = None if body is None else json.dumps(body).encode()
    headers = {**engine.headers(), "Content-Type": "application/json"}
    request = urllib.request.Request(f"{engine.URL}/{path}", data, headers, method=method)
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    except urllib.error.HTTPError as refusal:
        sys.exit(json.load(refusal)["error"]["message"])


def call(path: str, body: Any = None, method: str | None = None) -> Any:
    with open_url(f"v1/{path}", body, method) as answer:
        for note in json.loads(answer.headers.get("Trainyard-Notes", "[]")):
            print(note)
        if "Trainyard-Link" in answer.headers:
            print(engine.link_line(answer.headers["Trainyard-Link"]))
        return json.load(answer)
