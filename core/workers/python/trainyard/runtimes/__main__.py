"""Serves one model to the worker that started it.

Standard output is a socket, on which the worker first passes the descriptor of its log. Frames follow, as in
core/protocol/replica_frames.h. The first holds the signature. Then each request is two frames: JSON with
`rows`, `texts` and, for grades, `expected`; and the numbers column by column, or the pixels.
"""

import json
import os
import socket
import struct
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from trainyard.runtimes import Rows, Runtime, Signature, load

NUMBERS, REFUSED, FAILED = 4, 5, 6
HEAD = struct.Struct("=BI")


def connect() -> socket.socket:
    channel = socket.socket(fileno=os.dup(1))
    _, (log,), _, _ = socket.recv_fds(channel, 1, 1)
    os.dup2(log, 1)
    os.dup2(log, 2)
    return channel


def read_frame(stream: BinaryIO) -> bytes:
    head = stream.read(HEAD.size)
    if not head:
        sys.exit()
    return stream.read(HEAD.unpack(head)[1])


def rows_of(signature: Signature, request: dict[str, Any], numbers: bytes) -> Rows:
    import numpy

    inputs = signature["inputs"]
    if inputs[0]["type"] == "image":
        shape = [inputs[0][side] for side in ("height", "width", "channels")]
        return {inputs[0]["name"]: numpy.frombuffer(numbers, numpy.uint8).reshape(-1, *shape)}
    texts = request.get("texts", {})
    columns = iter(numpy.frombuffer(numbers).reshape(-1, request["rows"]))
    return {one["name"]: texts[one["name"]] if one["name"] in texts else next(columns) for one in inputs}


def answer(runtime: Runtime, request: dict[str, Any], numbers: bytes) -> bytes:
    rows = rows_of(runtime.signature, request, numbers)
    if "expected" in request:
        return json.dumps(runtime.grade(rows, request["expected"])).encode()  # type: ignore[attr-defined]
    result = runtime.predict(rows)
    if len(result) != request["rows"]:
        raise RuntimeError(f"It gave {len(result)} answers for {request['rows']} rows.")
    if isinstance(result, list):
        return json.dumps(result, default=str).encode()
    if result.size != len(result) * max(1, len(runtime.signature["target"].get("classes", []))):
        raise RuntimeError("It gave another number of values for a row than its signature has.")
    return bytes(result.astype("float64").tobytes())


def reply(channel: socket.socket, work: Callable[[], bytes], complaint: str) -> bool:
    """Sends what `work` returns, or why it failed. A ValueError is the fault of the rows or the files."""
    try:
        kind, content = NUMBERS, work()
    except Exception as error:
        kind = REFUSED if isinstance(error, ValueError) else FAILED
        if kind == FAILED:
            traceback.print_exc()
        cause = str(error).strip().split("\n")[0] if kind == REFUSED else f"{type(error).__name__}: {error}"
        content = f"{complaint} {cause}".encode(errors="replace")
    channel.sendall(HEAD.pack(kind, len(content)) + content)
    return kind == NUMBERS


def main() -> None:
    channel = connect()
    model = Path(sys.argv[1])
    # A model's own code must not leave compiled files in the store.
    folder = model if model.is_dir() else model.parent
    if any(next(folder.glob(pattern), None) for pattern in ("*.py", "*/*.py", "code/*/*.py")):
        sys.pycache_prefix = os.path.join(sys.prefix, "compiled")
    loaded: list[Runtime] = []

    def start() -> bytes:
        loaded.append(load(model))
        return json.dumps(loaded[0].signature).encode()

    if reply(channel, start, "The model cannot be loaded."):
        stream = channel.makefile("rb")
        while True:
            request = json.loads(read_frame(stream))
            reply(
                channel, partial(answer, loaded[0], request, read_frame(stream)), "The model gave no answer."
            )


main()
