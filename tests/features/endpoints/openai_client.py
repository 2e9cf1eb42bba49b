# ruff: noqa: F821
"""Follows client.py in the tests of language models."""

import socket
import subprocess
import time

import openai

client = openai.OpenAI(base_url=f"http://{URL.netloc}/v1", api_key=TOKEN or "none", max_retries=0)
NAME = client.models.list().data[0].id


def chat(text, model=NAME, **more):
    return client.chat.completions.create(model=model, messages=[{"role": "user", "content": text}], **more)


def text_of(stream):
    return "".join(chunk.choices[0].delta.content or "" for chunk in stream if chunk.choices)


def failure(action):
    try:
        return action()
    except openai.APIError as error:
        return [getattr(error, "status_code", None), error.code, error.body["message"]]


def begin_chat(text, **more):
    """Sends a request, and returns its connection without reading from it."""
    body = json.dumps({"messages": [{"role": "user", "content": text}], **more}).encode()
    head = (
        f"POST /v1/chat/completions HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\r\nContent-Length: {len(body)}"
    )
    connection = socket.create_connection((URL.hostname, URL.port))
    connection.sendall(head.encode() + b"\r\n\r\n" + body)
    return connection


def metric(name):
    lines = call(path="/metrics")[1].splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(name + "{"))


def wait_until(condition):
    deadline = time.monotonic() + 100
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def trainyard(*arguments):
    return json.loads(
        subprocess.run([sys.argv[3], "--json", *arguments], check=True, stdout=subprocess.PIPE).stdout
    )
