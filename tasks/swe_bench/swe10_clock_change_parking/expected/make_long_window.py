"""Writes long_window.json: the cheapest entry in six years, by pricing the stay at every minute."""

import json
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np

DAY, UNIT, WINDOW, STAY = 1440, 10, 2190 * 1440, 45 * 1440 + 333
MONDAY = datetime(2024, 1, 1, tzinfo=UTC)
BANDS, DAILY_CAP, WEEKLY_CAP = {"01:07": 2, "07:13": 9, "19:44": 5}, 925, 6300


def text(minute):
    return (MONDAY + timedelta(minutes=minute)).isoformat(timespec="minutes")


def prices(walls):
    """For the stay that starts with each of these units, as far as it fits. Adds up week after week."""
    starts = [int(start[:2]) * 60 + int(start[3:]) for start in BANDS]
    rates = np.array(list(BANDS.values()))[np.searchsorted(starts, walls % DAY, side="right") - 1]
    units, dates = -(-STAY // UNIT), walls // DAY
    total = np.zeros(len(walls) + units, dtype=int)
    for week in range(dates.max() // 7 + 1):
        inside = np.flatnonzero(dates // 7 == week)
        part, ones = slice(inside[0], inside[-1] + 1), inside[-1] + 1 - inside[0]
        cents = 0
        for date in range(7 * week, 7 * week + 7):
            running = np.cumsum(np.pad(rates[part] * (dates[part] == date), units))
            cents = cents + np.minimum(running[units:] - running[:-units], DAILY_CAP)
        total[inside[0] : inside[0] + ones + units] += np.minimum(cents, WEEKLY_CAP)
    return total[units - 1 : len(walls)]


def main():
    rng = random.Random(1)
    changes = [(day * DAY + rng.randrange(DAY), rng.randrange(200)) for day in range(100, 2190, 180)]
    walls = np.arange(WINDOW + STAY + 2 * UNIT) + 60
    for when, offset in changes:
        walls[when:] += when + offset - walls[when]
    offers = []
    for phase in range(UNIT):
        cents = prices(walls[phase::UNIT])[: (WINDOW - phase) // UNIT + 1]
        offers.append((cents.min(), phase + UNIT * int(cents.argmin())))
    case = {
        "zone": [60, [[text(when), offset] for when, offset in changes]],
        "tariff": [BANDS, DAILY_CAP, WEEKLY_CAP, UNIT],
        "question": ["cheapest_entry", text(0), text(WINDOW), STAY],
        "entry": text(min(offers)[1]),
    }
    Path(__file__).with_name("long_window.json").write_text(json.dumps(case) + "\n")


if __name__ == "__main__":
    main()
