import json
from pathlib import Path

import pytest
from rain_tank_cases import LARGE, SMALL, brute, digest, large, plateaus, small

from evaluation.kit import probe

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


@probe
def replay(solution, calls):
    record, answers = solution.Record(), []
    for call in calls:
        if isinstance(call, int):
            record.add(call)
        else:
            answers.append(record.outcome(*call))
    return answers


def test_worked_example(solution):
    assert replay(solution, [-3, 4, -5, 7, -2, -4, (4, 1), (9, 9), (6, 0)]) == [
        (0, 3, 5, 2, (6, 6)),
        (3, 3, 0, 0, None),
        (0, 1, 4, 1, (1, 3)),
    ]


def test_exactly_full_and_exactly_empty_lose_nothing(solution):
    assert replay(solution, [(5, 2), 3, -5, 5, -5, (5, 2)]) == [(2, 0, 0, 0, None), (0, 0, 0, 0, None)]


@pytest.mark.parametrize("family", SMALL)
def test_short_records_agree_with_running_the_tank(solution, family):
    for calls in small(family):
        assert replay(solution, calls) == brute(calls)


def test_long_droughts_among_equal_lows(solution):
    assert replay(solution, plateaus()) == brute(plateaus())


@pytest.mark.parametrize("family", LARGE)
def test_long_records_in_time(gate, family):
    assert digest(replay(gate(cpu_seconds=3), large(family))) == ANSWERS[family]


def test_growth(growth):
    growth(lambda timed, n: replay(timed, large("random_weather", n)), [2000, 4000, 8000, 16_000])
