import json
from pathlib import Path

import pytest
from slips_of_the_hand_cases import LARGE, SMALL, brute, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_examples(solution):
    assert solution.list_variants("ab", 3, 1, [0, 4, 7, 9]) == (9, ["a", "abb", "ba", None])
    assert solution.list_variants("a", 1, 3, [0, 4]) == (5, ["", "aaaa"])


def test_no_slips(solution):
    for name in "", "a", "abcab":
        assert solution.list_variants(name, 3, 0, [1, 0]) == (1, [None, name])


def test_names_shorter_than_the_slips(solution):
    assert solution.list_variants("", 26, 3, []) == (1, [])
    assert solution.list_variants("z", 26, 4, [0, 7, 20]) == brute("z", 26, 4, [0, 7, 20])


def test_a_slip_may_touch_the_letters_of_an_earlier_one(solution):
    assert solution.list_variants("bfkpu", 26, 4, [999]) == brute("bfkpu", 26, 4, [999])


@pytest.mark.parametrize("family", SMALL)
def test_small_inputs_agree_with_the_brute_force(solution, family):
    for case in small(family):
        assert solution.list_variants(*case) == brute(*case), case


@pytest.mark.parametrize("family", LARGE)
def test_large_inputs_within_the_limits(gate, family):
    assert digest(gate(cpu_seconds=6).list_variants(*large(family))) == ANSWERS[family]


def test_growth(growth):
    growth(lambda timed, n: timed.list_variants(*large(LARGE[0], n)), [60, 120, 240, 480])
