import runpy
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from statistics import median

import pandas as pd
import pytest

from evaluation.kit import assert_close, assert_png, probe

FARMS = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
TRUTH = FARMS["generate"](*FARMS["VISIBLE"])[1]
LARGE_FILES, LARGE_TRUTH = FARMS["generate"](8, {f"Hall {letter}": 12 for letter in "ABCDEFGHJKLM"}, 3)


def table(truth):
    return pd.DataFrame(
        [row[:5] for row in truth], columns=["tag", "hall", "tank", "feed", "gain"]
    ).set_index("tag")


def responses(truth):
    gains = defaultdict(list)
    for _, hall, _, feed, gain, feeder in truth:
        gains[hall, feeder, feed].append(gain)
    return [(hall, feed, median(values)) for (hall, _, feed), values in gains.items()]


def counted(truth):
    """Counts draws in whole numbers, by wins less losses against the hall's other units, with no ranking."""
    units, differences, observed, rank_sum, ways = responses(truth), [], 0, 0.0, Counter([0])
    for name in {hall for hall, _, _ in units}:
        trial, usual = ([y for *key, y in units if key == [name, feed]] for feed in ("trial", "usual"))
        differences += [a - b for a in trial for b in usual]
        leads = [sum((a > b) - (a < b) for b in trial + usual) for a in trial + usual]
        observed += sum(leads[: len(trial)])
        rank_sum += sum(lead + len(leads) + 1 for lead in leads[: len(trial)]) / 2
        before, ways = ways, Counter()
        for lead, count in Counter(map(sum, combinations(leads, len(trial)))).items():
            for total, earlier in before.items():
                ways[total + lead] += count * earlier
    p_value = Fraction(
        sum(count for total, count in ways.items() if abs(total) >= abs(observed)), ways.total()
    )
    return {
        "units": len(units),
        "shift": float(median(differences)),
        "rank_sum": rank_sum,
        "p_value": float(p_value),
    }


EXPECTED = counted(TRUTH)


def lay_out(workspace, files):
    for name, text in files.items():
        workspace.write(f"farm/{name}", text)
    return "farm"


def small_farm(workspace, *units):
    """One fish to a tank, and one tank to a feeder."""
    rows = [(number, *unit) for number, unit in enumerate(units, 1)]
    shapes = {
        "feeders.csv": ("hall,feeder,feed", "{1},F{0},{2}"),
        "tanks.csv": ("hall,tank,feeder", "{1},{0},F{0}"),
        "stocking.csv": ("tag,hall,tank,weight", "0012E{0},{1},{0},200"),
        "harvest.csv": ("tag,hall,tank,weight", "12e{0},{1},{0},{4}"),
    }
    files = {
        name: "\n".join([header, *(shape.format(*row, row[3] + 200) for row in rows), ""])
        for name, (header, shape) in shapes.items()
    }
    return lay_out(workspace, files)


@pytest.fixture(scope="module")
def fish(solution):
    return solution.fish_gains("data")


@pytest.fixture(scope="module")
def result(solution):
    return solution.compare_feeds("data")


def test_matches_tags_however_they_are_printed(fish):
    assert list(fish.index) == [row[0] for row in TRUTH]


def test_a_fish_counts_where_it_was_stocked(fish):
    assert_close(fish.drop(columns="gain"), table(TRUTH).drop(columns="gain"))


def test_gains_are_exact_grams(fish):
    assert_close(fish["gain"], table(TRUTH)["gain"])


def test_reads_another_farm(solution, workspace):
    assert_close(solution.fish_gains(lay_out(workspace, LARGE_FILES)), table(LARGE_TRUTH))


def test_counts_the_experimental_units(result):
    assert result["units"] == EXPECTED["units"]


def test_shift_and_rank_sum(result):
    assert_close([result["shift"], result["rank_sum"]], [EXPECTED["shift"], EXPECTED["rank_sum"]])


def test_exact_p_value(result):
    assert_close(result["p_value"], EXPECTED["p_value"])


def test_the_worked_example(solution, workspace):
    farm = small_farm(workspace, ("Oak", "trial", 900), ("Oak", "usual", 700), ("Oak", "usual", 860))
    assert_close(
        solution.compare_feeds(farm), {"units": 3, "shift": 120.0, "rank_sum": 3.0, "p_value": 2 / 3}
    )


def test_ties_make_the_two_tails_unequal(solution, workspace):
    farm = small_farm(workspace, ("Oak", "trial", 900), *[("Oak", "usual", 700)] * 3)
    assert_close(solution.compare_feeds(farm)["p_value"], 0.25)


def test_a_hall_on_one_feed_adds_ranks_but_no_evidence(solution, workspace):
    mixed = [("Oak", "trial", 600), ("Oak", "usual", 700), ("Oak", "usual", 860)]
    farm = small_farm(workspace, *mixed, ("Yew", "trial", 950), ("Yew", "trial", 990), ("Fir", "usual", 800))
    assert_close(
        solution.compare_feeds(farm), {"units": 6, "shift": -180.0, "rank_sum": 4.0, "p_value": 2 / 3}
    )


def test_halls_are_never_compared_with_each_other(solution, workspace):
    with pytest.raises(ValueError):
        solution.compare_feeds(small_farm(workspace, ("Oak", "trial", 900), ("Yew", "usual", 700)))


def test_stays_exact_on_the_largest_farm(solution, workspace):
    assert_close(solution.compare_feeds(lay_out(workspace, LARGE_FILES)), counted(LARGE_TRUTH), abs=0)


@probe
def drawn_heights(solution):
    (axes,) = solution.plot_responses("data", "responses.png").axes
    legends = filter(None, [axes.get_legend(), *axes.figure.legends])
    named = {text.get_text() for legend in legends for text in legend.get_texts()}
    return {
        dots.get_label(): sorted(dots.get_offsets()[:, 1].tolist())
        for dots in axes.collections
        if dots.get_label() in named
    }


@pytest.fixture(scope="module")
def plot(solution, workspace):
    return drawn_heights(solution), workspace.read_bytes("responses.png")


def test_saves_a_picture(plot):
    assert_png(plot[1], min_width=400, min_height=300)


def test_plots_a_point_for_each_unit(plot):
    for feed in ("trial", "usual"):
        assert_close(plot[0][feed], sorted(float(y) for _, own, y in responses(TRUTH) if own == feed))
