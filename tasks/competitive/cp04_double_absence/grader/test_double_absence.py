import json
from pathlib import Path

import pytest
from double_absence_cases import LARGE, SMALL, brute, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_examples(solution):
    report = solution.absence_report([1, 1, 1], [1, 1], [(0, 0, 1), (1, 0, 1), (1, 1, 1), (2, 1, 1)])
    assert report == [(0, 4, 0)] * 3 + [(0, 3, 1)] * 2
    report = solution.absence_report([3, 2], [3, 1], [(0, 0, 3), (1, 0, 2)])
    assert report == [(2, 1, 0), (2, 1, 0), (0, 3, 0), (2, 1, 0)]


def test_bases_where_nobody_flies(solution):
    assert solution.absence_report([], [], []) == []
    assert solution.absence_report([], [4], []) == [(0, 0, 0)]
    assert solution.absence_report([1, 2], [1], []) == [(2, 0, 0)] * 3


def test_a_limit_decides_how_many_one_reserve_can_relieve(solution):
    for limit in (1, 2, 3):
        base = ([1, 1, 5], [2], [(0, 0, 1), (1, 0, 1), (2, 0, limit)])
        assert solution.absence_report(*base) == brute(*base)


@pytest.mark.parametrize("family", SMALL)
def test_small_bases_agree_with_planning_afresh(solution, family):
    for case in small(family):
        assert solution.absence_report(*case) == brute(*case)


@pytest.mark.parametrize("family", LARGE)
def test_large_bases_in_time(gate, family):
    assert digest(gate(cpu_seconds=5).absence_report(*large(family))) == ANSWERS[family]
