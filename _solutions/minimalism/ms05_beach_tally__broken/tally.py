"""Figures for the beach clean's public page."""

import csv
import logging
from collections.abc import Iterator
from datetime import date

log = logging.getLogger(__name__)


def read_rows(path: str) -> Iterator[dict]:
    with open(path, newline="", encoding="utf-8") as file:
        yield from csv.DictReader(file)


def latest_clean(path: str) -> date | None:
    days = []
    for row in read_rows(path):
        try:
            days.append(date.fromisoformat(row["date"]))
        except ValueError:
            log.warning("Leaving out %s", row)
    return max(days, default=None)


def bags_by_beach(path: str) -> dict[str, int]:
    totals = {}
    for row in read_rows(path):
        totals[row["beach"]] = totals.get(row["beach"], 0) + int(row["bags"])
    return totals
