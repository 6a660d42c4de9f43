"""A feeding trial, randomised by feeder within halls."""

import re
from decimal import Decimal
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

UNIT = ["hall", "feeder"]
WEIGHT = re.compile(r"([\d.]+) ?(k?)g?")


def fish_gains(folder) -> pd.DataFrame:
    return _fish(folder)[["hall", "tank", "feed", "gain"]]


def compare_feeds(folder) -> dict:
    units = _units(folder)
    differences, observed = [], 0
    chances = np.ones(1)  # of each doubled rank sum, which is whole even with ties
    for _, hall in units.groupby("hall"):
        trial = hall["feed"] == "trial"
        differences += [a - b for a in hall["gain"][trial] for b in hall["gain"][~trial]]
        doubled = (2 * hall["gain"].rank()).astype(int)
        observed += int(doubled[trial].sum())
        counts = np.bincount([sum(drawn) for drawn in combinations(doubled, trial.sum())])
        chances = np.convolve(chances, counts / counts.sum())
    if not differences:
        raise ValueError("no hall has responses on both feeds")
    sums = np.arange(len(chances))
    expected = round(sums @ chances)
    return {
        "units": len(units),
        "shift": float(np.median(differences)),
        "rank_sum": observed / 2,
        "p_value": float(chances[abs(sums - expected) >= abs(observed - expected)].sum()),
    }


def plot_responses(folder, png_path) -> Figure:
    figure = Figure()
    axes = figure.subplots(subplot_kw={"ylabel": "Median gain (g)"})
    for feed, units in _units(folder).groupby("feed"):
        axes.scatter(units["hall"], units["gain"], label=feed)
    axes.legend()
    figure.savefig(png_path, format="png")
    return figure


def _units(folder) -> pd.DataFrame:
    return _fish(folder).groupby(["hall", "tank", "feed"], as_index=False)["gain"].median()


def _fish(folder) -> pd.DataFrame:
    stocked, harvested = (_weighings(Path(folder, name)) for name in ("stocking.csv", "harvest.csv"))
    fish = stocked.merge(harvested[["tag", "weight"]], on="tag", suffixes=("", "_at_harvest"))
    fish["tank"] = fish["tank"].str.removeprefix("T").astype(int)
    fish["gain"] = fish["weight_at_harvest"] - fish["weight"]
    fish = fish.merge(pd.read_csv(Path(folder, "tanks.csv")), on=["hall", "tank"])
    return fish.merge(pd.read_csv(Path(folder, "feeders.csv")), on=UNIT).set_index("tag").sort_index()


def _weighings(path: Path) -> pd.DataFrame:
    rows = pd.read_csv(path, dtype=str, keep_default_na=False)
    rows["weight"] = rows["weight"].map(_grams)
    rows = rows[(rows["tag"] != "NOTAG") & (rows["weight"] > 0)]
    return rows.assign(tag=[f"{int(tag, 16):06X}" for tag in rows["tag"]]).drop_duplicates("tag", keep="last")


def _grams(text: str) -> int:
    match = WEIGHT.fullmatch(text.replace(",", ""))
    return int(Decimal(match[1]) * (1000 if match[2] else 1)) if match else 0
