import math
import runpy
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import chdtrc

from evaluation.kit import assert_close, assert_png, probe

REGISTERS = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
VISIBLE = "data/register.csv", date(2016, 1, 1), date(2024, 7, 1)
OTHER_DATES = date(2012, 6, 1), date(2021, 1, 1)
OTHER_TEXT, OTHER_PUMPS = REGISTERS["generate"](
    9, {"Delphi": 2000, "Eider": 30_000, "Fulmar": 2600, "Gannet": 1500}, 60, OTHER_DATES[0]
)
CURVE = ["at_risk", "failures", "survival"]


def watched(pumps, opened, closed):
    """By listing each pump's working days: the ages at which it was watched, and whether it failed."""
    study = {}
    for pump, spells in sorted(pumps.items()):
        ends = [end for _, end, reason in spells if reason in REGISTERS["FAULTS"] and end <= closed]
        stop = min([closed, *ends])
        days = np.concatenate(
            [np.arange(a.toordinal(), min(b or stop, stop).toordinal()) for a, b, _ in spells]
        )
        ages = np.flatnonzero(days >= opened.toordinal()) + 1
        if len(ages):
            study[pump] = range(ages[0], ages[-1] + 1), bool(ends)
    return study


def ages_of(study):
    rows = [(*pump, ages[-1], failed) for pump, (ages, failed) in study.items()]
    return pd.DataFrame(rows, columns=["maker", "serial", "age", "failed"])


def curve_of(study, maker):
    own = [life for pump, life in study.items() if pump[0] == maker]
    failures, rows, share = [ages[-1] for ages, failed in own if failed], {}, 1.0
    for age in sorted(set(failures)):
        at_risk = sum(age in ages for ages, _ in own)
        share *= 1 - failures.count(age) / at_risk
        rows[age] = at_risk, failures.count(age), share
    return pd.DataFrame(list(rows.values()), index=list(rows), columns=CURVE)


def comparison_of(study):
    """The test as one of drawing, at each age, the failed pumps' makers from an urn."""
    makers = sorted({maker for maker, _ in study})
    marks = np.array([[maker == name for name in makers] for maker, _ in study], float)
    excess, covariance = 0, 0
    for age in {ages[-1] for ages, failed in study.values() if failed}:
        urn = marks[[age in ages for ages, _ in study.values()]]
        drawn = marks[[failed and ages[-1] == age for ages, failed in study.values()]]
        excess += (drawn - urn.mean(axis=0)).sum(axis=0)
        if len(urn) > 1:
            covariance += np.cov(urn.T) * len(drawn) * (1 - len(drawn) / len(urn))
    chi_square = excess @ np.linalg.pinv(covariance, rcond=1e-10) @ excess
    halves = {maker: curve_of(study, maker).query("survival <= 0.5").index.tolist() for maker in makers}
    return {
        "median": {maker: min(ages, default=None) for maker, ages in halves.items()},
        "chi_square": chi_square,
        "p_value": chdtrc(len(makers) - 1, chi_square),
    }


STUDY = watched(REGISTERS["generate"](*REGISTERS["VISIBLE"])[1], *VISIBLE[1:])
OTHER_STUDY = watched(OTHER_PUMPS, *OTHER_DATES)
EXPECTED = comparison_of(STUDY)


def register(workspace, *spells):
    """Days are counted from the opening, and the study closes on day 100."""

    def day(number):
        return "" if number is None else date(2020, 1, 1) + timedelta(number)

    lines = [f"{pump},{day(start)},{day(end)},{reason}" for pump, start, end, reason in spells]
    return workspace.write("register.csv", "\n".join([REGISTERS["HEADER"], *lines, ""])), day(0), day(100)


@pytest.fixture(scope="module")
def comparison(solution):
    return solution.compare_makers(*VISIBLE)


def test_ages_and_failures_in_the_register(solution):
    assert_close(solution.pump_ages(*VISIBLE), ages_of(STUDY))


def test_ages_and_failures_in_another_register(solution, workspace):
    assert_close(
        solution.pump_ages(workspace.write("other.csv", OTHER_TEXT), *OTHER_DATES), ages_of(OTHER_STUDY)
    )


def test_the_first_and_last_days_of_the_study(solution, workspace):
    arguments = register(
        workspace,
        ("A,W1", -50, 0, "seized"),
        ("A,W1", 10, None, ""),
        ("A,W2", -50, 1, "seized"),
        ("A,W3", 60, 100, "seized"),
        ("A,W4", 60, 101, "seized"),
        ("A,W5", 100, None, ""),
    )
    rows = [["A", "W2", 51, True], ["A", "W3", 40, True], ["A", "W4", 40, False]]
    assert_close(solution.pump_ages(*arguments).to_numpy().tolist(), rows)


def test_an_old_pump_is_at_risk_only_beyond_its_age_at_the_opening(solution, workspace):
    arguments = register(
        workspace,
        ("A,W1", 5, 35, "seized"),
        ("A,W2", -30, 20, "seized"),
        ("A,W3", -200, -171, "to store"),
        ("A,W3", 40, 61, "stolen"),
        ("A,W4", -60, None, ""),
    )
    expected = pd.DataFrame([(2, 1, 0.5), (2, 1, 0.25)], index=[30, 50], columns=CURVE)
    assert_close(solution.survival(*arguments, "A"), expected)


def test_survival_of_each_maker(solution):
    for maker in EXPECTED["median"]:
        assert_close(solution.survival(*VISIBLE, maker), curve_of(STUDY, maker))


def test_a_maker_without_failures_has_no_rows_and_one_without_pumps_is_refused(solution, workspace):
    arguments = register(workspace, ("A,W1", 5, None, ""), ("B,W1", 120, None, ""))
    assert_close(solution.survival(*arguments, "A"), pd.DataFrame(columns=CURVE))
    with pytest.raises(KeyError):
        solution.survival(*arguments, "B")


def test_medians(comparison):
    assert_close(comparison["median"], EXPECTED["median"])


def test_log_rank_test(comparison):
    assert_close(
        [comparison["chi_square"], comparison["p_value"]], [EXPECTED["chi_square"], EXPECTED["p_value"]]
    )


def test_compares_four_other_makers(solution, workspace):
    comparison = solution.compare_makers(workspace.write("other.csv", OTHER_TEXT), *OTHER_DATES)
    assert_close(comparison, comparison_of(OTHER_STUDY))


def test_survival_of_exactly_one_half_is_the_median(solution, workspace):
    sizes = {"A": 24, "B": 28, "C": 30, "D": 34}
    spells = [(f"{maker},W{age}", 0, age, "seized") for maker in sizes for age in range(1, sizes[maker] + 1)]
    comparison = solution.compare_makers(*register(workspace, *spells))
    assert_close(comparison["median"], {maker: size // 2 for maker, size in sizes.items()})
    assert math.isfinite(comparison["chi_square"])


@probe
def drawn_lines(solution, *arguments):
    (axes,) = solution.plot_survival(*arguments, "survival.png").axes
    legends = filter(None, [axes.get_legend(), *axes.figure.legends])
    named = {text.get_text() for legend in legends for text in legend.get_texts()}
    return {
        line.get_label(): (line.get_drawstyle(), line.get_xydata().tolist())
        for line in axes.lines
        if line.get_label() in named
    }


@pytest.fixture(scope="module")
def plot(solution, workspace):
    return drawn_lines(solution, *VISIBLE), workspace.read_bytes("survival.png")


def test_saves_a_picture(plot):
    assert_png(plot[1], min_width=400, min_height=300)


def test_plots_each_curve_as_steps(plot):
    for maker in EXPECTED["median"]:
        assert_close(plot[0][maker], ("steps-post", [(0, 1), *curve_of(STUDY, maker)["survival"].items()]))
