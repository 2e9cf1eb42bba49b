"""Trains on a random table, writes further rows in every format and in random spellings, and prints
how far each one's predictions are from the plain rows'. Takes the `trainyard` program and a seed."""

import csv
import datetime
import io
import json
import random
import subprocess
import sys
import urllib.request

import openpyxl
import pyarrow
import pyarrow.parquet

TRAINYARD, SEED = sys.argv[1], int(sys.argv[2])
chance = random.Random(SEED)
COLUMNS = ["job", "zip", "price", "share", "day", "member", "rooms", "gap", "label"]


def random_row():
    row = {
        "job": chance.choice(["clerk", "Köchin", "pilot", "NA"]),
        "zip": chance.choice(["00501", "07030", "94110"]),
        "price": chance.randrange(-50_000, 300_000) / 100
        if chance.random() < 0.7
        else chance.randrange(1000, 3000),
        "share": chance.randrange(1000) / 1000,
        "day": datetime.date(2024, 1, 1) + datetime.timedelta(chance.randrange(365)),
        "member": chance.random() < 0.5,
        "rooms": chance.randrange(1, 6),
        "gap": None if chance.random() < 0.2 else chance.randrange(100) / 4,
    }
    score = (
        (row["job"] == "clerk") + (row["zip"] == "00501") + row["price"] / 2000 + row["share"] + row["member"]
    )
    return row | {"label": score + row["day"].month / 12 + row["rooms"] / 5 + chance.gauss(0, 0.3) > 3.3}


class Locale:
    """The habits of one person's computer."""

    def __init__(self):
        self.comma = chance.random() < 0.5
        self.delimiter = ";" if self.comma else chance.choice([",", "\t"])
        self.dates = chance.choice(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y-%m-%d", "%d %b %Y"])

    def number(self, text):
        return text.translate(str.maketrans(".,", ",.")) if self.comma else text

    def spell(self, name, value, freely):
        """Training keeps to one spelling of each category, since two would be two categories."""
        pick = chance.choice if freely else lambda choices: choices[0]
        if value is None:
            return pick(["", "NA", "n/a", "-", "NaN"])
        if name == "job":
            return pick([value, value.upper(), f" {value} ", value.lower()]) if value != "NA" else "Namibia"
        if name == "zip":
            return pick([value, value.lstrip("0"), value.lstrip("0") + ".0"])
        if name == "price":
            digits = chance.choice([f"{abs(value):.2f}", f"{abs(value):,.2f}", f"{abs(value):,.2f} €"])
            if value == int(value) and freely and self.comma:
                digits = f"{abs(value):,.0f}"
            return self.number(chance.choice(["-{}", "({})"]).format(digits) if value < 0 else digits)
        if name == "share":
            return self.number(pick([f"{value * 100:.1f}%", f"{value:.4f}"]))
        if name == "day":
            return value.strftime(pick([self.dates, "%Y-%m-%d"]))
        if isinstance(value, bool):
            return pick([str(value), str(value).upper(), str(int(value)), "yes" if value else "no"])
        return self.number(pick([str(value), f"{value:.2f}"]))

    def spelt(self, rows, freely=True):
        return [{name: self.spell(name, row[name], freely) for name in COLUMNS} for row in rows]

    def write_csv(self, path, rows, freely=True):
        names = chance.sample(COLUMNS, len(COLUMNS))
        with open(path, "w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file, delimiter=self.delimiter)
            writer.writerow([name.upper() if freely else name for name in names])
            writer.writerows([row[name] for name in names] for row in self.spelt(rows, freely))


def plain(rows):
    return [row | {"job": row["job"].replace("NA", "Namibia")} for row in rows]


def write_workbook(path, rows):
    book = openpyxl.Workbook()
    book.active.append(COLUMNS)
    for row in plain(rows):
        book.active.append([int(row[name]) if name == "zip" else row[name] for name in COLUMNS])
        book.active.cell(book.active.max_row, COLUMNS.index("share") + 1).number_format = "0.0%"
    book.save(path)


def trainyard(*arguments):
    done = subprocess.run([TRAINYARD, *arguments], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"seed {SEED}, {arguments}: {done.stdout}{done.stderr}")
    return done.stdout


def predictions_for(path):
    rows = csv.DictReader(io.StringIO(trainyard("predict", "spelt@latest", path)))
    return [float(row["probability_true"]) for row in rows]


def ask(endpoint, instances):
    request = urllib.request.Request(
        endpoint["url"],
        json.dumps({"instances": instances}, default=str).encode(),
        {"Authorization": f"Bearer {endpoint['token']}"},
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return [row["probabilities"]["true"] for row in json.load(answer)["predictions"]]


def main():
    home, abroad = Locale(), Locale()
    home.write_csv("train.csv", [random_row() for _ in range(400)], freely=False)
    steps = {
        "load": {"uses": "table.read", "with": {"path": "train.csv"}},
        "split": {"uses": "table.split", "inputs": {"table": "load.table"}},
        "train": {
            "uses": ["train.network", "train.trees"][SEED % 2],
            "inputs": {"train": "split.train"},
            "with": {"target": "label", "categorical": ["rooms"]},
        },
        "keep": {"uses": "model.register", "inputs": {"model": "train.model"}, "with": {"name": "spelt"}},
    }
    with open("pipeline.yaml", "w") as file:
        json.dump({"steps": steps}, file)
    trainyard("run", "pipeline.yaml")

    rows = [random_row() for _ in range(80)]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(plain(rows)), "plain.parquet")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(home.spelt(rows)), "text.parquet")
    home.write_csv("home.csv", rows)
    abroad.write_csv("abroad.csv", rows)
    write_workbook("rows.xlsx", rows)
    with open("lines.json", "w") as file:
        file.writelines(json.dumps(row) + "\n" for row in home.spelt(rows))
    with open("columns.json", "w") as file:
        json.dump(
            {name: dict(enumerate(row[name] for row in plain(rows))) for name in COLUMNS}, file, default=str
        )

    files = ["text.parquet", "home.csv", "abroad.csv", "rows.xlsx", "lines.json", "columns.json"]
    given = {path: predictions_for(path) for path in files}
    # A row alone shows nothing of its notation.
    expected = predictions_for("plain.parquet")
    home.write_csv("one.csv", rows[:1])
    given["one.csv"] = predictions_for("one.csv") + expected[1:]
    endpoint = json.loads(trainyard("--json", "endpoints", "deploy", "spelt", "spelt@latest"))
    given["plain request"] = ask(endpoint, plain(rows))
    given["spelt request"] = ask(endpoint, home.spelt(rows))
    trainyard("endpoints", "delete", "spelt")

    def accuracy(path):
        return json.loads(trainyard("--json", "models", "evaluate", "spelt@latest", path))["metrics"][
            "accuracy"
        ]

    apart = {name: max(abs(a - b) for a, b in zip(expected, own, strict=True)) for name, own in given.items()}
    apart["accuracy"] = abs(accuracy("abroad.csv") - accuracy("plain.parquet"))
    print(json.dumps({"spread": max(expected) - min(expected), "apart": apart}))


main()
