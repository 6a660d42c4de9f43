import json
from pathlib import Path

import pytest
from leaded_window_cases import LARGE, SMALL, brute, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


FRAME = [(0, 0, 5, 0), (5, 0, 5, 5), (5, 5, 0, 5), (0, 5, 0, 0)]


def test_worked_examples(solution):
    assert solution.measure_panes([*FRAME[:2], (0, 0, 5, 5), (5, 0, 0, 5)]) == (2, 50)
    assert solution.measure_panes([*FRAME, (1, 1, 3, 1), (3, 1, 2, 2), (2, 2, 1, 1), (1, 4, 4, 4)]) == (
        2,
        100,
    )


def test_lead_that_encloses_nothing(solution):
    assert solution.measure_panes([]) == (0, 0)
    assert solution.measure_panes([(0, 0, 2, 2), (0, 2, 2, 0), (1, 0, 1, 2), (0, 1, 2, 1)]) == (0, 0)


def test_a_gap_of_one_unit_leaves_a_frame_open(solution):
    assert solution.measure_panes([(0, 0, 2, 0), (3, 0, 5, 0), *FRAME[1:]]) == (0, 0)
    assert solution.measure_panes([(0, 0, 3, 0), (5, 0, 3, 0), *FRAME[1:] * 2]) == (1, 100)


@pytest.mark.parametrize("family", SMALL)
def test_small_inputs_agree_with_the_brute_force(solution, family):
    for case in small(family):
        assert solution.measure_panes(*case) == brute(*case), case


@pytest.mark.parametrize("family", LARGE)
def test_large_inputs_within_the_limits(gate, family):
    assert digest(gate(cpu_seconds=6, memory_mb=100).measure_panes(*large(family))) == ANSWERS[family]


def test_growth(growth):
    growth(lambda timed, n: timed.measure_panes(*large(LARGE[0], n)), [500, 1000, 2000, 4000])
