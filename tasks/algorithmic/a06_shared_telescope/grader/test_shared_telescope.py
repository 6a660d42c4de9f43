import json
from pathlib import Path

import pytest
from shared_telescope_cases import LARGE, SMALL, brute, crowd, digest, large, small

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_example(solution):
    assert solution.run_queue([(0, 7, 99, 2), (5, 4, 99, 3), (6, 5, 14, 4)], 1) == [(18, 0), (16, 0), (14, 4)]


def test_no_jobs(solution):
    assert solution.run_queue([], 1) == []


def test_the_longest_jobs_in_the_shortest_turns(solution):
    n = 10**15
    assert solution.run_queue([(0, n, 2 * n - 1, 1)] * 2, 0) == [(2 * n - 1, 0), (2 * n - 1, 1)]


def test_a_job_that_leaves_while_waiting_costs_no_pointing(solution):
    n = 10**15
    assert solution.run_queue([(0, n, 2 * n, 10), (16, 1, 25, 1)], 5) == [(n + 5, 0), (25, 1)]


def test_a_crowd_agrees_with_following_every_instant(solution):
    assert solution.run_queue(*crowd()) == brute(*crowd())


@pytest.mark.parametrize("family", SMALL)
def test_short_queues_agree_with_following_every_instant(solution, family):
    for case in small(family):
        assert solution.run_queue(*case) == brute(*case)


@pytest.mark.parametrize("family", LARGE)
def test_long_queues_in_time(gate, family):
    assert digest(gate(cpu_seconds=5).run_queue(*large(family))) == ANSWERS[family]


def test_growth(growth):
    growth(lambda timed, n: timed.run_queue(*large("all_waiting", n)), [1000, 2000, 4000, 8000])
