"""Winds weighted by time, and a paired test of their daily change."""

import math
import re
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy import stats

POINTS = ["N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"]
SECTORS = POINTS[::2]
SECTOR_DEGREES = 360 / len(SECTORS)
UNITS = {"m/s": 1, "knots": 1852 / 3600, "km/h": 1 / 3.6}
FAULTS = {"---", "999", "999.9", "-99.9"}
PERIODS = {"night": range(6), "afternoon": range(12, 18)}
CALM = 0.5
LONGEST_HOLD = 60
FEWEST_MINUTES = 240


def wind_rose(path) -> pd.Series:
    minutes = _minutes(path)
    sectors = ((minutes["direction"] + SECTOR_DEGREES / 2) % 360 // SECTOR_DEGREES).astype(int)
    names = sectors.map(dict(enumerate(SECTORS))).mask(minutes["speed"] == 0, "calm")
    return names.value_counts(normalize=True).reindex([*SECTORS, "calm"], fill_value=0.0)


def daily_winds(path) -> pd.DataFrame:
    minutes = _minutes(path)
    angle = np.radians(minutes["direction"])
    air = pd.DataFrame({"east": np.sin(angle), "north": np.cos(angle)}).mul(-minutes["speed"], axis=0)
    means = []
    for period, hours in PERIODS.items():
        part = air[air.index.hour.isin(hours)]
        dates = part.groupby(part.index.date)
        means.append(dates.mean()[dates.size() >= FEWEST_MINUTES].add_prefix(f"{period}_"))
    return pd.concat(means, axis=1, join="inner").rename(index=str)


def sea_breeze(path) -> dict:
    night, afternoon = np.hsplit(daily_winds(path).to_numpy(), len(PERIODS))
    changes = afternoon - night
    days, dimensions = changes.shape
    if days <= dimensions:
        raise ValueError("the test needs at least three dates")
    east, north = mean = changes.mean(axis=0)
    hotelling = days * mean @ np.linalg.solve(np.cov(changes.T), mean)
    ratio = hotelling * (days - dimensions) / (dimensions * (days - 1))
    return {
        "days": days,
        "speed": math.hypot(east, north),
        "direction": (math.degrees(math.atan2(east, north)) + 180) % 360,
        "p_value": float(stats.f.sf(ratio, dimensions, days - dimensions)),
    }


def plot_rose(path, png_path) -> Figure:
    figure = Figure()
    axes = figure.add_subplot(projection="polar", theta_offset=math.pi / 2, theta_direction=-1)
    step = math.radians(SECTOR_DEGREES)
    axes.bar(step * np.arange(len(SECTORS)), wind_rose(path)[SECTORS], width=step, edgecolor="white")
    figure.savefig(png_path, format="png")
    return figure


def _minutes(path) -> pd.DataFrame:
    """A row for each minute in which the wind is known."""
    readings = pd.DataFrame.from_dict(_readings(path), orient="index", columns=["speed", "direction"])
    readings = readings.set_axis(pd.to_datetime(readings.index)).sort_index()
    clock = pd.date_range(
        readings.index[0], readings.index[-1] + pd.Timedelta(minutes=LONGEST_HOLD), freq="min"
    )
    return readings.reindex(clock, method="ffill", tolerance=pd.Timedelta(minutes=LONGEST_HOLD - 1)).dropna()


def _readings(path) -> dict[str, tuple[float, float]]:
    readings, unit, error = {}, "m/s", 0
    for line in Path(path).read_text().splitlines():
        if line.startswith("# piece"):
            unit, error = "m/s", 0
        elif line.startswith("# speed in"):
            unit = line.split()[-1]
        elif line == "# vane true":
            error = 0
        elif note := re.fullmatch(r"# vane reads (\d+) degrees too (high|low)", line):
            error = int(note[1]) if note[2] == "high" else -int(note[1])
        elif line and not line.startswith("#"):
            stamp, cups, vane = line.rsplit(maxsplit=2)
            speed = _number(cups) * UNITS[unit]
            direction = POINTS.index(vane) * 360 / len(POINTS) if vane in POINTS else _number(vane)
            readings[stamp] = (0.0, 0.0) if speed < CALM else (speed, direction - error)
    return readings


def _number(text: str) -> float:
    return math.nan if text in FAULTS else float(text)
