import json
from pathlib import Path

import pytest
from print_shop_cases import LARGE, SMALL, brute, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_examples(solution):
    shares = solution.fair_shares([(0, 2), (0, 2), (0, 5)], [(4, {0: 4, 1: 4}), (2, {1: 2, 2: 2})])
    assert shares == [(2, 3), (2, 3), (1, 1)]
    shares = solution.fair_shares([(0, 1), (4, 2), (0, 3)], [(4, {0: 2, 1: 4, 2: 4})])
    assert shares == [(2, 2), (0, 0), (2, 2)]


def test_a_shop_without_orders(solution):
    assert solution.fair_shares([(0, 4), (9, 1)], []) == [(0, 0), (0, 0)]


def test_the_second_last_time_decides_a_tie_for_the_last(solution):
    k = 10**11  # either press could finish last, at 6k; the other then finishes at 6k - 2 or 6k - 3
    shares = solution.fair_shares([(0, 3), (0, 2)], [(5 * k - 1, {0: 10**12, 1: 10**12})])
    assert shares == [(2 * k - 1, 2 * k - 1), (3 * k, 3 * k)]


@pytest.mark.parametrize("family", SMALL)
def test_small_shops_agree_with_listing_every_plan(solution, family):
    for case in small(family):
        assert solution.fair_shares(*case) == brute(*case)


@pytest.mark.parametrize("family", LARGE)
def test_large_shops_in_time(gate, family):
    assert digest(gate(cpu_seconds=3).fair_shares(*large(family))) == ANSWERS[family]
