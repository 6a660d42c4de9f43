import runpy
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evaluation.kit import assert_close, assert_png, probe

SHOPS = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
NOW = datetime(2025, 6, 28, 17, 30, tzinfo=timezone(timedelta(hours=2)))
NOON = datetime(2025, 6, 2, 12, tzinfo=UTC)
OTHER_FILES, OTHER_TRUTH = SHOPS["generate"](
    12,
    900,
    {"coast": (["02", "2"], 0.7, 0.1), "moor": (["0", "204"], 0.3, 0.4), "fen": (["0241", "7"], 0, 0.3)},
)


def study(truth, now):
    rows = {
        number: (*kind, not any(at <= deadline and not (void and void <= now) for at, void in deliveries))
        for number, *kind, deadline, deliveries in truth
        if deadline <= now
    }
    return pd.DataFrame(list(rows.values()), index=list(rows), columns=["courier", "service", "zone", "late"])


def weighted(parcels):
    """By weighting each parcel with the inverse of its courier's propensity, which comes to the same."""
    hare, late = (parcels["courier"] == "Hare").to_numpy(), parcels["late"].to_numpy(float)
    kinds = pd.factorize(parcels["service"] + parcels["zone"])[0]
    alike = kinds[:, None] == kinds
    fellows = alike & (hare[:, None] == hare)
    propensity = fellows.sum(axis=1) / alike.sum(axis=1)
    weights = (propensity < 1) / propensity / (propensity < 1).sum()
    first, second = ((weights * late)[own].sum() for own in (hare, ~hare))
    reach = 1.959963984540054 * np.linalg.norm(weights * (late - fellows @ late / fellows.sum(axis=1)))
    return {
        "crude": {"Hare": late[hare].mean(), "Stork": late[~hare].mean()},
        "parcels": (propensity < 1).sum(),
        "adjusted": {"Hare": first, "Stork": second},
        "difference": first - second,
        "interval": (first - second - reach, first - second + reach),
        "reversed": (first - second) * (late[hare].mean() - late[~hare].mean()) < 0,
    }


PARCELS = study(SHOPS["generate"](*SHOPS["VISIBLE"])[1], NOW)
EXPECTED = weighted(PARCELS)


def lay_out(workspace, files):
    for name, text in files.items():
        workspace.write(f"shop/{name}", text)
    return "shop"


def small_shop(workspace, *parcels):
    """Each is a courier, a service and its scans, by hours after the deadline at noon."""
    rows, scans = ["parcel,service,postcode,courier,hub,deadline"], ["parcel,time,event"]
    for number, (courier, service, events) in enumerate(parcels, 1):
        rows.append(f"P{number},{service},10115,{courier},North,2025-06-02T12:00Z")
        scans += [f"P{number},2025-06-02 {12 + hour:02}:00,{event}" for hour, event in events]
    files = {"parcels.csv": rows, "scans.csv": scans, "zones.csv": ["prefix,zone", "1,city"]}
    return lay_out(workspace, {name: "\n".join(lines) + "\n" for name, lines in files.items()})


def tallied_shop(workspace, *tallies):
    parcels = [
        (courier, service, [(-1, "delivered")] * (place >= late))
        for courier, service, late, count in tallies
        for place in range(count)
    ]
    return small_shop(workspace, *parcels)


@pytest.fixture(scope="module")
def parcels(solution):
    return solution.load_parcels("data", NOW)


@pytest.fixture(scope="module")
def result(solution):
    return solution.compare_couriers("data", NOW)


def test_couriers_services_and_zones(parcels):
    assert_close(parcels.drop(columns="late"), PARCELS.drop(columns="late"))


def test_which_parcels_were_late(parcels):
    assert_close(parcels["late"], PARCELS["late"])


def test_a_void_strikes_out_one_scan_once_it_is_known(solution, workspace):
    twice = [(-5, "delivered"), (-4, "delivered")]
    shop = small_shop(
        workspace,
        ("Hare", "express", [*twice, (0, "void"), (0, "void")]),
        ("Hare", "express", [*twice, (-3, "void"), (0, "void")]),
        ("Hare", "express", [(-5, "delivered"), (1, "void")]),
        ("Hare", "express", [(-5, "void"), (0, "delivered")]),
        ("Hare", "express", [(-5, "delivered"), (-5, "delivered"), (-4, "void")]),
    )
    assert solution.load_parcels(shop, NOON)["late"].tolist() == [False, True, False, False, True]


def test_crude_shares(result):
    assert_close(result["crude"], EXPECTED["crude"])


def test_keeps_only_strata_with_both_couriers(result):
    assert result["parcels"] == EXPECTED["parcels"]


def test_adjusts_for_the_confounders_alone(result):
    for key in ("adjusted", "difference", "reversed"):
        assert_close(result[key], EXPECTED[key])


def test_confidence_interval(result):
    assert_close(result["interval"], EXPECTED["interval"])


def test_another_shop_on_another_day(solution, workspace):
    now = datetime(2025, 6, 24, 16, tzinfo=UTC)
    assert_close(
        solution.compare_couriers(lay_out(workspace, OTHER_FILES), now), weighted(study(OTHER_TRUTH, now))
    )


def test_the_worked_example(solution, workspace):
    tallies = (
        ("Hare", "express", 1, 4),
        ("Hare", "standard", 1, 1),
        ("Stork", "express", 0, 2),
        ("Stork", "standard", 2, 3),
    )
    result = solution.compare_couriers(tallied_shop(workspace, *tallies), NOON)
    assert_close([result["adjusted"], result["reversed"]], [{"Hare": 0.55, "Stork": 4 / 15}, False])


def test_no_common_parcels(solution, workspace):
    shop = tallied_shop(workspace, ("Hare", "express", 1, 2), ("Stork", "standard", 1, 2))
    for now in (NOON, NOON - timedelta(days=1)):
        with pytest.raises(ValueError):
            solution.compare_couriers(shop, now)


@probe
def drawn_bars(solution, now):
    (axes,) = solution.plot_rates("data", now, "rates.png").axes
    legends = filter(None, [axes.get_legend(), *axes.figure.legends])
    named = {text.get_text() for legend in legends for text in legend.get_texts()}
    return {
        bars.get_label(): [float(bar.get_height()) for bar in bars]
        for bars in axes.containers
        if bars.get_label() in named
    }


@pytest.fixture(scope="module")
def plot(solution, workspace):
    return drawn_bars(solution, NOW), workspace.read_bytes("rates.png")


def test_saves_a_picture(plot):
    assert_png(plot[1], min_width=400, min_height=300)


def test_plots_crude_and_adjusted_shares(plot):
    assert_close(
        plot[0], {name: [EXPECTED["crude"][name], EXPECTED["adjusted"][name]] for name in ("Hare", "Stork")}
    )
