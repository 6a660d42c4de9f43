import json
from pathlib import Path

import pytest
from carillon_tunes_cases import AWKWARD, LARGE, MIDDLING, MODULUS, SMALL, brute, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_examples(solution):
    assert [solution.count_tunes(*case) for case in [(2, 6, 3), (4, 3, 3), (4, 4, 2)]] == [2, 1, 2]


def test_a_tune_of_two_bells_is_one_interval(solution):
    for bells, hammers in [(10**12, 10), (2 * MODULUS, MODULUS), (3 * MODULUS, 3), (10**12, 10**12)]:
        assert solution.count_tunes(2, bells, hammers) == (bells // 2 - bells // 2 // hammers) % MODULUS


@pytest.mark.parametrize("family", SMALL)
def test_short_tunes_agree_with_listing_them(solution, family):
    cases = list(small(family))
    assert [solution.count_tunes(*case) for case in cases] == [brute(*case) for case in cases]


def test_lengths_that_share_factors_with_the_bells(solution):
    assert [solution.count_tunes(*case) for case in MIDDLING] == ANSWERS["middling"]


def test_multiples_of_the_modulus(solution):
    assert [solution.count_tunes(*case) for case in AWKWARD] == ANSWERS["awkward"]


@pytest.mark.parametrize("name", LARGE)
def test_long_tunes_in_time(gate, name):
    assert [gate(cpu_seconds=3).count_tunes(*LARGE[name])] == ANSWERS[name]
