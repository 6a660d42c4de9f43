import json
from pathlib import Path

import pytest
from dropped_requirements_cases import LARGE, SMALL, brute, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_example(solution):
    requirements = [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4), (4, 3), (0, 4), (4, 5)]
    assert solution.savings(6, requirements) == [1, 1, 3, 3, 2, 1, 0, 1]


def test_a_lone_package(solution):
    assert solution.savings(1, []) == []
    assert solution.savings(1, [(0, 0)]) == [0]


def test_another_member_of_the_cycle_supplies_the_package(solution):
    assert solution.savings(4, [(0, 1), (1, 0), (0, 2), (1, 2), (1, 3)]) == [2, 1, 0, 0, 1]


@pytest.mark.parametrize("family", SMALL)
def test_small_inputs_agree_with_the_brute_force(solution, family):
    for case in small(family):
        assert solution.savings(*case) == brute(*case), case


@pytest.mark.parametrize("family", LARGE)
def test_large_inputs_within_the_limits(gate, family):
    assert digest(gate(cpu_seconds=10, memory_mb=100).savings(*large(family))) == ANSWERS[family]


def test_growth(growth):
    growth(lambda timed, n: timed.savings(*large(LARGE[0], n)), [1000, 2000, 4000, 8000])
