import json
from pathlib import Path

import pytest
from shunting_yard_cases import LARGE, SMALL, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())
TRACKS = [(0, 1), (1, 2), (2, 3), (1, 4)]


def test_worked_example(solution):
    targets = [[8, 0, 0, 9, 7], [9, 0, 0, 7, 8], [7, 9, 0, 0, 8]]
    assert solution.can_shunt(TRACKS, [7, 0, 0, 9, 8], targets) == [True, False, True]
    assert solution.count_layouts(TRACKS, [7, 0, 0, 9, 8]) == 20
    assert solution.count_layouts([(0, 1), (1, 2), (2, 3), (3, 0)], [7, 8, 9, 0]) == 12


def test_nothing_moves_in_a_full_or_an_empty_yard(solution):
    assert solution.can_shunt(TRACKS, [1, 2, 3, 4, 5], [[1, 2, 3, 4, 5], [5, 2, 3, 4, 1]]) == [True, False]
    assert solution.count_layouts(TRACKS, [1, 2, 3, 4, 5]) == solution.count_layouts(TRACKS, [0] * 5) == 1
    assert solution.can_shunt([], [3], [[3], [0], [4]]) == [True, False, False]
    assert solution.count_layouts([], [3]) == 1


def test_other_wagons_cannot_be_reached(solution):
    targets = [[1, 1, 0, 0, 0], [1, 2, 2, 0, 0], [0] * 5, [0, 0, 0, 2, 1]]
    assert solution.can_shunt(TRACKS, [1, 2, 0, 0, 0], targets) == [False, False, False, True]


@pytest.mark.parametrize("family", SMALL)
def test_small_yards_agree_with_making_every_move(solution, family):
    for (tracks, start, targets), expected in small(family):
        assert (solution.can_shunt(tracks, start, targets), solution.count_layouts(tracks, start)) == expected


@pytest.mark.parametrize("family", LARGE)
def test_large_yards_in_time(gate, family):
    tracks, start, targets = large(family)
    assert gate(cpu_seconds=5).can_shunt(tracks, start, targets) == ANSWERS[family][0]
    assert gate(cpu_seconds=5).count_layouts(tracks, start) == ANSWERS[family][1]
