"""Synthetic feeding trials. Run it to rewrite data/."""

import random
from pathlib import Path

VISIBLE = 4, {"Alder": 6, "Birch": 8, "Cedar": 7, "Elm": 8, "Hazel": 5}, 12


def weight_text(rng, grams):
    styles = [f"{grams}", f"{grams} g", f"{grams / 1000:.3f} kg", f"{grams / 1000:.3f}kg", f'"{grams:,}"']
    return rng.choices(styles, [80, 5, 12, 1, 2])[0]


def weighings(rng, start, grams):
    """The rows of one fish in one file, and whether they give its weight."""
    fate, good = rng.random(), f"{start},{weight_text(rng, grams)}"
    failed = f"{start},{rng.choice(['0', 'ERR', '', '-1'])}"
    if fate < 0.015:
        return [failed], False
    if fate < 0.04:
        return [good, failed], True
    if fate < 0.06:
        return [f"{start},{grams + 300}", good], True
    return [good], True


def generate(seed, halls, fish_a_tank):
    """The files, and a row of (tag, hall, tank, feed, gain, feeder) for each fish with both weights."""
    rng = random.Random(seed)
    feeders, tanks, stocking, harvest, truth = [], [], [], [], []
    tags = iter(rng.sample(range(0x1000, 0x200000), 9000))
    for place, (hall, size) in enumerate(halls.items()):
        drawn, level, tank = rng.sample(range(1, size + 1), size // 2 - place % 2), rng.gauss(900, 120), 0
        for feeder in range(1, size + 1):
            feed = "trial" if feeder in drawn else "usual"
            feeders.append(f"{hall},F{feeder},{feed}")
            typical = level + 20 * (feed == "trial") + rng.gauss(0, 35)
            for _ in range(rng.choice([1, 1, 2, 3])):
                tank += 1
                tanks.append(f"{hall},{tank},F{feeder}")
                for _ in range(fish_a_tank):
                    tag, grams = next(tags), rng.randrange(180, 260)
                    gain = round(rng.gauss(typical, 50) / 10) * 10
                    name = f"T{tank:02}" if place == 2 else tank
                    rows, stocked = weighings(rng, f"{tag:06X},{hall},{name}", grams)
                    stocking += rows
                    if rng.random() < 0.08 or (place, feeder) == (1, 3):
                        continue
                    printed = rng.choices([f"{tag:06X}", f"{tag:x}", f"0x{tag:06x}"], [85, 14, 1])[0]
                    found_in = max(1, tank - (rng.random() < 0.05))
                    rows, harvested = weighings(rng, f"{printed},{hall},{found_in}", grams + gain)
                    harvest.append(rows)
                    if stocked and harvested:
                        truth.append((f"{tag:06X}", hall, tank, feed, gain, feeder))
        harvest += [[f"NOTAG,{hall},1,{rng.randrange(900, 1300)}"]]
    rng.shuffle(harvest)
    files = {
        "feeders.csv": ["hall,feeder,feed", *feeders],
        "tanks.csv": ["hall,tank,feeder", *tanks],
        "stocking.csv": ["tag,hall,tank,weight", *stocking],
        "harvest.csv": ["tag,hall,tank,weight", *(row for rows in harvest for row in rows)],
    }
    return {name: "\n".join(lines) + "\n" for name, lines in files.items()}, sorted(truth)


if __name__ == "__main__":
    for file_name, text in generate(*VISIBLE)[0].items():
        (Path(__file__).parents[1] / "data" / file_name).write_text(text)
