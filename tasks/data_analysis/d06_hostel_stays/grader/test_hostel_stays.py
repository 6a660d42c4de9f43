import runpy
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evaluation.kit import assert_close, assert_png, probe

CHAINS = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
_, TRUTH, SURVEYS = CHAINS["generate"](*CHAINS["VISIBLE"])
OTHER_FILES, OTHER_TRUTH, OTHER_SURVEYS = CHAINS["generate"](
    8, date(2024, 12, 30), {"Tarn": [0, 1, 59, 61], "Old Forge": [3, 6, 30]}
)


def table(truth):
    return pd.DataFrame(truth, columns=["hostel", "booking", "arrived", "nights", "guests"])


def estimates(truth, surveys):
    """The shares and the summary, from a list of the days on which each stay could have begun."""
    stays = table(truth)
    nights, guests = stays["nights"].to_numpy(), stays["guests"].to_numpy()
    starts = [
        {night.toordinal() - back for night in surveys[row[0]] for back in range(row[3])} for row in truth
    ]
    weights = 1 / np.array([len(days) for days in starts])
    shares = pd.Series({n: np.average(nights == n, weights=weights) for n in sorted(set(nights))})
    return shares, {
        "mean_nights": np.average(nights, weights=weights),
        "median_nights": np.quantile(nights, 0.5, weights=weights, method="inverted_cdf"),
        "mean_guest_nights": np.average(nights, weights=weights * guests),
        "long_stay_beds": np.average(nights >= 7, weights=weights * guests * nights),
    }


SHARES, SUMMARY = estimates(TRUTH, SURVEYS)


def lay_out(workspace, files):
    for name, text in files.items():
        workspace.write(f"chain/{name}", text)
    return "chain"


def small_survey(workspace, diary, *lengths):
    """Every party is one guest, who arrives at Tarn for the night of 1 May."""
    cards = [
        f"Tarn,2025-05-01,B{number},1 May,{1 + nights} May,1" for number, nights in enumerate(lengths, 1)
    ]
    files = {"nights.csv": ["hostel,night,status", *diary], "cards.csv": [CHAINS["CARDS_HEADER"], *cards]}
    return lay_out(workspace, {name: "\n".join(lines) + "\n" for name, lines in files.items()})


@pytest.fixture(scope="module")
def stays(solution):
    return solution.load_stays("data")


@pytest.fixture(scope="module")
def summary(solution):
    return solution.summary("data")


def test_lists_each_surveyed_stay_once(stays):
    assert_close(stays[["hostel", "booking"]], table(TRUTH)[["hostel", "booking"]])


def test_reads_dates_lengths_and_parties(stays):
    assert_close(stays, table(TRUTH))


def test_reads_a_survey_of_other_years(solution, workspace):
    assert_close(solution.load_stays(lay_out(workspace, OTHER_FILES)), table(OTHER_TRUTH))


def test_the_worked_example(solution, workspace):
    folder = small_survey(workspace, ["Tarn,2025-05-01,held"], 4, 1, 4)
    assert_close(solution.length_shares(folder), pd.Series({1: 2 / 3, 4: 1 / 3}))


def test_a_survey_night_without_guests_still_changes_the_chances(solution, workspace):
    folder = small_survey(workspace, ["Tarn,2025-05-01,held", "Tarn,2025-04-29,held (no guests)"], 1, 4)
    assert_close(solution.length_shares(folder), pd.Series({1: 0.75, 4: 0.25}))


def test_shares_of_all_stays(solution):
    assert_close(solution.length_shares("data"), SHARES)


def test_mean_and_median_stay(summary):
    for key in ("mean_nights", "median_nights"):
        assert_close(summary[key], SUMMARY[key])


def test_guests_and_beds(summary):
    for key in ("mean_guest_nights", "long_stay_beds"):
        assert_close(summary[key], SUMMARY[key])


def test_summarises_another_chain(solution, workspace):
    assert_close(solution.summary(lay_out(workspace, OTHER_FILES)), estimates(OTHER_TRUTH, OTHER_SURVEYS)[1])


def test_exactly_half_of_all_stays_is_enough_for_the_median(solution, workspace):
    for short, long in ((6, 9), (10, 11), (7, 13)):
        folder = small_survey(workspace, ["Tarn,2025-05-01,held"], *[short] * short, *[long] * long)
        assert solution.summary(folder)["median_nights"] == short


def test_no_surveyed_stay(solution, workspace):
    folder = small_survey(workspace, ["Tarn,2025-05-01,not held (abandoned)"], 2)
    for estimate in (solution.length_shares, solution.summary):
        with pytest.raises(ValueError):
            estimate(folder)


@probe
def drawn_lines(solution):
    (axes,) = solution.plot_lengths("data", "lengths.png").axes
    legends = filter(None, [axes.get_legend(), *axes.figure.legends])
    named = {text.get_text() for legend in legends for text in legend.get_texts()}
    return {
        line.get_label(): sorted(line.get_xydata().tolist())
        for line in axes.lines
        if line.get_label() in named
    }


@pytest.fixture(scope="module")
def plot(solution, workspace):
    return drawn_lines(solution), workspace.read_bytes("lengths.png")


def test_saves_a_picture(plot):
    assert_png(plot[1], min_width=400, min_height=300)


def test_plots_surveyed_and_estimated_shares(plot):
    lengths = [row[3] for row in TRUTH]
    assert_close(plot[0]["surveyed"], [(n, lengths.count(n) / len(lengths)) for n in SHARES.index])
    assert_close(plot[0]["all"], list(SHARES.items()))
