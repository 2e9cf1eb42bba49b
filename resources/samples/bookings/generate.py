"""Prints bookings.csv: made-up messages to a restaurant, each with the booking that it asks for."""

import csv
import json
import random
import sys

NAMES = "Ada Ben Chen Dana Emil Farah Gus Hana Ivo Jun Kofi Lena Mateo Noor Omar Pia Ravi Sara Tom Uma"
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight"}
MESSAGES = [
    "Hi, this is {name}. Could we have a table for {count} on {day} at {hour} pm?",
    "{day}, {hour} pm, {count} people please. The name is {name}.",
    "We are {count} and would like to come at {hour} pm on {day}. Thanks, {name}",
    "Please book {count} seats for {name}, {day} at {hour} pm.",
    "Is there room for {count} at {hour} pm this {day}? It's for {name}.",
    "{name} here. I'd like to reserve for {day} at {hour} pm. There will be {count} of us.",
]

chance = random.Random(1)
rows: dict[str, str] = {}
while len(rows) < 320:
    name, day = chance.choice(NAMES.split()), chance.choice(DAYS)
    guests, hour = chance.choice(list(COUNTS)), chance.randint(5, 9)
    count = chance.choice([COUNTS[guests], str(guests)])
    message = chance.choice(MESSAGES).format(name=name, day=day, hour=hour, count=count)
    rows[message] = json.dumps({"name": name, "guests": guests, "day": day, "hour": hour})
csv.writer(sys.stdout, lineterminator="\n").writerows([("message", "booking"), *rows.items()])
