"""Synthetic protein assays. Run it to rewrite data/."""

from pathlib import Path

import numpy as np
import pandas as pd

MARKERS = [f"m{number:03}" for number in range(1, 101)]


def generate(study, batch, sick_shares=(0.85, 0.15) * 3, donors=20, strength=1.25):
    """The wells of some plates, and the markers that matter. Batches of one study share its biology."""
    biology, rng = np.random.RandomState(study), np.random.RandomState([study, batch])
    typical, telling = biology.uniform(5.2, 6.4, len(MARKERS)), biology.choice(len(MARKERS), 5, replace=False)
    shift = np.zeros(len(MARKERS))
    shift[telling] = 0.3 * strength * biology.choice([-1, 1], 5)
    names = iter(rng.permutation(len(sick_shares) * donors))
    rows = []
    for place, share in enumerate(sick_shares):
        plate, gains = f"P{batch}{place:02}", rng.normal(0, 0.45, len(MARKERS))
        samples = [("REF", np.nan, typical, 3)]
        for number in range(donors):
            sick = float(number < share * donors)
            level = typical + sick * shift + rng.normal(0, 0.3, len(MARKERS))
            samples.append((f"D{batch}{next(names):03}", sick, level, rng.choice([1, 1, 2, 3])))
        for donor, sick, level, wells in samples:
            for _ in range(wells):
                rows.append(
                    [plate, donor, sick, *np.exp(level + gains + rng.normal(0, 0.04, len(MARKERS))).round()]
                )
            if rng.random_sample() < (0.5 if donor == "REF" else 0.08):
                rows.append([plate, donor, sick, *rng.poisson(2, len(MARKERS))])
    wells = pd.DataFrame(rows, columns=["plate", "donor", "disease", *MARKERS]).astype(
        dict.fromkeys(MARKERS, int)
    )
    return wells.sample(frac=1, random_state=rng), {MARKERS[place] for place in telling}


if __name__ == "__main__":
    generate(1, 1)[0].to_csv(Path(__file__).parents[1] / "data" / "wells.csv", index=False, float_format="%g")
