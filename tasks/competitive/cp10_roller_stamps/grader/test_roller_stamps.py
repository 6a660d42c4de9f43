import json
from pathlib import Path

import pytest
from roller_stamps_cases import LARGE, SMALL, brute, large, small, summary

from evaluation.kit import probe

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


@probe
def for_each_wanted(solution, rim):
    return [solution.worthwhile_stamps(rim, wanted) for wanted in range(1, len(rim) + 1)]


def test_worked_examples(solution):
    assert solution.worthwhile_stamps("baaba", 4) == (13, "ab")
    assert solution.worthwhile_stamps("abab", 3) == (2, "ab")


def test_only_a_whole_period_leaves_a_repeating_rim_clean(solution):
    assert solution.worthwhile_stamps("aabaab", 6) == (3, "aab")


def test_a_rim_of_one_letter(solution):
    assert solution.worthwhile_stamps("q", 1) == (1, "q")
    assert solution.worthwhile_stamps("z" * 500, 500) == (1, "z")


@pytest.mark.parametrize("family", SMALL)
def test_short_rims_agree_with_pressing_every_stamp(solution, family):
    for rim in small(family):
        assert for_each_wanted(solution, rim) == brute(rim)


@pytest.mark.parametrize("family", LARGE)
def test_long_rims_in_time(gate, family):
    assert summary(gate(cpu_seconds=5).worthwhile_stamps(*large(family))) == ANSWERS[family]
