import cmath
import math
import runpy
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evaluation.kit import assert_close, assert_png, probe

MASTS = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
VISIBLE = "data/mast.log"
TRUTH = MASTS["generate"](*MASTS["VISIBLE"])[1]
OTHER_TEXT, OTHER_TRUTH = MASTS["generate"](14, datetime(2024, 2, 22), 16, 340)
SECTORS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW", "calm"]
COLUMNS = ["night_east", "night_north", "afternoon_east", "afternoon_north"]


def spans(truth):
    times = sorted(truth)
    for start, following in zip(times, [*times[1:], datetime.max], strict=True):
        if truth[start]:
            yield start, min(following, start + timedelta(hours=1)), *truth[start]


def rose_of(truth):
    seconds = Counter()
    for start, end, _, direction in spans(truth):
        passed = direction is not None and sum(direction >= 22.5 + 45 * edge for edge in range(8))
        seconds["calm" if direction is None else SECTORS[passed % 8]] += (end - start).seconds
    return pd.Series({name: seconds[name] / seconds.total() for name in SECTORS})


def days_of(truth):
    """From the overlap of each reading with each period, with velocities as complex numbers."""
    run, known = defaultdict(complex), Counter()
    for start, end, speed, direction in spans(truth):
        for hour in (0, 12):
            opens = end.replace(hour=hour, minute=0)
            seconds = max(0, (min(end, opens + timedelta(hours=6)) - max(start, opens)).total_seconds())
            run[str(end.date()), hour] += seconds * cmath.rect(speed, math.radians(270 - (direction or 0)))
            known[str(end.date()), hour] += seconds
    dates = sorted({day for day, _ in known if min(known[day, 0], known[day, 12]) >= 4 * 3600})
    means = np.array([[run[day, hour] / known[day, hour] for hour in (0, 12)] for day in dates])
    return pd.DataFrame(means.view(float), index=dates, columns=COLUMNS)


def breeze_of(days):
    """By Wilks' ratio of determinants, whose tail has a closed form in two dimensions."""
    changes = days.to_numpy()[:, 2:] - days.to_numpy()[:, :2]
    mean = changes.mean(axis=0)
    wilks = np.linalg.det((changes - mean).T @ (changes - mean)) / np.linalg.det(changes.T @ changes)
    speed, angle = cmath.polar(complex(*mean))
    return {
        "days": len(days),
        "speed": speed,
        "direction": (270 - math.degrees(angle)) % 360,
        "p_value": wilks ** (len(days) / 2 - 1),
    }


ROSE, DAYS = rose_of(TRUTH), days_of(TRUTH)


def log(workspace, *lines):
    return workspace.write("small.log", "\n".join(["# piece 1: date time speed direction", *lines, ""]))


def steady_days(workspace, afternoons):
    """Each period is known for exactly four hours, and every night has a west wind of 3 m/s."""
    lines = [
        f"2025-07-0{day} {first + hour:02}:00 {wind}"
        for day, afternoon in enumerate(afternoons, 1)
        for first, wind in ((0, "3.0 270"), (14, afternoon))
        for hour in range(4)
    ]
    return log(workspace, *lines)


def shares(**known):
    return pd.Series({name: known.get(name, 0.0) for name in SECTORS})


@pytest.fixture(scope="module")
def breeze(solution):
    return solution.sea_breeze(VISIBLE)


def test_the_rose_of_the_log(solution):
    assert_close(solution.wind_rose(VISIBLE), ROSE)


def test_readings_are_weighted_by_the_time_that_they_hold(solution, workspace):
    readings = ["00:00 2.0 090", "00:10 999.9 180", "00:40 0.4 999", "01:00 0.5 360", "05:00 3.0 270"]
    rose = solution.wind_rose(log(workspace, *(f"2025-07-01 {reading}" for reading in readings)))
    assert_close(rose, shares(E=1 / 15, calm=2 / 15, N=0.4, W=0.4))


def test_a_boundary_belongs_to_the_clockwise_sector(solution, workspace):
    lines = [f"2025-07-01 0{hour}:00 2.0 {point}" for hour, point in enumerate(["NNE", "ENE", "ESE", "NNW"])]
    assert_close(solution.wind_rose(log(workspace, *lines)), shares(NE=0.25, E=0.25, SE=0.25, N=0.25))


def test_notes_hold_until_a_new_piece(solution, workspace):
    path = log(
        workspace,
        "# speed in knots",
        "# vane reads 25 degrees too high",
        "2025-07-01 02:00 0.9 090",
        "# battery low",
        "2025-07-01 03:00 4.0 001",
        "# piece 2: date time speed direction",
        "2025-07-01 01:00 0.9 090",
    )
    assert_close(solution.wind_rose(path), shares(calm=1 / 3, NW=1 / 3, E=1 / 3))


def test_daily_winds_of_the_log(solution):
    assert_close(solution.daily_winds(VISIBLE), DAYS)


def test_four_hours_of_each_period_are_enough(solution, workspace):
    days = solution.daily_winds(steady_days(workspace, ["2.0 180", "--- 180"]))
    assert_close(days, pd.DataFrame([[3.0, 0.0, 0.0, 2.0]], index=["2025-07-01"], columns=COLUMNS))


def test_speed_and_direction_of_the_breeze(breeze):
    for key in ("days", "speed", "direction"):
        assert_close(breeze[key], breeze_of(DAYS)[key])


def test_p_value_of_the_breeze(breeze):
    assert_close(breeze["p_value"], breeze_of(DAYS)["p_value"], abs=0)


def test_another_log(solution, workspace):
    path = workspace.write("other.log", OTHER_TEXT)
    assert_close(solution.wind_rose(path), rose_of(OTHER_TRUTH))
    assert_close(solution.sea_breeze(path), breeze_of(days_of(OTHER_TRUTH)), abs=0)


def test_three_dates_are_the_fewest(solution, workspace):
    afternoons = ["2.0 180", "4.0 090", "1.0 360"]
    days = pd.DataFrame([[3, 0, 0, 2], [3, 0, -4, 0], [3, 0, 0, -1]])
    assert_close(solution.sea_breeze(steady_days(workspace, afternoons)), breeze_of(days))
    with pytest.raises(ValueError):
        solution.sea_breeze(steady_days(workspace, afternoons[:2]))


@probe
def drawn_bars(solution, path):
    """Each bar's length, by its bearing on the page."""
    import math

    (axes,) = solution.plot_rose(path, "rose.png").axes
    centres = [(bar.get_x() + bar.get_width() / 2, float(bar.get_height())) for bar in axes.patches]
    offset, sense = axes.get_theta_offset(), axes.get_theta_direction()
    return sorted(
        (round(90 - math.degrees(offset + sense * angle)) % 360, length) for angle, length in centres
    )


@pytest.fixture(scope="module")
def plot(solution, workspace):
    return drawn_bars(solution, VISIBLE), workspace.read_bytes("rose.png")


def test_saves_a_picture(plot):
    assert_png(plot[1], min_width=400, min_height=300)


def test_plots_each_sector_at_its_bearing(plot):
    assert_close(plot[0], list(zip(range(0, 360, 45), ROSE.iloc[:8], strict=True)))
