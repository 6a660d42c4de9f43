import json
from pathlib import Path

import pytest
from marble_maze_cases import LARGE, SMALL, brute, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_example(solution):
    report = solution.rate_openings(5, [(1, 0), (2, 2), (2, 0), (3, 4)], [4], [(1, 1), (1, -1)])
    assert report == [(2, 1, 5), (3, 0, 1)]


def test_positions_without_a_move(solution):
    assert solution.rate_openings(1, [], [], [(0, 1), (0, -1)]) == [(0, 0, 0)] * 2
    assert solution.rate_openings(1, [(0, 0)], [0], []) == []


def test_a_marble_beside_an_exit_can_also_win_by_retreating(solution):
    report = solution.rate_openings(3, [(1, 0), (1, 2)], [2], [(1, 1), (1, -1)])
    assert report == [(4, 0, 2), (2, 0, 0)]


@pytest.mark.parametrize("family", SMALL)
def test_small_mazes_agree_with_playing_every_position(solution, family):
    for case in small(family):
        assert solution.rate_openings(*case) == brute(*case)


@pytest.mark.parametrize("family", LARGE)
def test_large_mazes_in_time(gate, family):
    assert digest(gate(cpu_seconds=6).rate_openings(*large(family))) == ANSWERS[family]
