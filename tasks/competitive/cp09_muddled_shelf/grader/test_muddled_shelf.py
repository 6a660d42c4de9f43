import random
from math import comb

import pytest
from muddled_shelf_cases import drawn, listed, measure, partitions, possible

from evaluation.kit import probe


@probe
def shelves(solution, requests):
    return [solution.muddle(*request) for request in requests]


def check(solution, requests):
    requests = [(rounds, crossed) for rounds, crossed in requests if 0 <= crossed <= comb(sum(rounds), 2)]
    found = [None if shelf is None else measure(shelf) for shelf in shelves(solution, requests)]
    assert found == [
        (tuple(sorted(rounds)), crossed) if crossed in possible(rounds) else None
        for rounds, crossed in requests
    ]


def every_count(rounds):
    return [(list(rounds), crossed) for crossed in range(comb(sum(rounds), 2) + 1)]


def around_the_most(rounds):
    return [(rounds, possible(rounds)[-1] + off) for off in (-2, -1, 0, 2)]


def test_worked_examples(solution):
    assert measure(solution.muddle([1, 3], 4)) == ((1, 3), 4)
    assert solution.muddle([3], 3) is None


@pytest.mark.parametrize("sizes", [range(1, 6), range(6, 9)], ids=["to_5", "to_8"])
def test_every_request_for_short_shelves(solution, sizes):
    for n in sizes:
        kinds = listed(n)
        assert kinds == {rounds: set(possible(rounds)) for rounds in kinds}
        check(solution, [request for rounds in kinds for request in every_count(rounds)])


def test_every_count_for_mixed_rounds(solution):
    check(solution, every_count([3, 1, 4, 5, 2, 1, 3]) + every_count([1] * 15 + [2, 3]))


def test_around_the_fewest_crossed_pairs(solution):
    check(solution, [(rounds, 12 - len(rounds) + off) for rounds in partitions(12) for off in (-2, 0, 1, 2)])


def test_around_the_most_for_every_kind_of_shelf(solution):
    check(
        solution,
        [request for n in (13, 14) for rounds in partitions(n) for request in around_the_most(rounds)],
    )


@pytest.mark.parametrize(
    "lengths", [[1, 3, 5, 7, 9], [1, 2, 4, 6], range(1, 20)], ids=["odd_rounds", "even_rounds", "any_rounds"]
)
def test_around_the_most_for_many_rounds(solution, lengths):
    rng = random.Random(9)
    check(solution, [request for n in range(40, 70) for request in around_the_most(drawn(rng, n, lengths))])


def test_many_middling_shelves_in_time(gate):
    rng = random.Random(9)
    kinds = [drawn(rng, rng.randint(100, 300), range(1, rng.choice([4, 12, 90]))) for _ in range(30)]
    check(gate(cpu_seconds=4), [(rounds, rng.choice(possible(rounds))) for rounds in kinds])


def test_a_long_shelf_of_short_rounds_in_time(gate):
    rounds = drawn(random.Random(9), 10_000, range(1, 8))
    check(gate(cpu_seconds=4), [(rounds, possible(rounds)[-777])])


def test_a_long_shelf_of_long_rounds_in_time(gate):
    rounds = [2501, *[1] * 1000, 3000, 3499]
    check(gate(cpu_seconds=4), [(rounds, possible(rounds)[7_415_926])])
