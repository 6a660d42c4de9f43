"""Lengths of stay from a survey that is more likely to meet a long one."""

import calendar
import contextlib
import csv
import re
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction
from itertools import accumulate
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

MONTHS = list(calendar.month_abbr)
DAYS_AHEAD = {"today": 0, "tomorrow": 1}
LONG_STAY = 7


def load_stays(folder) -> pd.DataFrame:
    surveys, stays = _surveys(folder), {}
    for card in sorted(_rows(folder, "cards.csv"), key=lambda card: card["night"]):
        night = date.fromisoformat(card["night"])
        if night in surveys[card["hostel"]]:
            arrived = _day(card["arrived"], night)
            if span := re.match(r"after (\d+) (week)?", card["leaves"]):
                nights = int(span[1]) * (7 if span[2] else 1)
            else:
                nights = (_day(card["leaves"], night) - arrived).days
            guests = sum(map(int, card["party"].split("+")))
            stays[card["hostel"], int(card["booking"].lstrip("Bb-"))] = str(arrived), nights, guests
    rows = sorted(key + stay for key, stay in stays.items())
    return pd.DataFrame(rows, columns=["hostel", "booking", "arrived", "nights", "guests"])


def length_shares(folder) -> pd.Series:
    return _weighted_stays(folder).groupby("nights")["share"].sum().astype(float)


def summary(folder) -> dict:
    stays = _weighted_stays(folder)
    shares = stays.groupby("nights")["share"].sum()
    guests = stays["share"] * stays["guests"]
    beds = guests * stays["nights"]
    return {
        "mean_nights": float((stays["share"] * stays["nights"]).sum()),
        "median_nights": next(
            nights for nights, share in zip(shares.index, accumulate(shares), strict=True) if 2 * share >= 1
        ),
        "mean_guest_nights": float(beds.sum() / guests.sum()),
        "long_stay_beds": float(beds[stays["nights"] >= LONG_STAY].sum() / beds.sum()),
    }


def plot_lengths(folder, png_path) -> Figure:
    figure = Figure()
    axes = figure.subplots(subplot_kw={"xlabel": "Nights", "ylabel": "Share of stays"})
    axes.plot(load_stays(folder)["nights"].value_counts(normalize=True).sort_index(), "o-", label="surveyed")
    axes.plot(length_shares(folder), "o-", label="all")
    axes.legend()
    figure.savefig(png_path, format="png")
    return figure


def _weighted_stays(folder) -> pd.DataFrame:
    """With the share of all stays that each stands for, as an exact fraction."""
    stays, surveys = load_stays(folder), _surveys(folder)
    if stays.empty:
        raise ValueError("no stay was surveyed")
    weights = [Fraction(1, _days_caught(surveys[stay.hostel], stay.nights)) for stay in stays.itertuples()]
    total = sum(weights)
    return stays.assign(share=[weight / total for weight in weights])


def _days_caught(surveys: set[date], nights: int) -> int:
    """On how many days a stay of this length could begin, and meet at least one survey."""
    return nights * len(surveys)


def _day(text: str, night: date) -> date:
    """A date without a year is the one nearest to the survey night."""
    if text in DAYS_AHEAD:
        return night + timedelta(DAYS_AHEAD[text])
    if "-" in text:
        return date.fromisoformat(text)
    day, month = re.split("[ /]", text)
    candidates = []
    for year in (night.year - 1, night.year, night.year + 1):
        with contextlib.suppress(ValueError):  # 29 February
            candidates.append(
                date(year, int(month) if month.isdigit() else MONTHS.index(month[:3]), int(day))
            )
    return min(candidates, key=lambda candidate: abs(candidate - night))


def _surveys(folder) -> dict[str, set[date]]:
    surveys = defaultdict(set)
    for row in _rows(folder, "nights.csv"):
        if row["status"].lower().startswith("held"):
            surveys[row["hostel"]].add(date.fromisoformat(row["night"]))
    return surveys


def _rows(folder, name: str) -> list[dict[str, str]]:
    with Path(folder, name).open(newline="") as file:
        return list(csv.DictReader(file))
