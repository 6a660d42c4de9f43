"""Synthetic bat surveys. Run it to rewrite data/."""

import math
import random
from datetime import datetime, timedelta
from pathlib import Path

import pandas as pd

VOICES = {"barbastelle": (36, 20, 4.2, 80), "myotis": (44, 29, 4.2, 80), "serotine": (36, 27, 6.0, 104)}
SPREADS = 0.07, 0.13, 0.13, 0.14
# One reports Hz and seconds, and one plays calls back ten times slower.
DETECTORS = {"Echo2": (1, 1, 1, 1), "Noctua": (1000, 1000, 0.001, 0.001), "TX10": (0.1, 0.1, 10, 10)}
COLUMNS = [
    "site",
    "recorded",
    "ring",
    "detector",
    "peak",
    "bandwidth",
    "duration",
    "gap",
    "drawer",
    "species",
]


def generate(seed, outings=130):
    rng = random.Random(seed)
    rows, ringed = [], []
    for outing in range(outings):
        site = f"S{outing % 9 + 1}"
        dusk = datetime(2025, 5, 1, 21) + timedelta(days=outing // 9 * 2 + rng.randrange(2))
        detector = rng.choice(list(DETECTORS))
        for _ in range(3):
            if ringed and rng.random() < 0.08:
                species, voice, number = rng.choice(ringed)
            else:
                species = rng.choice(list(VOICES))
                voice = [v * math.exp(rng.gauss(0, s)) for v, s in zip(VOICES[species], SPREADS, strict=True)]
                number = 1000 + len(ringed) if rng.random() < 0.7 else None
                if number:
                    ringed.append((species, voice, number))
            ring = number and rng.choices([f"K{number}", f"k-{number}", f"K {number}"], [8, 1, 1])[0]
            released = dusk + timedelta(minutes=rng.randrange(420))
            for call in range(3):
                values = [
                    float(f"{v * unit * math.exp(rng.gauss(0, 0.015)):.4g}")
                    for v, unit in zip(voice, DETECTORS[detector], strict=True)
                ]
                if call == 2 and rng.random() < 0.15:
                    values[3] = -1.0
                when = f"{released + timedelta(minutes=call):%Y-%m-%d %H:%M}"
                drawer = f"D{list(VOICES).index(species) * 2 + rng.randrange(2) + 1}"
                rows.append([site, when, ring, detector, *values, drawer, species])
    rng.shuffle(rows)
    return pd.DataFrame(rows, columns=COLUMNS)


if __name__ == "__main__":
    generate(1).to_csv(Path(__file__).parents[1] / "data" / "calls.csv", index=False)
