"""Synthetic reports of bread sales. Run it to rewrite data/."""

import math
import random
from datetime import date, timedelta
from pathlib import Path

import pandas as pd

VISIBLE = 2, ["Abbey", "Bridge", "Castle", "Dock", "Elm Row", "Ferry"]
FIRST, DAYS = date(2025, 1, 6), 200


def generate(seed, shops):
    """The reports as they stand on the last day, and the true sales up to a fortnight later."""
    rng = random.Random(seed)
    reports, sales = [], []
    for place, shop in enumerate(shops):
        size, lift = rng.uniform(150, 400), rng.uniform(1.35, 1.55)
        week = [math.exp(rng.gauss(0, 0.25)) for _ in range(7)]
        if place % 3 == 0:
            week[rng.choice([0, 2, 6])] = 0
        change_day, change = rng.randrange(110, 140), [1.6, 0.6, 1][(place + seed) % 3]
        for offset in range(DAYS + 14):
            day, promotion = FIRST + timedelta(offset), int(rng.random() < 0.2)
            level = size * (change if offset >= change_day else 1) * week[day.weekday()] * lift**promotion
            loaves = round(level * math.exp(rng.gauss(0, 0.055)))
            sales.append((shop, str(day), promotion, loaves))
            delay = rng.choice([1, 1, 2, 3, 5])
            counts = {delay: loaves}
            if rng.random() < (0.9 if place == 1 else 0.1):
                counts[0] = round(loaves * rng.uniform(0.35, 0.55))
            if rng.random() < 0.02:  # a slip of the finger, put right weeks later
                counts |= {delay: loaves * 10, delay + rng.randrange(10, 25): loaves}
            if rng.random() < 0.015:
                continue
            for wait, count in counts.items():
                if offset + wait < DAYS:
                    customers = round(min(count, loaves) * rng.uniform(0.68, 0.72))
                    reports.append((shop, str(day), promotion, str(day + timedelta(wait)), customers, count))
    rng.shuffle(reports)
    return (
        pd.DataFrame(reports, columns=["shop", "date", "promotion", "reported", "customers", "loaves"]),
        pd.DataFrame(sales, columns=["shop", "date", "promotion", "loaves"]),
    )


if __name__ == "__main__":
    generate(*VISIBLE)[0].to_csv(Path(__file__).parents[1] / "data" / "reports.csv", index=False)
