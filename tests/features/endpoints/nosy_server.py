"""A server that listens everywhere, on two ports, and tells what it can see and reach."""

import json
import os
import socket
import threading
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"here")

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        ports = [inner.server_port, *request.get("visit", [])]
        report = {
            "ports": [front.server_port, inner.server_port],
            "reached": [
                opener.open(f"http://127.0.0.1:{port}", timeout=10).read().decode() for port in ports
            ],
            "variables": dict(os.environ),
            "expect": self.headers["Expect"],
        }
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"predictions": [report]}).encode())


class DualStack(ThreadingHTTPServer):
    address_family = socket.AF_INET6 if socket.has_dualstack_ipv6() else socket.AF_INET


Path("server.log").write_text("started")
print("logging in with", os.environ.get("HUB"), flush=True)
inner = DualStack(("", 0), Handler)
threading.Thread(target=inner.serve_forever, daemon=True).start()
front = ThreadingHTTPServer(("0.0.0.0", int(os.environ["AIP_HTTP_PORT"])), Handler)
front.serve_forever()
