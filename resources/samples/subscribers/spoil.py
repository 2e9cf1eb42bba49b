"""Writes customers.csv and usage.csv: 3,000 rows of the churn sample, as two offices might keep them."""

import csv
import random
from pathlib import Path

HERE = Path(__file__).parent
CUSTOMER_COLUMNS = ["state", "account_length", "international_plan", "voice_mail_plan", "churn"]
USAGE_COLUMNS = {
    "day_minutes": "total_day_minutes",
    "evening_minutes": "total_eve_minutes",
    "night_minutes": "total_night_minutes",
    "international_minutes": "total_intl_minutes",
    "international_calls": "total_intl_calls",
    "service_calls": "number_customer_service_calls",
}

chance = random.Random(1)
with (HERE.parent / "churn/churn.csv").open() as source:
    rows = list(csv.DictReader(source))[:3000]

customers = [["Customers at the end of the quarter"], [], ["customer", *CUSTOMER_COLUMNS]]
usage = []
for number, row in enumerate(rows, 1001):
    customer = [f"C{number}", *(row[column] for column in CUSTOMER_COLUMNS)]
    customers += [customer] * (2 if chance.random() < 0.01 else 1)
    used = ["n/a" if chance.random() < 0.005 else row[column] for column in USAGE_COLUMNS.values()]
    if chance.random() > 0.01:
        usage.append([f"c{number}" if chance.random() < 0.1 else f"C{number}", *used])
chance.shuffle(usage)

with (HERE / "customers.csv").open("w") as file:
    csv.writer(file, delimiter=";", lineterminator="\n").writerows(customers)
with (HERE / "usage.csv").open("w") as file:
    csv.writer(file, lineterminator="\n").writerows([["customer", *USAGE_COLUMNS], *usage])
