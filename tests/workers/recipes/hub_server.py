"""Stands in for Hugging Face on loopback, and prints its port.

Every model has the files of FOLDER, at the commit in COMMIT_FILE. The name team/gated needs the token
hf_approved, and team/missing does not exist.

    hub_server.py FOLDER COMMIT_FILE
"""

import hashlib
import json
import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

FILES = {file.name: file.read_bytes() for file in Path(sys.argv[1]).iterdir()}


def identity(content):
    return hashlib.sha1(content).hexdigest()


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        found = re.match(r"(?:/api/models)?/(team/\w+)/(revision|tree|resolve)/\w+/?([^?]*)", self.path)
        if not found or found[1] == "team/missing":
            return self.answer(401, b"", {"X-Error-Code": "RepoNotFound"})
        name, action, file = found.groups()
        commit = Path(sys.argv[2]).read_text()
        if action == "revision":
            return self.answer(200, json.dumps({"id": name, "sha": commit}).encode())
        if action == "tree":
            listing = [
                {"type": "file", "path": path, "size": len(content), "oid": identity(content)}
                for path, content in FILES.items()
            ]
            return self.answer(200, json.dumps(listing).encode())
        if name == "team/gated" and self.headers["Authorization"] != "Bearer hf_approved":
            return self.answer(401, b"", {"X-Error-Code": "GatedRepo"})
        self.answer(200, FILES[file], {"X-Repo-Commit": commit, "ETag": identity(FILES[file])})

    do_HEAD = do_GET

    def answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
print(server.server_port, flush=True)
server.serve_forever()
