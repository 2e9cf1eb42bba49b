"""What the endpoints' tests call with. A test's own lines follow this file's, and print one JSON value."""

import csv
import http.client
import json
import sys
import threading
import urllib.parse

URL, TOKEN = urllib.parse.urlparse(sys.argv[1]), sys.argv[2]


def call(body=None, path=URL.path, token=TOKEN):
    connection = http.client.HTTPConnection(URL.netloc, timeout=100)
    payload = body if body is None or isinstance(body, bytes) else json.dumps(body)
    connection.request("GET" if body is None else "POST", path, payload, {"Authorization": "Bearer " + token})
    answer = connection.getresponse()
    text = answer.read().decode()
    return answer.status, json.loads(text) if text.startswith("{") else text


def predict(instances, **more):
    status, answer = call({"instances": instances, **more})
    assert status == 200, answer
    return answer


def rows(file="churn.csv"):
    with open(file) as lines:
        return list(csv.DictReader(lines))


def together(count, action):
    results = []
    threads = [threading.Thread(target=lambda: results.append(action())) for _ in range(count)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return results


def show(value):
    print(json.dumps(value))
