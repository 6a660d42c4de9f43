import json
import random
from pathlib import Path

import pytest
from kiln_loads_cases import LARGE, SMALL, brute, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_example(solution):
    plans = solution.firing_plans([(2, 3), (9, 1), (8, 2), (1, 4), (3, 2)], 1, 6, 5)
    assert plans == [(11, 1), (25, 2), (43, 2), (52, 3), (63, 4)]
    plans = solution.firing_plans([(2, 3), (9, 1), (8, 2), (1, 4), (3, 2)], 4, 6, 5)
    assert plans == [None, (41, 1), (59, 1), (68, 2), (82, 2)]


def test_no_pots_and_cold_pots(solution):
    assert solution.firing_plans([], 1, 1, 0) == []
    assert solution.firing_plans([(0, 2)] * 100, 1, 7, 0) == [(0, k // 3 + 1) for k in range(100)]


def test_equal_costs_take_the_fewest_loads(solution):
    rng = random.Random(8)
    for _ in range(30):
        case = (
            [(rng.randint(4, 5), rng.randint(1, 2)) for _ in range(120)],
            *sorted([rng.randint(2, 12), rng.randint(2, 40)]),
            rng.randrange(6),
        )
        assert solution.firing_plans(*case) == brute(*case)


@pytest.mark.parametrize("family", SMALL)
def test_short_lines_agree_with_trying_every_load(solution, family):
    for case in small(family):
        assert solution.firing_plans(*case) == brute(*case)


@pytest.mark.parametrize("family", LARGE)
def test_long_lines_in_time(gate, family):
    assert digest(gate(cpu_seconds=5).firing_plans(*large(family))) == ANSWERS[family]
