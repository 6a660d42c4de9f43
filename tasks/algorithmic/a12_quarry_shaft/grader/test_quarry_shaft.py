import json
from pathlib import Path

import pytest
from quarry_shaft_cases import LARGE, SMALL, brute, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_example(solution):
    heights = [[9] * 5, [9, 1, 7, 2, 4], [9] * 5]
    targets = [[0, 3, 9, 9, 9], [9, 8, 0, 8, 20], [9, 9, 9, 0, 9]]
    assert solution.water_after_works(heights, targets) == [
        [8, 4, 8, 8, 8],
        [8, 2, 9, 8, 17],
        [8, 8, 8, 6, 8],
    ]


def test_a_quarry_that_is_all_edge(solution):
    assert solution.water_after_works([[5]], [[0]]) == [[0]]
    assert solution.water_after_works([[5], [1], [5]], [[9], [0], [5]]) == [[0], [0], [0]]


def test_a_shaft_in_a_plateau_fills_to_the_brim(solution):
    assert solution.water_after_works([[4] * 3] * 3, [[1] * 3] * 3) == [[0, 0, 0], [0, 3, 0], [0, 0, 0]]


@pytest.mark.parametrize("family", SMALL)
def test_small_inputs_agree_with_the_brute_force(solution, family):
    for case in small(family):
        assert solution.water_after_works(*case) == brute(*case), case


@pytest.mark.parametrize("family", LARGE)
def test_large_inputs_within_the_limits(gate, family):
    assert digest(gate(cpu_seconds=5).water_after_works(*large(family))) == ANSWERS[family]


def test_growth(growth):
    growth(lambda timed, n: timed.water_after_works(*large(LARGE[0], n)), [1600, 3600, 6400, 14400])
