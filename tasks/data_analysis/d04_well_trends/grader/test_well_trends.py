import math
import runpy
from decimal import Decimal
from itertools import combinations, groupby, permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evaluation.kit import assert_close, assert_png, probe

SITES = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
VISIBLE = "data/results.csv"
TRUTH = SITES["generate"](*SITES["VISIBLE"])[1]
COLUMNS = ["well", "substance", "n", "s", "z", "p", "q", "trend"]


def results_of(truth):
    return pd.DataFrame(truth, columns=["well", "substance", "date", "value", "detected"]).astype(
        {"value": float}
    )


def signs_of(results):
    """Each result as the closed range that it may lie in."""
    ranges = [(value, value) if detected else (0, value - Decimal("1e-9")) for value, detected in results]
    return np.array([[(b[0] > a[1]) - (b[1] < a[0]) for b in ranges] for a in ranges])


def trends_of(truth):
    """With Daniels' variance of a generalised correlation coefficient."""
    rows = []
    for key, series in groupby(truth, lambda row: row[:2]):
        signs = signs_of([row[3:] for row in series])
        n = len(signs)
        order = np.sign(np.arange(n) - np.arange(n)[:, None])
        if n >= 6 and signs.any():
            a, b = (int((matrix**2).sum()) for matrix in (signs, order))
            c, d = (int((matrix.sum(axis=1) ** 2).sum()) for matrix in (signs, order))
            variance = (c - a) * (d - b) / (n * (n - 1) * (n - 2)) + a * b / (2 * n * (n - 1))
            s = int((signs * order).sum()) // 2
            rows.append([*key, n, s, s / math.sqrt(variance), math.erfc(abs(s) / math.sqrt(2 * variance))])
    ranked = sorted(row[5] for row in rows)
    for row in rows:
        q = min(p * len(rows) / rank for rank, p in enumerate(ranked, 1) if p >= row[5])
        row += [q, "none" if q > 0.05 else "rising" if row[3] > 0 else "falling"]
    return pd.DataFrame(rows, columns=COLUMNS)


EXPECTED = trends_of(TRUTH)


def sheet(workspace, **wells):
    """An entry is a result in micrograms, unless it has its own unit after a comma."""
    lines = [
        f"{well},As,{year}-05-01,routine,{entry if ',' in entry else entry + ',ug/L'}"
        for well, entries in wells.items()
        for year, entry in enumerate(entries.split(), 2010)
    ]
    return workspace.write("sheet.csv", "\n".join([SITES["HEADER"], *lines, ""]))


@pytest.fixture(scope="module")
def table(solution):
    return solution.trends(VISIBLE)


def test_reads_every_result(solution):
    assert_close(solution.load_results(VISIBLE), results_of(TRUTH))


def test_tests_the_right_series(table):
    assert_close(table[COLUMNS[:3]], EXPECTED[COLUMNS[:3]])


def test_scores_only_certain_pairs(table):
    assert_close(table["s"], EXPECTED["s"])


def test_z_and_p(table):
    assert_close(table[["z", "p"]], EXPECTED[["z", "p"]])


def test_controls_the_false_discovery_rate(table):
    assert_close(table[["q", "trend"]], EXPECTED[["q", "trend"]])


def test_the_deviation_agrees_with_a_list_of_all_orders(solution, workspace):
    entries = "<5 3 5 <2 3 7"
    signs = signs_of([(Decimal(entry.lstrip("<")), entry[0] != "<") for entry in entries.split()])
    sums = [sum(signs[pair] for pair in combinations(order, 2)) for order in permutations(range(6))]
    assert_close(solution.trends(sheet(workspace, A=entries))["z"].tolist(), [sums[0] / np.std(sums)])


def test_equal_amounts_in_different_units_are_tied(solution, workspace):
    entries = "2.1 0.0021,mg/L 2100,ng/L 4.1 0.0041,mg/L <0.0041,mg/L 4.9 0.0049,mg/L"
    assert solution.trends(sheet(workspace, A=entries))["s"].tolist() == [16]


def test_untested_series_do_not_dilute_the_others(solution, workspace):
    path = sheet(workspace, A="6 5 4 3 2 1", B="1 2 3 4 5", C="<5 <2 <5 <1 <1 <1", D="<5 3 <5 3 <4 3")
    (row,) = solution.trends(path).to_numpy().tolist()
    z = -15 / math.sqrt(6 * 5 * 17 / 18)
    assert_close(row, ["A", "As", 6, -15, z, *[math.erfc(-z / math.sqrt(2))] * 2, "falling"])


def test_a_perfect_rise_is_flagged_and_a_weak_one_is_not(solution, workspace):
    table = solution.trends(sheet(workspace, A="<1 2 3 4 5 6 7", B="2 1 4 3 3 5"))
    assert table["trend"].tolist() == ["rising", "none"]


def test_no_tested_series_gives_an_empty_table(solution, workspace):
    assert_close(solution.trends(sheet(workspace, A="1 2 3")), pd.DataFrame(columns=COLUMNS))


def test_long_series_at_wells_whose_names_look_like_numbers(solution, workspace):
    text, truth = SITES["generate"](6, ["010", "10", "1E1"], {"Pb": 3}, 200)
    assert_close(solution.trends(workspace.write("other.csv", text)), trends_of(truth))


def test_an_unknown_series_cannot_be_plotted(solution):
    with pytest.raises(KeyError):
        solution.plot_series(VISIBLE, "NA", "Hg", "none.png")


@probe
def drawn_heights(solution, path):
    (axes,) = solution.plot_series(path, "NA", "As", "series.png").axes
    legends = filter(None, [axes.get_legend(), *axes.figure.legends])
    named = {text.get_text() for legend in legends for text in legend.get_texts()}
    return {
        dots.get_label(): [y for _, y in sorted(dots.get_offsets().tolist())]
        for dots in axes.collections
        if dots.get_label() in named
    }


@pytest.fixture(scope="module")
def plot(solution, workspace):
    return drawn_heights(solution, VISIBLE), workspace.read_bytes("series.png")


def test_saves_a_picture(plot):
    assert_png(plot[1], min_width=400, min_height=300)


def test_plots_non_detects_apart_at_their_limits(plot):
    for label, detected in (("detected", True), ("below limit", False)):
        values = [float(row[3]) for row in TRUTH if (*row[:2], row[4]) == ("NA", "As", detected)]
        assert_close(plot[0][label], values)
