"""A server written for Vertex AI: it multiplies by the number in its model."""

import json
import os
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

FACTOR = int(Path(os.environ["AIP_STORAGE_URI"], "factor").read_text())


class Handler(BaseHTTPRequestHandler):
    def answer(self, route, body):
        self.send_response(200 if self.path == os.environ[route] else 404)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        self.answer("AIP_HEALTH_ROUTE", {})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        while not os.path.exists(request.get("parameters", {}).get("wait_for", "/")):
            time.sleep(0.02)
        self.answer("AIP_PREDICT_ROUTE", {"predictions": [FACTOR * x for x in request["instances"]]})


ThreadingHTTPServer(("127.0.0.1", int(os.environ["AIP_HTTP_PORT"])), Handler).serve_forever()
