import math
import random
from fractions import Fraction

import pandas as pd
import pytest

from evaluation.kit import assert_close

NAN = math.nan


def log_of(rows):
    return pd.DataFrame(rows, columns=["source", "target", "parcels", "hours"])


def figures(solution, rows, desks):
    result = solution.drift(log_of(rows), desks)
    assert isinstance(result, pd.DataFrame)
    assert list(result.columns) == [*(f"to_{desk}" for desk in desks), "lost", "hours", "spread", "back"]
    return dict(zip(result.index, result.iloc[:, :-1].to_numpy().tolist(), strict=True))


def assert_figures(actual, expected):
    assert_close(actual[:-1], [float(value) for value in expected[:-1]], abs=0)
    assert_close(actual[-1], float(expected[-1]), abs=0 if math.isnan(expected[-2]) else 1e-5 * expected[-2])


def test_the_frame_has_every_depot_in_order(solution):
    result = solution.drift(log_of([("b", "z", 1, 2), ("a", "c", 0, 1)]).set_axis([7, 7]), ["z", "c"])
    assert (list(result.index), result.index.name) == (["a", "b", "c", "z"], "depot")
    assert result.dtypes.astype(str).to_dict() == dict.fromkeys(
        ["to_z", "to_c", "lost", "hours", "spread", "back"], "float64"
    )


def test_a_fork_splits_by_parcels(solution):
    result = figures(solution, [("a", "x", 1, 2), ("a", "y", 3, 6)], ["y", "x"])
    assert_figures(result["a"], [0.75, 0.25, 0, 5, math.sqrt(3)])


def test_a_desk_keeps_its_parcels(solution):
    result = figures(solution, [("x", "y", 5, 2), ("y", "a", 1, 1)], ["x", "y"])
    assert (result["x"], result["y"]) == ([1, 0, 0, 0, 0], [0, 1, 0, 0, 0])


def test_a_repeated_pair_keeps_each_of_its_times(solution):
    assert_figures(figures(solution, [("a", "x", 1, 1), ("a", "x", 1, 5)], ["x"])["a"], [1, 0, 3, 2])


def test_a_row_without_parcels_is_no_way_out(solution):
    result = figures(
        solution, [("a", "x", 0, 1), ("a", "b", 1, 1), ("b", "a", 1, 1), ("c", "x", 0, 1)], ["x"]
    )
    for depot in "abc":
        assert_figures(result[depot], [0, 1, NAN, NAN])


def test_times_count_only_parcels_that_are_found(solution):
    rows = [("a", "x", 1, 1), ("a", "b", 1, 1), ("b", "x", 1, 4), ("b", "end", 3, 100)]
    assert_figures(figures(solution, rows, ["x"])["a"], [0.625, 0.375, 1.8, 1.6])


def test_sending_to_itself_takes_time(solution):
    assert_figures(
        figures(solution, [("a", "a", 1, 2), ("a", "x", 1, 1)], ["x"])["a"], [1, 0, 3, math.sqrt(8)]
    )


def test_a_fixed_route_has_no_spread(solution):
    rows = [("a", "b", 3, 0.1), ("b", "c", 7, 0.2), ("c", "x", 11, 0.7), ("z", "x", 1, 0)]
    result = figures(solution, rows, ["x"])
    assert_figures(result["a"], [1, 0, 1, 0])
    assert_figures(result["z"], [1, 0, 0, 0])


def test_a_depot_that_almost_always_sends_to_itself(solution):
    rows = [("a", "a", 10**15, 1e-15), ("a", "x", 1, 0), ("a", "end", 2, 0)]
    assert_figures(figures(solution, rows, ["x"])["a"], [1 / 3, 2 / 3, 1 / 3, 1 / 3])


def solved(matrix, values):
    rows = [[*row, value] for row, value in zip(matrix, values, strict=True)]
    for at, pivot in enumerate(rows):
        pivot[:] = [cell / pivot[at] for cell in pivot]
        for row in rows:
            if row is not pivot and (factor := row[at]):
                row[:] = [cell - factor * other for cell, other in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def exactly(rows, desks):
    """From the chain conditioned on being found, in fractions."""
    depots = sorted({name for row in rows for name in row[:2]})
    rows = [row for row in rows if row[2] and row[0] not in desks]
    hopeful = set(desks)
    for _ in depots:
        hopeful |= {source for source, target, *_ in rows if target in hopeful}
    sent = {depot: sum(row[2] for row in rows if row[0] == depot) for depot in depots}
    steps = [(s, t, Fraction(n, sent[s]), Fraction(hours)) for s, t, n, hours in rows if {s, t} <= hopeful]

    def expectation(steps, gain):
        matrix = [[Fraction(a == b) for b in depots] for a in depots]
        for source, target, chance, _ in steps:
            matrix[depots.index(source)][depots.index(target)] -= chance
        return dict(zip(depots, solved(matrix, map(gain, depots)), strict=True))

    chances = [expectation(steps, lambda depot, desk=desk: Fraction(depot == desk)) for desk in desks]
    found = {depot: sum(chance[depot] for chance in chances) for depot in depots}
    steps = [(s, t, p * found[t] / found[s], hours) for s, t, p, hours in steps]
    mean = expectation(steps, lambda depot: sum(p * h for s, _, p, h in steps if s == depot))
    variance = expectation(
        steps, lambda depot: sum(p * (h + mean[t] - mean[s]) ** 2 for s, t, p, h in steps if s == depot)
    )
    return {
        depot: [*(chance[depot] for chance in chances), 1 - found[depot]]
        + ([float(mean[depot]), math.sqrt(variance[depot])] if found[depot] else [NAN, NAN])
        for depot in depots
    }


def assert_exact(solution, rows, desks):
    result = figures(solution, rows, desks)
    for depot, expected in exactly(rows, desks).items():
        assert_figures(result[depot], expected)


def ladder(steps):
    """From the top, a parcel gets to the bottom once in about 1000 ** steps times."""
    names = [*(f"d{step:02}" for step in range(steps)), "bottom"]
    rows = [(names[at], names[at + 1], 1, 1) for at in range(steps)]
    rows += [(names[at], names[at - 1], 300, 2) for at in range(1, steps)]
    return rows + [(name, "side", 700, 3) for name in names[:-1]]


def test_a_tiny_chance_of_being_found_keeps_its_digits(solution):
    assert_exact(solution, ladder(20), ["bottom"])


def test_a_tiny_chance_of_being_lost_keeps_its_digits(solution):
    assert_exact(solution, ladder(20), ["side"])


def test_random_logs_agree_with_fractions_and_have_exact_zeros(solution):
    rng = random.Random(4)
    for _ in range(40):
        names = list("abcdefghi")
        rows = [(name, rng.choice(names), rng.choice([0, 1, 3, 70]), rng.randrange(5)) for name in names * 2]
        assert_exact(solution, rows, rng.sample(names, 2))


def test_a_bad_log_comes_first(solution):
    good = log_of([("a", "x", 1, 1)])
    changes = [{"source": None}, {"hours": NAN}, {"parcels": -1}, {"hours": math.inf}]
    for log in (good.drop(columns="hours"), *(good.assign(**change) for change in changes)):
        with pytest.raises(solution.BadLog) as caught:
            solution.drift(log, [])
        assert isinstance(caught.value, solution.DriftError)


def test_desks_must_be_different_depots(solution):
    for desks in ([], ["x", "x"], ["x", "y"]):
        with pytest.raises(solution.BadDesks) as caught:
            solution.drift(log_of([("a", "x", 1, 1)]), desks)
        assert isinstance(caught.value, solution.DriftError)


def test_a_long_road(gate):
    names = [f"d{place:05}" for place in range(20_000)]
    rows = [(names[at], names[at + 1], 2, 1) for at in range(19_999)]
    rows += [(names[at], names[at - 1], 1, 1) for at in range(1, 19_999)]
    result = gate(cpu_seconds=10).drift(log_of(rows), [names[0], names[10_000], names[-1]])
    assert result.shape == (20_000, 7)
    # The gambler's ruin, with steps whose mean is 1/3 and variance 8/9.
    assert_figures(result.loc[names[19_900]].tolist()[2:-1], [1, 0, 3 * 99, math.sqrt(24 * 99)])
    assert_close(result.loc[names[100]].tolist()[:3], [2.0**-100, 1.0, 0.0], abs=0)


def returning(rows, desks):
    """For each depot, the chance of hitting it from where it sends to, in fractions."""
    depots = sorted({name for row in rows for name in row[:2]})
    rows = [row for row in rows if row[2] and row[0] not in desks and row[0] != row[1]]
    steps = [(s, t, Fraction(n, sum(row[2] for row in rows if row[0] == s))) for s, t, n, _ in rows]
    for home in depots:
        able = {home}
        for _ in depots:
            able |= {source for source, target, _ in steps if target in able}
        matrix = [[Fraction(a == b) for b in depots] for a in depots]
        for source, target, chance in steps:
            if source in able - {home}:
                matrix[depots.index(source)][depots.index(target)] -= chance
        hits = solved(matrix, [Fraction(depot == home) for depot in depots])
        yield float(sum(chance * hits[depots.index(t)] for s, t, chance in steps if s == home))


def assert_returns(solution, rows, desks):
    assert_close(solution.drift(log_of(rows), desks)["back"].tolist(), list(returning(rows, desks)), abs=0)


def test_staying_is_not_coming_back_but_a_closed_circuit_is(solution):
    rows = [("a", "a", 9, 1), ("b", "c", 1, 1), ("c", "b", 1, 1), ("d", "d", 5, 1), ("d", "e", 1, 1)]
    rows += [("e", "d", 1, 1), ("e", "b", 3, 1), ("x", "d", 1, 1)]
    assert_close(
        solution.drift(log_of(rows), ["x"])["back"].tolist(), [0.0, 1.0, 1.0, 0.25, 0.25, 0.0], abs=0
    )


def test_a_tiny_chance_of_coming_back_keeps_its_digits(solution):
    rows = [
        (f"d{at}", target, n, 1) for at in range(9) for target, n in ((f"d{(at + 1) % 9}", 1), ("x", 999))
    ]
    assert_returns(solution, rows, ["x"])


def test_random_returns_agree_with_fractions(solution):
    rng = random.Random(40)
    for _ in range(25):
        names = list("abcdefgh")
        rows = [
            (name, rng.choice(names), rng.choice([0, 1, 3, 70]), 1) for name in names * rng.choice([2, 3])
        ]
        assert_returns(solution, rows, rng.sample(names, 1))


def test_a_ring_road_round_a_hub(gate):
    size = 19_996
    names = [f"d{place}" for place in random.Random(1).sample(range(size), size)]
    rows = [(name, to, 1, 1) for at, name in enumerate(names) for to in (names[at - 1], "hub", "xyz"[at % 3])]
    rows += [("hub", name, 1, 1) for name in names]
    back = gate(cpu_seconds=10).drift(log_of(rows), ["x", "y", "z"])["back"]
    # Half of the ring's parcels get to the hub, and leave it twice on average, for 1.5 stops each time.
    again = 0.5 * 2 * 1.5 / size
    assert_close([back["hub"], back[names[0]], back[names[777]]], [0.5, *[again / (1 + again)] * 2], abs=0)
