"""Two couriers' late rates, standardised to the same mix of zones and services."""

import csv
import math
from collections import defaultdict
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path
from statistics import NormalDist

import pandas as pd
from matplotlib.figure import Figure

COURIERS = ["Hare", "Stork"]
STRATUM = ["service", "zone"]  # the hub follows from the choice of courier, so it is no confounder
SERVICES = {"EXP": "express"}
BAR_WIDTH = 0.4


def load_parcels(folder, now: datetime) -> pd.DataFrame:
    zones = {row["prefix"]: row["zone"] for row in _rows(folder, "zones.csv")}
    arrivals, parcels = _arrivals(folder, now), {}
    for row in _rows(folder, "parcels.csv"):
        number, deadline = int(row["parcel"][1:]), _time(row["deadline"])
        if deadline <= now:
            postcode = row["postcode"].removeprefix("D-").zfill(5)
            parcels[number] = (
                row["courier"].title(),
                SERVICES.get(row["service"], row["service"]),
                zones[max(filter(postcode.startswith, zones), key=len)],
                number not in arrivals or arrivals[number] > deadline,
            )
    return pd.DataFrame(list(parcels.values()), list(parcels), ["courier", *STRATUM, "late"]).sort_index()


def compare_couriers(folder, now: datetime) -> dict:
    parcels = load_parcels(folder, now)
    strata = [stratum for _, stratum in parcels.groupby("zone") if stratum["courier"].nunique() > 1]
    if not strata:
        raise ValueError("no stratum has parcels of both couriers")
    common = sum(map(len, strata))
    adjusted, variance = dict.fromkeys(COURIERS, Fraction()), Fraction()
    for stratum in strata:
        weight = Fraction(len(stratum), common)
        for courier, late in stratum.groupby("courier")["late"]:
            share = _share(late)
            adjusted[courier] += weight * share
            variance += weight**2 * share * (1 - share) / len(late)
    crude = {courier: _share(late) for courier, late in parcels.groupby("courier")["late"]}
    difference = adjusted["Hare"] - adjusted["Stork"]
    reach = NormalDist().inv_cdf(0.975) * math.sqrt(variance)
    return {
        "crude": {courier: float(share) for courier, share in crude.items()},
        "parcels": common,
        "adjusted": {courier: float(share) for courier, share in adjusted.items()},
        "difference": float(difference),
        "interval": (difference - reach, difference + reach),
        "reversed": difference * (crude["Hare"] - crude["Stork"]) < 0,
    }


def plot_rates(folder, now: datetime, png_path) -> Figure:
    result = compare_couriers(folder, now)
    figure = Figure()
    axes = figure.subplots(subplot_kw={"ylabel": "Share late"})
    for courier, width in zip(COURIERS, (-BAR_WIDTH, BAR_WIDTH), strict=True):
        kinds = ["crude", "adjusted"]
        axes.bar(kinds, [result[kind][courier] for kind in kinds], width, align="edge", label=courier)
    axes.legend()
    figure.savefig(png_path, format="png")
    return figure


def _share(late: pd.Series) -> Fraction:
    return Fraction(int(late.sum()), len(late))


def _arrivals(folder, now: datetime) -> dict[int, datetime]:
    scans = {(int(row["parcel"][1:]), _time(row["time"]), row["event"]) for row in _rows(folder, "scans.csv")}
    standing = defaultdict(list)
    for number, time, event in sorted(scan for scan in scans if scan[1] <= now):
        if event == "delivered":
            standing[number].append(time)
        elif event == "void" and standing[number]:
            standing[number].pop()
    return {number: times[0] for number, times in standing.items() if times}


def _time(text: str) -> datetime:
    if text.isdigit():
        return datetime.fromtimestamp(int(text), UTC)
    time = datetime.fromisoformat(text)
    return time.replace(tzinfo=time.tzinfo or UTC)


def _rows(folder, name: str) -> list[dict[str, str]]:
    with Path(folder, name).open(newline="") as file:
        return list(csv.DictReader(file))
