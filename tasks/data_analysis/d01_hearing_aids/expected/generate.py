"""Synthetic crossover trials. Run it to rewrite data/."""

import random
from datetime import date, timedelta
from pathlib import Path

HEADER = "clinic,participant,date,aid,score"
VISIBLE = 11, {"Ashby": "%Y-%m-%d", "Brill": "%d/%m/%Y", "Corfe": "%m/%d/%Y", "Dent": "%d.%m.%Y"}, 110


def written(rng, level):
    """An entry, and the score that it stands for."""
    words = rng.choices([50, 25], [30, 1])[0]
    right = min(words, max(0, round(level * words / 100)))
    score = 100 * right / words
    styles = [f"{right}/{words}", f"{score:g}", f"{score:g}%", f"{right} of {words}"]
    return rng.choices(styles, [30, 60, 9, 1])[0], score


def generate(seed, clinics, size):
    """The file's text, and the rows that a right reading gives."""
    rng = random.Random(seed)
    lines, truth = [], []
    for clinic, style in clinics.items():
        rows, corrections = [], []
        for number in range(1, size + 1):
            aids = ["standard", "new"] if rng.random() < 0.7 else ["new", "standard"]
            day = date(2025, 1, 2) + timedelta(rng.randrange(300))
            level, results = rng.gauss(62, 19), []
            for visit, aid in enumerate(aids, 1):
                entry, score = written(rng, level + 0.4 * (aid == "new") + 6 * visit + rng.gauss(0, 4))
                when = (day + timedelta(rng.randrange(14, 45) * (visit - 1))).strftime(style)
                fate = rng.random()
                if fate < 0.04:
                    entry, score = rng.choice(["", "absent", "999", "-1"]), None
                if fate > 0.98:
                    continue
                name = rng.choices([f"P{number:03}", f"p{number}", f"{number}"], [96, 2, 2])[0]
                spelling = rng.choices([aid, aid.title(), f"{aid} "], [96, 2, 2])[0]
                row = f"{clinic},{name},{when},{spelling},{entry}"
                if fate < 0.02 or 0.5 < fate < 0.53:
                    slip = (day + timedelta(rng.choice([-20, 60]))).strftime(style)
                    rows.append(f"{clinic},P{number:03},{slip},{aid},{rng.randrange(10, 50) * 2}")
                    corrections.append(row)
                else:
                    rows.append(row)
                if score is not None:
                    results.append((clinic, number, visit, aid, score))
            if len(results) == 2:
                truth += results
        rng.shuffle(rows)
        lines += [HEADER, *rows, *corrections]
    return "\n".join(lines) + "\n", sorted(truth)


if __name__ == "__main__":
    (Path(__file__).parents[1] / "data" / "visits.csv").write_text(generate(*VISIBLE)[0])
