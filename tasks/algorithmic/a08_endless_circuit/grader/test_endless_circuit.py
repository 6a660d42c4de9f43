import json
from pathlib import Path

import pytest
from endless_circuit_cases import LARGE, SMALL, brute, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_example(solution):
    wires = [(0, 1, 1, 0), (1, 0, 3, 2), (0, 0, 6, 0)]
    probes = [(0, 1, 0, 0, 9, 9), (1, 1, -9, -9, -1, 0), (0, 0, 1, -2, 3, 0), (0, 0, 1, 0, 5, 1)]
    assert solution.first_contact(2, wires, probes) == [(1, 1, 1, 0), (2, 2, -8, -4), (3, 1, 2, -2), None]


def test_without_wires(solution):
    probes = [(0, 0, -1, -1, 1, 1), (0, 1, 0, 0, 0, 0), (1, 1, 0, 1, 0, 1)]
    assert solution.first_contact(2, [], probes) == [(0, 1, 0, 0), None, None]


def test_far_plates_are_exact(solution):
    far = 10**18
    probes = [(0, 0, 1, -far, far, far), (0, 0, -far, 1, -1, far), (0, 0, far, -far, far, far)]
    expected = [(1, far // 3, 3, -3), (1, far // 3, 1 - far, far - 1), None]
    assert solution.first_contact(1, [(0, 0, -3, 3)], probes) == expected


@pytest.mark.parametrize("family", SMALL)
def test_small_inputs_agree_with_the_brute_force(solution, family):
    for case in small(family):
        assert solution.first_contact(*case) == brute(*case), case


@pytest.mark.parametrize("family", LARGE)
def test_large_inputs_within_the_limits(gate, family):
    assert digest(gate(cpu_seconds=4).first_contact(*large(family))) == ANSWERS[family]


def test_growth(growth):
    growth(lambda timed, n: timed.first_contact(*large(LARGE[0], n)), [1000, 2000, 4000, 8000])
