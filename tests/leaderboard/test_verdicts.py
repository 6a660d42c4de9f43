"""Verdicts and repeats, and a seeded simulation of the boards' promises on synthetic outcomes."""

import itertools
import statistics

import numpy as np
import pytest
from scipy import stats

from evaluation.statistics.intervals import estimate
from evaluation.statistics.ranks import rank_ranges
from evaluation.statistics.repeats import pass_all, pass_at, rerun_noise
from evaluation.statistics.verdicts import Side, verdict_on

WEIGHTS = np.repeat([1, 2, 3, 4, 5, 6, 8, 15], [5, 7, 13, 15, 15, 15, 22, 3])


def verdict(first, second, **used):
    return verdict_on([1] * len(first), Side("A", first, **used), Side("B", second, 4, 10))


def test_the_interval_of_a_difference_is_scipys():
    first, second = np.random.default_rng(0).random((2, 40))
    found = verdict(first, second)
    assert found.interval == pytest.approx(tuple(stats.ttest_rel(first, second).confidence_interval()))
    assert found.detectable == pytest.approx(2.8 * stats.sem(first - second))


@pytest.mark.parametrize(
    ("first", "second", "finding", "words"),
    [
        ([1] * 12 + [0] * 8, [0] * 20, "first", "A is better than B, by 60.0 points."),
        ([0] * 20, [1] * 12 + [0] * 8, "second", "B is better than A"),
        ([0.5, 0.52] * 20, [0.52, 0.5] * 20, "equivalent", "are equivalent"),
        ([1, 1, 1, 0], [0, 0, 0, 0], "undecided", "A is 75.0 points ahead"),
        ([1] * 95, [1] * 95, "undecided", "they are level"),
        ([1], [0], "undecided", "not enough evidence"),
    ],
)
def test_a_comparison_ends_in_one_of_four_findings(first, second, finding, words):
    assert verdict(first, second).finding == finding
    assert words in verdict(first, second).sentence


def test_no_differing_task_gives_no_interval():
    assert (verdict([1] * 95, [1] * 95).interval, verdict([1] * 95, [1] * 95).detectable) == (None, None)


def test_cheaper_and_faster_are_said_only_where_known():
    assert verdict([1], [1], cost_usd=1, seconds=20).economy == "A is cheaper, by 75%. B is faster, by 50%."
    assert verdict([1], [1], seconds=10).economy == "Which is cheaper is unknown. Their time is the same."


@pytest.mark.parametrize(("k", "passes"), list(itertools.product([1, 2, 3], range(6))))
def test_pass_at_k_and_pass_all_k_are_shares_of_all_draws(k, passes):
    draws = list(itertools.combinations([True] * passes + [False] * (5 - passes), k))
    assert pass_at(k, passes, 5) == pytest.approx(statistics.fmean(map(any, draws)))
    assert pass_all(k, passes, 5) == pytest.approx(statistics.fmean(map(all, draws)))


def test_too_few_repetitions_leave_them_undefined():
    assert (pass_at(3, 1, 2), pass_all(3, 2, 2), rerun_noise([1, 1], [0, 0], [2, 1])) == (None, None, None)
    assert rerun_noise([1, 3], [0.5, 0], [2, 2]) == pytest.approx(0.125)


@pytest.mark.parametrize("truth", [0.3, 0.7, 0.97])
def test_the_interval_covers_the_truth_also_near_a_perfect_score(truth):
    outcomes = np.random.default_rng(1).random((2000, len(WEIGHTS))) < truth
    intervals = [estimate(WEIGHTS.tolist(), row) for row in outcomes.tolist()]
    assert 0.935 <= statistics.fmean(each.low <= truth <= each.high for each in intervals) <= 0.995


def test_ten_equal_configurations_are_rarely_told_apart_and_a_better_one_usually_is():
    rng = np.random.default_rng(2)

    def ranks(edge):
        chances = rng.beta(1.5, 1, len(WEIGHTS)) + np.array([edge] + [0] * 9)[:, None]
        return rank_ranges(WEIGHTS, (rng.random((3, *chances.shape)) < chances).mean(axis=0))

    assert statistics.fmean(set(ranks(0)) != {(1, 10)} for _ in range(400)) <= 0.06
    assert statistics.fmean(ranks(0.25)[0][1] < 10 for _ in range(50)) >= 0.9
