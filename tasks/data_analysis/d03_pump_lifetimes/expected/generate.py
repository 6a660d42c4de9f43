"""Synthetic pump registers. Run it to rewrite data/."""

import random
from datetime import date, timedelta
from pathlib import Path

HEADER = "maker,serial,fitted,removed,reason"
VISIBLE = 3, {"Aquila": 3300, "Borum": 2700, "Corvo": 3000}, 420, date(2016, 1, 1)
LAST_DAY = date(2025, 9, 30)
FAULTS = {
    "seized": 40,
    "motor burnt out": 30,
    "worn bearing": 20,
    "Seized": 4,
    "impeller cracked": 4,
    "shaft snapped": 2,
}
LOSSES = {"well ran dry": 12, "stolen": 5, "borehole collapsed": 2, "well casing cracked": 2}


def pick(rng, weights):
    return rng.choices(list(weights), list(weights.values()))[0]


def history(rng, scale):
    """Spells as (fitted, removed, reason), where the last has None for both if it has not ended."""
    day, spells = date(1997, 1, 1) + timedelta(rng.randrange(10_300)), []
    left = 10 * (1 + int(rng.weibullvariate(scale, 1.8) / 10))
    while day <= LAST_DAY:
        length = min(left, 10 * (1 + int(rng.expovariate(1 / 500))))
        left -= length
        end = day + timedelta(length)
        if end > LAST_DAY:
            return [*spells, (day, None, None)]
        reason = pick(
            rng, FAULTS if not left else LOSSES if rng.random() < 0.3 else {"moved": 9, "to store": 3}
        )
        spells.append((day, end, reason))
        if reason in LOSSES or (not left and rng.random() < 0.85):
            break
        left = left or rng.randrange(200, 2000)
        day = end + timedelta(rng.choice([0, rng.randrange(400)]))
    return spells


def generate(seed, makers, size, opened):
    """The file's text, and each listed pump's spells."""
    rng = random.Random(seed)
    lines, pumps = [], {}
    for maker, scale in makers.items():
        for number in range(size):
            serial, spells = f"W{number + 100}", history(rng, scale)
            if spells[-1][1] and spells[-1][1] <= opened:
                continue
            pumps[maker, serial] = spells
            for fitted, removed, reason in spells:
                style = pick(rng, {"%Y-%m-%d": 90, "%d-%b-%y": 9, "%Y%m%d": 1})
                end = (
                    removed.strftime(style) if removed else pick(rng, {"": 16, "9999-12-31": 3, "in use": 1})
                )
                for _ in range(1 + (rng.random() < 0.025)):
                    spelling = serial.lower() if rng.random() < 0.05 else serial
                    lines.append(f"{maker},{spelling},{fitted.strftime(style)},{end},{reason or ''}")
                    style = "%Y-%m-%d"
    rng.shuffle(lines)
    return "\n".join([HEADER, *lines, ""]), pumps


if __name__ == "__main__":
    (Path(__file__).parents[1] / "data" / "register.csv").write_text(generate(*VISIBLE)[0])
