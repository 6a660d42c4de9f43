import json
from pathlib import Path

import pytest
from tide_tables_cases import LARGE, SMALL, brute, large, small

from evaluation.kit import probe

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


@probe
def ask(solution, cases):
    return [
        (solution.deepest_keel(tide, stay, grace), solution.count_stays(tide, stay, grace, keel))
        for tide, stay, grace, keel in cases
    ]


def test_worked_example(solution):
    assert ask(solution, [((7, 3, 10, 12), 3, 0, 3)]) == [((3, 8, 8), 1)]
    assert solution.deepest_keel((7, 3, 10, 12), 4, 1) == (5, 5, 6)
    assert solution.count_stays((7, 3, 10, 12), 2, 0, 3) == 4


def test_still_water_for_the_longest_table(solution):
    days = 10**18
    assert ask(solution, [((0, 4, 9, days), 5, 2, 4), ((0, 0, 1, days), days, 40, 1)]) == [
        ((4, 0, days - 5), days - 4),
        ((0, 0, 0), 0),
    ]


@pytest.mark.parametrize("family", SMALL)
def test_short_tables_agree_with_reading_every_day(solution, family):
    cases = list(small(family))
    assert ask(solution, cases) == [brute(*case) for case in cases]


@pytest.mark.parametrize("family", LARGE)
def test_long_tables_in_time(gate, family):
    assert [repr(found) for found in ask(gate(cpu_seconds=5), list(large(family)))] == ANSWERS[family]
