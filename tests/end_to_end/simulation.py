"""Leaves the template "Retrain on new files" alone for many days, on a clock that jumps.

Each day brings a file, requests and yesterday's labels. Every model that any run trains is scored on hidden
fresh rows of that day. It exits with 1 if a clearly worse model took all traffic, a rolled-back one came
back, or a clear improvement did not arrive. See docs/benchmarks.md.
"""

import argparse
import csv
import http.client
import json
import mmap
import os
import random
import signal
import struct
import subprocess
import sys
import tempfile
import time
import urllib.parse
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

DAY = 86_400
CLEARLY = 0.03  # of ROC AUC
DAYS_TO_ARRIVE = 4
FIELDS = ["a", "b", "c", "d", "plan"]
MISHAPS = [
    "poisoned",
    "duplicated",
    "kill",
    "respelt",
    "empty",
    "rollback",
    "half-written",
    "late",
    "garbled",
]


class World:
    """The truth. A drift turns the weights and moves a feature."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.weights = np.array([1.6, -1.2, 0.0, 0.0])
        self.shift = 0.0

    def drift(self):
        self.weights = np.roll(self.weights, 1) * [1, 1, -1, 1]
        self.shift += 0.7

    def rows(self, count, poisoned=False):
        values = self.random.normal(size=(count, 4))
        plans = self.random.choice(["basic", "plus", "pro"], count)
        odds = values @ self.weights + 1.5 * (plans == "pro") * np.sign(values[:, 0]) - 0.3
        truths = self.random.random(count) < 1 / (1 + np.exp(odds if poisoned else -odds))
        values[:, 3] += self.shift
        return [
            [*np.round(row, 5).tolist(), str(plan), "yes" if truth else "no"]
            for row, plan, truth in zip(values, plans, truths, strict=True)
        ]


def as_csv(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in [[*FIELDS, "churn"], *rows])


def wait_for(condition, what):
    deadline = time.monotonic() + 180
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return found


class Product:
    def __init__(self, build, days):
        self.program = build / "bin/trainyard"
        Path("clock").write_bytes(bytes(8))
        with open("clock", "r+b") as file:
            self.clock = mmap.mmap(file.fileno(), 8)
        self.days = days
        self.set_day(0)
        self.variables = os.environ | {
            "TRAINYARD_WORKSPACE": str(Path("workspace").resolve()),
            "SHIFTED_CLOCK": str(Path("clock").resolve()),
            "LD_PRELOAD": str(build / "tests/libshifted_clock.so"),
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        }
        self.files = 0

    def set_day(self, day):
        # The clock ends at the present, so that no file looks older than it is.
        self.clock[:] = struct.pack("<q", round((day - self.days) * DAY))

    def __call__(self, *arguments):
        done = subprocess.run(
            [self.program, "--json", *arguments],
            env=self.variables,
            capture_output=True,
            text=True,
            check=False,
        )
        return json.loads(done.stdout) if done.stdout else None

    def deliver(self, name, text):
        Path("next").write_text(text)
        os.rename("next", f"days/{name}")
        self.files += 1

    def events(self):
        return self("triggers", "history", "retrain-churn", "--limit", "1000")

    def settle(self):
        def is_settled():
            events = self.events()
            busy = any(event["state"] == "waiting" or event["run_state"] == "running" for event in events)
            return len(events) >= self.files and not busy

        wait_for(is_settled, "the runs")

    def kill_engine(self):
        def engine():
            return (self("engine", "status") or {}).get("pid")

        killed = engine()
        os.kill(killed, signal.SIGKILL)
        wait_for(lambda: engine() not in (None, killed), "the engine to come back by itself")

    def ask(self, rows):
        """Gives each row's id, and the versions that answered."""
        url = urllib.parse.urlparse(self("endpoints", "show", "churn")["url"])
        headers = {"Authorization": "Bearer " + self("endpoints", "token", "churn")["token"]}
        connection = http.client.HTTPConnection(url.netloc, timeout=60)
        answers = []
        for row in rows:
            connection.request("POST", url.path, json.dumps({"instances": [row[:-1]]}), headers)
            answer = connection.getresponse()
            assert answer.status == 200, answer.read()
            answers.append(json.loads(answer.read()))
        return [answer["id"] for answer in answers], {answer["modelVersionId"] for answer in answers}


class Judge:
    """Knows what the product must not: fresh rows of today."""

    def __init__(self, product, world):
        self.product, self.world = product, world
        self.scores = {}
        self.faults = []
        self.serving = None
        self.rolled_back = set()
        self.owed = []  # (day, version) of clear improvements
        self.promotions = self.improvements = 0

    def renew(self):
        self.rows = self.world.rows(4000)
        Path("hidden.csv").write_text(as_csv(self.rows))
        self.scores = {}

    def score(self, model):
        if model not in self.scores:
            self.product("predict", model, "hidden.csv", "-o", "scored.csv")
            with open("scored.csv") as lines:
                scored = [{name.lower(): cell for name, cell in row.items()} for row in csv.DictReader(lines)]
            self.scores[model] = roc_auc_score(
                [row[-1] == "yes" for row in self.rows], [float(row["probability_yes"]) for row in scored]
            )
        return self.scores[model]

    def note_candidate(self, day):
        """Also the models that the gate refused, which are copied under a name of the judge's."""
        run = next((event["run"] for event in self.product.events() if event["run"]), None)
        outputs = self.product("runs", "show", run)["steps"]["train"].get("outputs")
        if not outputs or self.serving is None:
            return
        copy = self.product("models", "register", "judged", outputs["model"]["path"])
        model = f"judged@{copy['version']}"
        if (
            copy["digest"] not in self.rolled_back
            and self.score(model) > self.score(self.serving) + 2 * CLEARLY
        ):
            self.owed.append((day, model))
            self.improvements += 1

    def look(self, day, by_hand=False):
        versions = self.product("endpoints", "show", "churn")["versions"]
        for version in versions:
            if self.product("models", "show", version["model"])["digest"] in self.rolled_back:
                self.faults.append(f"day {day}: {version['model']} is back after its rollback")
        main = max(versions, key=lambda version: version["percent"])["model"]
        if self.serving not in (None, main) and not by_hand:
            self.promotions += 1
            if self.score(main) < self.score(self.serving) - CLEARLY:
                self.faults.append(f"day {day}: {main} is clearly worse than {self.serving}")
        self.serving = main
        self.owed = [
            (since, model) for since, model in self.owed if self.score(model) > self.score(main) + CLEARLY
        ]
        for since, model in self.owed:
            if day == since + DAYS_TO_ARRIVE:
                self.faults.append(f"day {day}: the improvement of day {since} ({model}) has not arrived")


def deliver_day(product, world, day, mishap, state):
    name = f"day-{day:03}.csv"
    rows = world.rows(state["size"])
    if state["late"]:
        product.deliver(*state["late"].pop())
    if mishap == "poisoned":
        # A backfill with its labels the wrong way round. It teaches a model that passes the gate.
        product.deliver(name, as_csv(world.rows(2 * state["delivered"], poisoned=True)))
        state["poison"] = name
    elif mishap == "duplicated":
        product.deliver(name, as_csv(rows))
        product.deliver(f"day-{day:03}-again.csv", as_csv(rows))
        Path(f"days/{name}.bak").write_text(as_csv(world.rows(500, poisoned=True)))
    elif mishap == "respelt":
        product.deliver(
            name, as_csv([[*row[:-2], f" {row[-2].upper()}", row[-1].title()] for row in rows], ";")
        )
    elif mishap == "empty":
        product.deliver(name, "")
    elif mishap == "garbled":
        product.deliver(name, as_csv(rows[:5]) + "<html>Bad gateway,,,,,,,,</html>\n" + "1,2\n")
    elif mishap == "late":
        state["late"].append((name, as_csv(rows)))
    elif mishap == "half-written":
        with open(f"days/{name}", "w") as slow:
            text = as_csv(rows)
            cut = text.index("\n", len(text) // 2) - 1
            slow.write(text[:cut])
            slow.flush()
            product.deliver(f"day-{day:03}-early.csv", as_csv(world.rows(50)))
            product.settle()
            slow.write(text[cut:])
        product.files += 1
    else:
        product.deliver(name, as_csv(rows))
    state["delivered"] += len(rows)
    if mishap == "kill":
        wait_for(lambda: len(product.events()) >= product.files, "the event")
        product.kill_engine()
    product.settle()


def simulate(product, days, seed):
    world, chance = World(seed), random.Random(seed)
    judge = Judge(product, world)
    os.mkdir("days")
    product("retrain", "days", "--target", "churn", "--endpoint", "churn")
    product("triggers", "edit", "retrain-churn", "--settle", "1")
    plan = {}
    for first in range(4, days - 1, 14):
        # Poison comes first, while a rollback needs an earlier champion.
        rest = chance.sample(MISHAPS[1:], len(MISHAPS) - 1)
        plan |= dict(enumerate([MISHAPS[0], *rest], first))
    state = {"size": 250, "delivered": 0, "late": [], "poison": None}
    unlabelled = []
    for day in range(days):
        product.set_day(day)
        if day % 20 == 7:
            world.drift()
        state["size"] = 250 if day == 0 else 1200
        judge.renew()
        mishap = plan.get(day)
        if unlabelled:
            Path("labels.csv").write_text(
                "id,label\n" + "".join(f"{id},{label}\n" for id, label in unlabelled)
            )
            assert product("endpoints", "label", "churn", "labels.csv")["labels"] == len(unlabelled)
            product("endpoints", "rollouts", "churn")
            judge.look(day)
        if state["poison"] and mishap != "poisoned" and day >= state.setdefault("found", day + 1):
            # Somebody has read the notice.
            os.remove(f"days/{state['poison']}")
            state["poison"] = None
            del state["found"]
        if mishap == "rollback":
            before = product("models", "show", "churn@champion")
            after = product("models", "rollback", "churn@champion")
            for undone in after.get("withdrawn") or (
                [f"churn@{before['version']}"] if "version" in after else []
            ):
                judge.rolled_back.add(product("models", "show", undone)["digest"])
            judge.look(day, by_hand=True)
        deliver_day(product, world, day, mishap, state)
        wait_for(lambda: product("endpoints", "show", "churn")["state"] == "serving", "the endpoint")
        judge.look(day)
        judge.note_candidate(day)
        rows = world.rows(1100)
        ids, answering = product.ask(rows)
        # The hours pass in which the endpoint's monitoring looks at these.
        product.set_day(day + 0.5)
        if day % 20 == 7:
            wait_for(lambda: product("endpoints", "show", "churn")["alerting"], "the alert of drift")
        unlabelled = [(id, row[-1]) for id, row in zip(ids, rows, strict=True)]
        print(
            f"day {day:2} {mishap or '':13} {judge.serving} {judge.score(judge.serving):.3f}",
            f"answering: {sorted(answering)}",
            flush=True,
        )

    failed = [event for event in product.events() if "failed" in (event["state"], event["run_state"])]
    judge.faults += [f"a run failed: {event['reason']}" for event in failed]
    notices = [notice["kind"] for notice in product("notify", "history", "--limit", "10000")]
    print(
        f"{judge.promotions} promotions, {judge.improvements} clear improvements,",
        f"{len(judge.rolled_back)} rolled back",
    )
    print("notices:", {kind: notices.count(kind) for kind in sorted(set(notices))})
    for expected in ("promoted", "withdrawn", "drift", "score", "set_aside"):
        if expected not in notices:
            judge.faults.append(f"no notice of the kind {expected}")
    return judge.faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[2] / "build")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        product = Product(build, arguments.days)
        try:
            faults = simulate(product, arguments.days, arguments.seed)
            if faults:
                print(*(notice["text"] for notice in product("notify", "history")), sep="\n")
        finally:
            product("engine", "stop")
    print("\n".join(faults) or "No faults.")
    return 1 if faults else 0


sys.exit(main())
