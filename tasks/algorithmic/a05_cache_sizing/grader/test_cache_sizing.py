import json
from pathlib import Path

import pytest
from cache_sizing_cases import LARGE, SMALL, brute, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_example(solution):
    trace = [("read", 0, 4), ("trim", 3, 1), ("read", 1, 2), ("read", 0, 2), ("rewind", 0, 3)]
    assert solution.cache_hits(trace, [2, 3, 4]) == [(2, 6), (6, 1), (7, 0)]


def test_empty_lists(solution):
    assert solution.cache_hits([], [3, 0]) == [(0, 0), (0, 0)]
    assert solution.cache_hits([("read", 0, 1)], []) == []


def test_a_repeated_scan_hits_always_or_never(solution):
    n = 10**15
    assert solution.cache_hits([("read", n, n)] * 3, [n, n - 1, 0, 10**18, n]) == [
        (2 * n, 0),
        (0, 2 * n + 1),
        (0, 3 * n),
        (2 * n, 0),
        (2 * n, 0),
    ]


def test_a_rewind_hits_what_the_scan_left(solution):
    n = 10**15
    assert solution.cache_hits([("read", 0, n), ("rewind", 0, n)], [7]) == [(7, 2 * n - 14)]


@pytest.mark.parametrize("family", SMALL)
def test_short_traces_agree_with_running_each_cache(solution, family):
    for case in small(family):
        assert solution.cache_hits(*case) == brute(*case)


@pytest.mark.parametrize("family", LARGE)
def test_long_traces_in_time(gate, family):
    assert digest(gate(cpu_seconds=4).cache_hits(*large(family))) == ANSWERS[family]


def test_growth(growth):
    growth(lambda timed, n: timed.cache_hits(*large("mixed_lengths", n)), [500, 1000, 2000, 4000])
