"""Synthetic groundwater results. Run it to rewrite data/."""

import math
import random
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

HEADER = "well,substance,date,kind,result,unit"
VISIBLE = (
    2,
    ["01", "1", "2A", "NA", "NB", "N7", "7", "12", "SE", "SW", "3E1"],
    {"As": 4, "Cd": 0.5, "Na": 2100, "Ni": 9, "Zn": 57},
    22,
)
UNITS = {
    "ug/L": 0,
    "mg/L": 3,
    "\N{MICRO SIGN}g/L": 0,
    "\N{GREEK SMALL LETTER MU}g/L": 0,
    "mg/l": 3,
    "ng/L": -3,
}


def written(rng, value, detected):
    unit = rng.choices(list(UNITS), [58, 30, 8, 1, 2, 1])[0]
    number = value.scaleb(-UNITS[unit]).normalize()
    if not detected:
        return rng.choices([f"<{number:f}", f"< {number:f}", f"ND({number:f})"], [92, 5, 3])[0] + f",{unit}"
    return (
        rng.choices(
            [f"{number:f}", f'"{number:,f}"' if number >= 1000 else f"{number:f}", f"{number:.1E}"],
            [88, 10, 2],
        )[0]
        + f",{unit}"
    )


def generate(seed, wells, substances, visits):
    """The file's text, and the rows that a right reading gives, with exact values."""
    rng = random.Random(seed)
    batches, truth = [], []
    for place, well in enumerate(wells):
        count = {3: visits, 4: 5, 5: 7}.get(place, visits - rng.randrange(4))
        days = [date(2015, 1, 10) + timedelta(91 * visit + rng.randrange(40)) for visit in range(count)]
        for substance, typical in substances.items():
            slope, level = rng.choice([0, 0, 0, 0.6, -0.6, 1.2]), rng.gauss(0, 0.5)
            for visit, day in enumerate(days):
                amount = typical * math.exp(level + slope * (visit / count - 0.5) + rng.gauss(0, 0.25))
                limit = Decimal(rng.choice(["5", "2.1"] if visit < count / 2 else ["2.1", "1"]))
                value = max(Decimal(f"{amount:.2g}"), limit)
                detected, fate, start = (
                    Decimal(f"{amount:.2g}") >= limit,
                    rng.random(),
                    f"{well},{substance},{day}",
                )
                kind = "ROUTINE" if rng.random() < 0.02 else "routine"
                rows = [f"{start},{kind},{written(rng, value, detected)}"]
                nothing = f"{start},routine,{rng.choice(['', 'dry', 'broken', '-999'])},ug/L"
                if fate < 0.02:
                    batches.append([nothing])
                    continue
                if fate < 0.035:
                    rows.append(nothing)
                elif fate < 0.055:
                    rows.insert(0, f"{start},routine,{written(rng, value * 10, True)}")
                elif fate < 0.09:
                    rows.append(f"{start},{rng.choice(['blank', 'spike'])},{written(rng, value * 2, True)}")
                batches.append(rows)
                truth.append((well, substance, str(day), value, detected))
    rng.shuffle(batches)
    return "\n".join([HEADER, *(row for rows in batches for row in rows), ""]), sorted(truth)


if __name__ == "__main__":
    (Path(__file__).parents[1] / "data" / "results.csv").write_text(generate(*VISIBLE)[0], encoding="utf-8")
