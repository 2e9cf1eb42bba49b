"""SmolLM2-135M-Instruct at an endpoint, beside the llama-server behind it. See docs/benchmarks.md.

Both ways lead to the same process and take turns, so a busy machine slows both alike.
"""

import http.client
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TRAINYARD = Path(__file__).resolve().parents[2] / "build/bin/trainyard"
MODEL = {
    "version": 3,
    "kind": "python",
    "task": "language",
    "target": {"name": "answer"},
    "inputs": [{"name": "question", "type": "text"}],
    "pretrained": {"name": "HuggingFaceTB/SmolLM2-135M-Instruct", "revision": "main"},
}
MOST_RATIO = 1.05


def trainyard(*arguments):
    return json.loads(subprocess.check_output([TRAINYARD, "--json", *arguments]))


def socket_of(replica):
    connection = http.client.HTTPConnection("localhost")
    connection.sock = socket.socket(socket.AF_UNIX)
    connection.sock.connect(f"/proc/{replica}/cwd/llama.sock")
    return connection


def generate(connection, token, tokens, stream):
    body = {
        "messages": [{"role": "user", "content": "Write a long story about a journey by train."}],
        "max_tokens": tokens,
        "ignore_eos": True,
        "temperature": 0,
        "stream": stream,
        "stream_options": {"include_usage": True},
    }
    connection.request("POST", "/v1/chat/completions", json.dumps(body), {"Authorization": "Bearer " + token})
    answer = connection.getresponse()
    text = answer.read()
    assert answer.status == 200 and f'"completion_tokens":{tokens},'.encode() in text, text[-500:]
    connection.close()


def measure():
    Path("smol").mkdir()
    Path("smol/model.json").write_text(json.dumps(MODEL))
    trainyard("models", "register", "smol", "smol")
    endpoint = trainyard("endpoints", "deploy", "chat", "smol@1", "--max-replicas", "1")
    ways = [
        lambda: socket_of(endpoint["versions"][0]["pids"][0]),
        lambda: http.client.HTTPConnection(urllib.parse.urlparse(endpoint["url"]).netloc),
    ]

    def seconds(way, clients, tokens, stream):
        began = time.perf_counter()
        with ThreadPoolExecutor(clients) as pool:
            list(pool.map(lambda _: generate(way(), endpoint["token"], tokens, stream), range(clients)))
        return time.perf_counter() - began

    worst = 0
    for clients, tokens, stream, rounds in [
        (1, 64, True, 20),
        (1, 64, False, 20),
        (4, 32, True, 20),
        (1, 1, True, 200),
    ]:
        pairs = []
        for turn in range(rounds + 1):
            taken = {way: seconds(way, clients, tokens, stream) for way in ways[:: 1 if turn % 2 else -1]}
            pairs.append([taken[way] for way in ways])
        direct, through = (statistics.median(times) * 1000 for times in zip(*pairs[1:], strict=True))
        ratio = statistics.median(second / first for first, second in pairs[1:])
        worst = max(worst, ratio)
        print(
            f"{clients} at once, {tokens} tokens, {'streamed' if stream else 'whole'}: "
            f"llama-server {direct:.1f} ms, endpoint {through:.1f} ms, median ratio {ratio:.3f}"
        )
    return worst <= MOST_RATIO


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["TRAINYARD_WORKSPACE"] = f"{folder}/workspace"
        try:
            met = measure()
        finally:
            trainyard("engine", "stop")
    sys.exit(0 if met else f"The endpoint takes more than {MOST_RATIO} times llama-server's time.")
