import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import stdtr, stdtrit

from evaluation.kit import assert_close, assert_png, probe

TRIALS = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
COLUMNS = ["clinic", "participant", "visit", "aid", "score"]
VISIBLE = "data/visits.csv"
TRUTH = TRIALS["generate"](*TRIALS["VISIBLE"])[1]
OTHER_TEXT, OTHER_TRUTH = TRIALS["generate"](
    5, {"Wick": "%d/%m/%Y", "Brill": "%m/%d/%Y", "Corfe": "%d/%m/%Y", "Eyam": "%Y-%m-%d"}, 35
)


def regression(rows):
    """The model as it is stated, with a dummy column for each person."""
    people = sorted({row[:2] for row in rows})
    design = np.zeros((len(rows), len(people) + 2))
    for place, (clinic, number, visit, aid, _) in enumerate(rows):
        design[place, [0, 1, 2 + people.index((clinic, number))]] = aid == "new", visit == 2, 1
    scores = np.array([row[4] for row in rows])
    inverse = np.linalg.inv(design.T @ design)
    fit = inverse @ (design.T @ scores)
    freedom = design.shape[0] - design.shape[1]
    error = np.sqrt(((scores - design @ fit) ** 2).sum() / freedom * inverse[0, 0])
    reach = stdtrit(freedom, 0.975) * error
    return {
        "completers": len(people),
        "effect": fit[0],
        "interval": (fit[0] - reach, fit[0] + reach),
        "p_value": 2 * stdtr(freedom, -abs(fit[0]) / error),
        "practice": fit[1],
    }


EXPECTED = regression(TRUTH)


def sheet(workspace, *lines):
    return workspace.write("sheet.csv", "\n".join([TRIALS["HEADER"], *lines, ""]))


def tidy_trial(workspace, *people):
    rows = [
        ("Ashby", number, visit, aid, score)
        for number, (first, *scores) in enumerate(people, 1)
        for visit, aid, score in zip(
            (1, 2), sorted(["new", "standard"], key=first.__ne__), scores, strict=True
        )
    ]
    return sheet(workspace, *("{},P00{},2025-0{}-20,{},{}".format(*row) for row in rows)), rows


@pytest.fixture(scope="module")
def result(solution):
    return solution.compare_aids(VISIBLE)


def test_finds_the_completers(solution):
    visits = solution.load_visits(VISIBLE)
    assert_close(visits[COLUMNS[:2]], pd.DataFrame(TRUTH, columns=COLUMNS)[COLUMNS[:2]])


def test_reads_every_visit(solution):
    assert_close(solution.load_visits(VISIBLE), pd.DataFrame(TRUTH, columns=COLUMNS))


def test_infers_the_date_styles_of_other_clinics(solution, workspace):
    visits = solution.load_visits(workspace.write("other.csv", OTHER_TEXT))
    assert_close(visits, pd.DataFrame(OTHER_TRUTH, columns=COLUMNS))


def test_a_correction_can_withdraw_a_result(solution, workspace):
    path = sheet(
        workspace,
        "Ashby,P001,2025-01-20,new,60",
        "Ashby,P001,2025-02-20,standard,70",
        "Ashby,P002,2025-03-20,new,100",
        "Ashby,P002,2025-02-20,standard,0",
        "Ashby,p1,2025-01-20,New,",
    )
    rows = [("Ashby", 2, 1, "standard", 0.0), ("Ashby", 2, 2, "new", 100.0)]
    assert_close(solution.load_visits(path), pd.DataFrame(rows, columns=COLUMNS))


def test_separates_the_aid_from_practice(result):
    assert_close([result["effect"], result["practice"]], [EXPECTED["effect"], EXPECTED["practice"]])


def test_confidence_interval(result):
    assert_close(result["interval"], EXPECTED["interval"])


def test_p_value(result):
    assert_close(result["p_value"], EXPECTED["p_value"])


def test_analyses_another_trial(solution, workspace):
    assert_close(solution.compare_aids(workspace.write("other.csv", OTHER_TEXT)), regression(OTHER_TRUTH))


def test_three_completers_are_enough(solution, workspace):
    path, rows = tidy_trial(workspace, ("new", 50, 52), ("standard", 70, 80), ("standard", 30, 46))
    assert_close(solution.compare_aids(path), regression(rows))


def test_two_completers_are_too_few(solution, workspace):
    path, _ = tidy_trial(workspace, ("new", 50, 52), ("standard", 70, 80))
    with pytest.raises(ValueError):
        solution.compare_aids(path)


def test_one_order_alone_is_refused(solution, workspace):
    for first in ("new", "standard"):
        path, _ = tidy_trial(workspace, (first, 50, 52), (first, 70, 80), (first, 30, 46))
        with pytest.raises(ValueError):
            solution.compare_aids(path)


@probe
def drawn_lines(solution, path):
    (axes,) = solution.plot_visits(path, "visits.png").axes
    legends = filter(None, [axes.get_legend(), *axes.figure.legends])
    named = {text.get_text() for legend in legends for text in legend.get_texts()}
    return {line.get_label(): line.get_xydata().tolist() for line in axes.lines if line.get_label() in named}


@pytest.fixture(scope="module")
def plot(solution, workspace):
    return drawn_lines(solution, VISIBLE), workspace.read_bytes("visits.png")


def test_saves_a_picture(plot):
    assert_png(plot[1], min_width=400, min_height=300)


def test_plots_the_mean_of_each_order_at_each_visit(plot):
    for aid in ("new", "standard"):
        means = [
            [visit, np.mean([row[4] for row in TRUTH if row[2] == visit and (row[3] == aid) == (visit == 1)])]
            for visit in (1, 2)
        ]
        assert_close(plot[0][f"{aid} first"], means)
