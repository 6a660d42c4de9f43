import json
from pathlib import Path

import pytest
from burrow_chase_cases import LARGE, SMALL, brute, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_examples(solution):
    tunnels = [(0, 1), (1, 2), (2, 3), (2, 4), (4, 5), (5, 6)]
    assert solution.total_chase_length(tunnels, [1, 0, 0, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0, 0], 1, 1) == 5
    assert solution.total_chase_length(tunnels, [1, 2, 0, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0, 0], 1, 1) == 9
    assert solution.total_chase_length(tunnels, [1, 0, 0, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0, 0], 2, 3) == 3


def test_animals_that_share_a_home_add_nothing(solution):
    assert solution.total_chase_length([], [4], [5], 1, 1) == 0
    assert solution.total_chase_length([(1, 0)], [2, 3], [5, 7], 50_000, 50_000) == 2 * 7 + 3 * 5


@pytest.mark.parametrize("family", SMALL)
def test_small_burrows_agree_with_playing_every_game(solution, family):
    for case in small(family):
        assert solution.total_chase_length(*case) == brute(*case)


@pytest.mark.parametrize("family", LARGE)
def test_large_burrows_in_time(gate, family):
    assert gate(cpu_seconds=5).total_chase_length(*large(family)) == ANSWERS[family]
