import json
from pathlib import Path

import pytest
from one_way_town_cases import LARGE, SMALL, brute, digest, free_towns, large, small, suited_when_free

ANSWERS = json.loads((Path(__file__).parents[1] / "expected" / "answers.json").read_text())


def test_worked_examples(solution):
    streets = [(0, 1, True), (1, 2, False), (3, 2, False), (3, 0, True), (0, 2, False)]
    assert solution.survey(4, streets) == (">><>?", [1, 3])
    assert solution.survey(3, [(0, 1, False), (1, 2, False), (2, 0, False)]) == ("???", [])
    assert solution.survey(2, [(0, 1, False)]) is None


def test_streets_to_their_own_junction(solution):
    streets = [(0, 0, False), (1, 1, True), (0, 1, True), (1, 0, True)]
    assert solution.survey(2, streets) == ("?>>>", [0, 1])


def test_markets_in_towns_with_no_fixed_street(solution):
    for count, streets in free_towns():
        assert solution.survey(count, streets) == ("?" * len(streets), suited_when_free(count, streets)), (
            streets
        )


def test_parallel_streets_are_separate(solution):
    assert solution.survey(2, [(0, 1, False), (0, 1, False)]) == ("??", [0, 1])
    assert solution.survey(2, [(0, 1, True), (0, 1, False)]) == ("><", [0, 1])
    assert solution.survey(2, [(0, 1, True), (0, 1, True)]) is None


@pytest.mark.parametrize("family", SMALL)
def test_small_inputs_agree_with_the_brute_force(solution, family):
    for case in small(family):
        assert solution.survey(*case) == brute(*case), case


@pytest.mark.parametrize("family", LARGE)
def test_large_inputs_within_the_limits(gate, family):
    assert digest(gate(cpu_seconds=6).survey(*large(family))) == ANSWERS[family]


def test_growth(growth):
    growth(lambda timed, n: timed.survey(*large(LARGE[0], n)), [1000, 2000, 4000, 8000])
