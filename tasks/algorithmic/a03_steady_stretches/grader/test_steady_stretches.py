import json
from pathlib import Path

import pytest
from steady_stretches_cases import LARGE, SMALL, brute, digest, large, small

from evaluation.kit import probe

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


@probe
def feed(solution, settings, ramps):
    monitor = solution.Monitor(*settings)
    return [monitor.feed(*ramp) for ramp in ramps]


def test_worked_example(solution):
    assert feed(solution, (4, 2, 4), [(4, 0, 2), (3, 5, -3)]) == [(5, 3, 0), (7, 4, 1)]


def test_the_longest_ramps(solution):
    n = 10**12
    assert feed(solution, (0, 1, 10**18), [(n, 7, 0), (n, 7, -(10**9))]) == [
        (n * (n + 1) // 2, n, 0),
        (2 * n, n + 1, 0),
    ]


@pytest.mark.parametrize("family", SMALL)
def test_short_logs_agree_with_unpacking(solution, family):
    for case in small(family):
        assert feed(solution, *case) == brute(*case)


@pytest.mark.parametrize("family", LARGE)
def test_long_logs_in_time(gate, family):
    assert digest(feed(gate(cpu_seconds=4), *large(family))) == ANSWERS[family]


def test_growth(growth):
    growth(lambda timed, n: feed(timed, *large("wandering", n)), [500, 1000, 2000, 4000])
