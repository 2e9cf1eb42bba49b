"""An OpenAI-compatible server that echoes the last message word by word, and fails when a word asks it to."""

import json
import os
import select
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

FOLDER = Path(sys.argv[1])


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, body, kind="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def do_GET(self):
        if self.path == "/v1/models":
            self.answer(200, {"data": [{"id": "its/own name"}]})
        elif (FOLDER / "usage").exists():
            self.answer(
                200,
                f'vllm:kv_cache_usage_perc{{model_name="its/own name"}} {(FOLDER / "usage").read_text()}\n',
            )
        else:
            self.answer(404, "")

    def words(self, messages):
        for word in messages[-1]["content"].split():
            if word == "crash":
                os._exit(1)
            elif word == "history":
                yield ",".join(message["role"] for message in messages) + " "
            elif word == "flood":
                yield from ["x" * 10_000] * 1500
            elif word.startswith("wait:"):
                while not (FOLDER / word[5:]).exists():
                    if select.select([self.connection], [], [], 0.02)[0]:
                        (FOLDER / "left").touch()
                        return
            else:
                yield word + " "

    def deltas(self, messages):
        if messages[-1]["content"] != "tools":
            return ({"content": word} for word in self.words(messages))
        parts = [(0, {"name": "add", "arguments": "[1,"}), (1, {"name": "stop"}), (0, {"arguments": "2]"})]
        return [{"tool_calls": [{"index": index, "function": function}]} for index, function in parts]

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if request["model"] != "its/own name" or "Authorization" in self.headers:
            self.answer(500, "This request was not meant for this server.")
        elif request["messages"][-1]["content"] == "refuse":
            self.answer(400, {"object": "error", "message": "That is not allowed."})
        elif not request.get("stream"):
            message = {"role": "assistant", "content": "".join(self.words(request["messages"]))}
            self.answer(
                200, {"id": "whole", "choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}
            )
        else:
            self.answer(200, "", "text/event-stream; charset=utf-8")
            for delta in self.deltas(request["messages"]):
                chunk = {"id": "streamed", "choices": [{"index": 0, "delta": delta}]}
                self.wfile.write(f"data: {json.dumps(chunk)}\r\n\r\n".encode())
            self.wfile.write(b"data: [DONE]\n\n")


ThreadingHTTPServer(("127.0.0.1", int(os.environ["AIP_HTTP_PORT"])), Handler).serve_forever()
