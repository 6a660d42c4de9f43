import json
from pathlib import Path

import pytest
from ribbon_rotations_cases import LARGE, MARK, SMALL, digest, large, small, table_of

from evaluation.kit import probe

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


@probe
def call_each(solution, name, cases):
    return [getattr(solution, name)(*case) for case in cases]


def test_worked_example(solution):
    ribbon = [(2, 1), (1, 1), (2, 1), (1, 1), (2, 1), (1, 2), (3, 1)]
    column = [(3, 1), (2, 2), (1, 3), (2, 1), (1, 1)]
    assert solution.archive(ribbon, 3) == (column, 2)
    assert solution.restore(column, 6) == (ribbon, 0)


def test_a_ribbon_of_one_colour(solution):
    assert solution.archive([(5, 10**18)], 10**17) == ([(5, 10**18)], 10**17)
    assert solution.restore([(5, 10**18)], 10**17) == ([(5, 10**18)], 10**17)


def test_a_row_deep_inside_a_huge_run(solution):
    # The piece 0^h 1^h comes three times, and rows 3k to 3k + 2 begin with h - k zeros.
    h, k = 10**17, 10**16
    ribbon, column = [(0, h), (1, h)] * 3, [(1, 3), (0, 3 * h - 3), (1, 3 * h - 3), (0, 3)]
    assert solution.archive(ribbon, k) == (column, 3 * k)
    assert solution.restore(column, 3 * k + 2) == (ribbon, 4 * h + k)


@pytest.mark.parametrize("family", SMALL)
def test_archives_agree_with_the_written_table(solution, family):
    for ribbon in small(family, 30):
        column, rows = table_of(ribbon)
        found = call_each(solution, "archive", [(ribbon, cell) for cell in range(len(rows))])
        assert found == [(column, row) for row in rows]


@pytest.mark.parametrize("family", SMALL)
def test_restores_every_row_of_the_written_table(solution, family):
    for ribbon in small(family, 30):
        column, rows = table_of(ribbon)
        found = call_each(solution, "restore", [(column, row) for row in rows])
        assert found == [(ribbon, cell) for cell in range(len(rows))]


@pytest.mark.parametrize("family", LARGE)
def test_archives_and_restores_in_time(gate, family):
    ribbon = large(family)
    archived = gate(cpu_seconds=3).archive(ribbon, MARK)
    assert digest(archived) == ANSWERS[family]
    assert digest(gate(cpu_seconds=3).restore(*archived)) == digest((ribbon, MARK))
