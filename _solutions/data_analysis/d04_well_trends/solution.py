"""Trends in concentrations, some of which are known only to lie below a limit."""

import csv
import math
import re
from decimal import Decimal

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy import stats

SERIES = ["well", "substance"]
RESULT = re.compile(r"(< ?|ND\()?(\d[\d.]*(?:E[+-]\d+)?)\)?")
POWERS = {"n": -3, "u": 0, "\N{MICRO SIGN}": 0, "\N{GREEK SMALL LETTER MU}": 0, "m": 3}
FEWEST_RESULTS = 6
DISCOVERY_RATE = 0.05


def load_results(path) -> pd.DataFrame:
    results = {}
    with open(path, encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            match = RESULT.fullmatch(row["result"].replace(",", ""))
            if match and row["kind"].lower() == "routine":
                # Scaled as a decimal, so that equal amounts in different units stay equal.
                value = float(Decimal(match[2]).scaleb(POWERS[row["unit"][0]]))
                results[row["well"], row["substance"], row["date"]] = value, not match[1]
    rows = sorted(key + result for key, result in results.items())
    return pd.DataFrame(rows, columns=[*SERIES, "date", "value", "detected"])


def trends(path) -> pd.DataFrame:
    rows = []
    for key, series in load_results(path).groupby(SERIES):
        s, deviation = _score(series["value"].to_numpy(), series["detected"].to_numpy())
        if len(series) >= FEWEST_RESULTS and deviation:
            rows.append((*key, len(series), s, s / deviation, 2 * stats.norm.sf(abs(s) / deviation)))
    table = pd.DataFrame(rows, columns=[*SERIES, "n", "s", "z", "p"])
    table["q"] = stats.false_discovery_control(table["p"].to_numpy(float))
    table["trend"] = [
        "none" if q > DISCOVERY_RATE else "rising" if s > 0 else "falling"
        for s, q in zip(table["s"], table["q"], strict=True)
    ]
    return table


def plot_series(path, well: str, substance: str, png_path) -> Figure:
    series = load_results(path).groupby(SERIES).get_group((well, substance))
    figure = Figure()
    axes = figure.subplots(
        subplot_kw={"title": f"{substance} in well {well}", "ylabel": "Micrograms a litre"}
    )
    for label, marker, chosen in (
        ("detected", "o", series["detected"]),
        ("below limit", "v", ~series["detected"]),
    ):
        axes.scatter(
            pd.to_datetime(series["date"])[chosen], series["value"][chosen], marker=marker, label=label
        )
    axes.legend()
    figure.savefig(png_path, format="png")
    return figure


def _score(values: np.ndarray, detected: np.ndarray) -> tuple[int, float]:
    """The sum of the pairs' scores, and its standard deviation over all orders."""
    above = detected[:, None] & np.where(detected, values[:, None] > values, values[:, None] >= values)
    signs = above.astype(int) - above.T
    # Two pairs are correlated only if they share a result, and then by a third.
    variance = (above.sum() + (signs.sum(axis=1) ** 2).sum()) / 3
    return int(np.tril(signs).sum()), math.sqrt(variance)
