"""Monthly use from a log of meter readings."""

import argparse
import hashlib
import json
from datetime import date, timedelta
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

PRECEDENCE = {"estimate": 0, "read": 1, "fit": 2}


def totals(data):
    return {account: _totals_of(log) for account, log in data["accounts"].items()}


def _totals_of(log):
    by_day = {entry["day"]: entry for entry in sorted(log, key=lambda entry: PRECEDENCE[entry["kind"]])}
    last_seen = max(day for day, entry in by_day.items() if entry["kind"] != "estimate")
    rows, total, dial, size = [], 0, None, None
    for day, entry in sorted(by_day.items()):
        if entry["kind"] == "estimate" and day < last_seen:
            continue
        if rows:
            used = (entry.get("old_dial", entry["dial"]) - dial) % size
            total += used
        dial = entry["dial"]
        if entry["kind"] == "fit":
            size = 10 ** entry["digits"]
        rows.append([day, total])
    return rows


def months(data):
    return {account: _months_of(rows) for account, rows in data["totals"].items()}


def _months_of(rows):
    used = {}
    points = [(date.fromisoformat(day), total) for day, total in rows]
    for (start, low), (end, high) in pairwise(points):
        day, reached = start, low
        while day < end:
            until = min(end, (day.replace(day=28) + timedelta(days=4)).replace(day=1))
            total = round(low + Fraction((high - low) * (until - start).days, (end - start).days))
            month = f"{day:%Y-%m}"
            used[month] = used.get(month, 0) + total - reached
            day, reached = until, total
    return used


STEPS = [totals, months]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", type=int, required=True)
    parser.add_argument("--in", dest="source", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    given = options.source.read_bytes()
    data = json.loads(given)["data"]
    step = STEPS[options.step - 1]
    data[step.__name__] = step(data)
    provenance = hashlib.sha256(given).hexdigest()
    options.out.write_text(json.dumps({"step": options.step, "data": data, "provenance": provenance}))


if __name__ == "__main__":
    main()
