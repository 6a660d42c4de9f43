import json
from pathlib import Path

import pytest
from orchard_fence_cases import LARGE, SMALL, brute, digest, large, small, stretched

from evaluation.kit import probe

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


@probe
def fences(solution, plots):
    return [solution.fence_posts(plot) for plot in plots]


def test_worked_examples(solution):
    assert solution.fence_posts([(0, 0), (7, 1), (2, 5)]) == [(1, 1), (6, 1), (3, 4), (2, 4), (1, 2)]
    assert solution.fence_posts([(5, 2), (0, 2), (0, 0), (5, 0)]) == [(1, 1), (4, 1)]
    assert solution.fence_posts([(0, 0), (9, 1), (8, 1)]) == []
    assert solution.fence_posts([(0, 0), (5, 0), (5, 2), (2, 2), (2, 5), (0, 5)]) == [(1, 1), (4, 1), (1, 4)]


def test_the_largest_square(solution):
    s, t = 10**18, 10**18 - 1
    assert solution.fence_posts([(s, s), (-s, s), (-s, -s), (s, -s)]) == [(-t, -t), (t, -t), (t, t), (-t, t)]


@pytest.mark.parametrize("family", SMALL)
def test_small_plots_agree_with_looking_at_every_tree(solution, family):
    plots = small(family)
    assert fences(solution, plots) == [brute(plot) for plot in plots]


def test_long_plots_with_few_trees_in_time(gate):
    plots, expected = map(list, zip(*stretched(), strict=True))
    assert fences(gate(cpu_seconds=5), plots) == expected


@pytest.mark.parametrize("family", LARGE)
def test_large_plots_in_time(gate, family):
    assert digest(fences(gate(cpu_seconds=5), large(family))) == ANSWERS[family]
