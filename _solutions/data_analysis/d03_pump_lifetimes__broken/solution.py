"""Pump lifetimes from a register that is truncated on the left and censored on the right."""

import contextlib
import csv
from collections import defaultdict
from datetime import date, datetime
from fractions import Fraction
from itertools import accumulate
from operator import mul

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy import stats

FAULTS = {"seized", "motor burnt out", "worn bearing", "impeller cracked", "shaft snapped"}


def pump_ages(path, opened: date, closed: date) -> pd.DataFrame:
    return _study(path, opened, closed).drop(columns="entry")


def survival(path, opened: date, closed: date, maker: str) -> pd.DataFrame:
    return _curve(_by_maker(_study(path, opened, closed))[maker]).astype({"survival": float})


def compare_makers(path, opened: date, closed: date) -> dict:
    pumps = _study(path, opened, closed)
    makers = _by_maker(pumps)
    ages = _failure_ages(pumps)
    at_risk, failures = np.stack([_counts(own, ages) for own in makers.values()], axis=-1)
    everyone, failed = at_risk.sum(axis=1), failures.sum(axis=1)
    shares = at_risk / everyone[:, None]
    excess = failures.sum(axis=0) - failed @ shares
    spread = failed * (everyone - failed) / np.maximum(everyone - 1, 1)
    covariance = np.diag(spread @ shares) - (shares.T * spread) @ shares
    chi_square = float(excess[1:] @ np.linalg.solve(covariance[1:, 1:], excess[1:]))
    return {
        "median": {maker: _median(_curve(own)) for maker, own in makers.items()},
        "chi_square": chi_square,
        "p_value": float(stats.chi2.sf(chi_square, len(makers) - 1)),
    }


def plot_survival(path, opened: date, closed: date, png_path) -> Figure:
    figure = Figure()
    axes = figure.subplots(subplot_kw={"xlabel": "Age (days)", "ylabel": "Share surviving"})
    for maker, pumps in _by_maker(_study(path, opened, closed)).items():
        curve = _curve(pumps)["survival"].astype(float)
        axes.step([0, *curve.index], [1, *curve], where="post", label=maker)
    axes.legend()
    figure.savefig(png_path, format="png")
    return figure


def _by_maker(pumps: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return dict(list(pumps.groupby("maker")))


def _failure_ages(pumps: pd.DataFrame) -> np.ndarray:
    return np.unique(pumps["age"][pumps["failed"]])


def _counts(pumps: pd.DataFrame, ages: np.ndarray) -> np.ndarray:
    """How many were at risk at each age, and how many failed."""
    last, failed = (pumps[name].to_numpy()[:, None] for name in ("age", "failed"))
    return np.array([(ages <= last).sum(axis=0), (failed & (ages == last)).sum(axis=0)])


def _curve(pumps: pd.DataFrame) -> pd.DataFrame:
    """In fractions, so that exactly one half is recognised."""
    ages = _failure_ages(pumps)
    at_risk, failures = _counts(pumps, ages).tolist()
    steps = (1 - Fraction(*pair) for pair in zip(failures, at_risk, strict=True))
    return pd.DataFrame(
        {"at_risk": at_risk, "failures": failures, "survival": list(accumulate(steps, mul))}, ages
    )


def _median(curve: pd.DataFrame) -> int | None:
    return next((int(age) for age, share in curve["survival"].items() if 2 * share <= 1), None)


def _study(path, opened: date, closed: date) -> pd.DataFrame:
    rows = []
    for pump, spells in sorted(_spells(path).items()):
        entry, age, failed = 0, 0, False
        for fitted, removed, is_fault in sorted(spells):
            entry += max(0, (min(removed, opened) - fitted).days)
            age += max(0, (min(removed, closed) - fitted).days)
            if failed := is_fault and removed <= closed:
                break
        if age > entry:
            rows.append((*pump, age, failed, entry))
    return pd.DataFrame(rows, columns=["maker", "serial", "age", "failed", "entry"])


def _spells(path) -> dict[tuple[str, str], set[tuple[date, date, bool]]]:
    spells = defaultdict(set)  # some rows were entered twice
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            removed = date.max if row["removed"] in ("", "in use") else _date(row["removed"])
            spell = _date(row["fitted"]), removed, row["reason"].lower() in FAULTS
            spells[row["maker"], row["serial"].upper()].add(spell)
    return spells


def _date(text: str) -> date:
    with contextlib.suppress(ValueError):
        return date.fromisoformat(text)
    return datetime.strptime(text, "%d-%b-%y").date()
