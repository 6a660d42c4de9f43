import numpy as np
import pytest
from scipy import stats

from evaluation.statistics.differences import paired_difference
from evaluation.statistics.intervals import effective_size, estimate
from evaluation.statistics.ranks import holm, rank_ranges

WEIGHTS, A, B = (1, 2, 3, 4), (1, 1, 0.5, 0), (1, 0, 0.5, 0)


def test_the_worked_example():
    difference = paired_difference(WEIGHTS, A, B)
    assert estimate(WEIGHTS, A).score == pytest.approx(0.45)
    assert effective_size(WEIGHTS) == pytest.approx(3.3333, abs=1e-4)
    assert difference.mean == pytest.approx(0.2)
    assert difference.standard_error == pytest.approx(0.219089, abs=1e-6)


def test_a_perfect_score_is_still_uncertain():
    found = estimate([1] * 95, [1] * 95)
    assert (round(found.low, 4), found.high) == (0.9602, 1)


def test_one_task_says_nothing():
    assert (estimate([2], [1]).low, estimate([2], [1]).high) == (0, 1)
    assert paired_difference([2], [1], [0]).p_value == 1


def test_with_equal_weights_it_is_the_paired_t_test():
    first, second = np.random.default_rng(1).random((2, 30))
    expected = stats.ttest_rel(first, second).pvalue
    assert paired_difference([1] * 30, first, second).p_value == pytest.approx(expected)


def test_few_differing_tasks_get_the_exact_test():
    gaps = np.array([1, 0.5, -0.25, 1, 0.75, 1])
    expected = stats.permutation_test((gaps,), np.sum, permutation_type="samples").pvalue
    assert paired_difference([1] * 40, [*gaps, *[0] * 34], [0] * 40).p_value == pytest.approx(expected)


def test_no_differing_task_is_no_evidence_and_the_same_gap_everywhere_no_certainty():
    assert paired_difference(WEIGHTS, A, A).p_value == 1
    assert paired_difference([1] * 12, [1] * 12, [0] * 12).p_value == 2 / 2**12


def test_holm_stops_at_the_first_test_that_fails():
    assert holm([0.04, 0.01, 0.03]) == {1}
    assert holm([0.04, 0.01, 0.02]) == {0, 1, 2}


def test_ranks_are_ranges_until_the_evidence_parts_them():
    best, close, worst = [1] * 20, [1] * 19 + [0], [0] * 20
    assert rank_ranges([1] * 20, [worst, best, close]) == [(3, 3), (1, 2), (1, 2)]
    assert rank_ranges([1] * 20, [best]) == [(1, 1)]
    assert rank_ranges([1] * 20, []) == []
