"""Inputs, and a brute force that lists the loads of every plan."""

import hashlib
import random
from itertools import product
from operator import add


def brute(presses, orders):
    plans = {(0,) * len(presses)}
    for sheets, plates in orders:
        shares = product(*(range(min(sheets, plates.get(p, 0)) + 1) for p in range(len(presses))))
        plans = {tuple(map(add, loads, share)) for share in shares if sum(share) == sheets for loads in plans}
    times = {
        loads: sorted(
            (k and warm_up + k * pace for k, (warm_up, pace) in zip(loads, presses, strict=True)),
            reverse=True,
        )
        for loads in plans
    }
    best = min(times.values())
    fairest = [loads for loads in plans if times[loads] == best]
    return [(min(column), max(column)) for column in zip(*fairest, strict=True)]


def plated(rng, sheets, presses):
    """An order whose plates often wear out, but can print it between them."""
    plates = {press: rng.choice([sheets, rng.randint(1, sheets), sheets // 3 + 1]) for press in presses}
    plates[presses[0]] += max(0, sheets - sum(plates.values()))
    return sheets, plates


def small(family, count=90):
    rng = random.Random(family)
    paces = {
        "equal_presses": [3],
        "two_speeds": [1, 2],
        "coinciding_times": [2, 3, 4, 6],
        "any_speeds": range(1, 12),
    }
    for _ in range(count):
        n = rng.randint(2, 6)
        minutes = rng.choices(paces.get(family, [2, 2, 2, 4]), k=n)
        orders = [
            (rng.randint(1, 4), rng.sample(range(n), rng.randint(1, min(n, 3))))
            for _ in range(rng.randint(1, 5))
        ]
        if family == "chains":
            orders = [(rng.randint(1, 3), [p, p + 1][: rng.choice([1, 2, 2, 2])]) for p in range(n - 1)]
        elif family == "idle_presses":
            orders = [(1, presses) for _, presses in orders[: n - 1]]
        presses = [(rng.choice([0, 0, pace, 2 * pace, rng.randint(0, 6)]), pace) for pace in minutes]
        if family == "first_sheets_tie":
            presses = [(rng.choice([4, 4, 0]) + 2 - pace, pace) for pace in rng.choices([1, 2], k=n)]
        yield presses, [plated(rng, *order) for order in orders]


def large(family):
    rng, n = random.Random(family), 400
    minutes = rng.choices([250, 500, 500, 1000], k=n)
    if family == "many_levels":
        firsts = [rng.randrange(n - 5) for _ in range(1000)]
        orders = [(rng.randint(1, 10 + int(1.07**p)), rng.sample(range(p, p + 6), 3)) for p in firsts]
    elif family == "long_chain":
        orders = [(10**12 - rng.randrange(10**10), [p, p + 1]) for p in range(n - 1) for _ in range(2)]
    else:
        orders = [
            (rng.randint(1, 10 ** rng.randint(9, 12)), rng.sample(range(n), rng.randint(2, 3)))
            for _ in range(1000)
        ]
    names = rng.sample(range(n), n)
    rng.shuffle(orders)
    warm_ups = [rng.choice([0, 1000, 3000, 10 ** rng.randint(3, 15)]) for _ in minutes]
    return list(zip(warm_ups, minutes, strict=True)), [
        plated(rng, sheets, [names[p] for p in presses]) for sheets, presses in orders
    ]


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()


SMALL = [
    "equal_presses",
    "two_speeds",
    "coinciding_times",
    "any_speeds",
    "chains",
    "idle_presses",
    "first_sheets_tie",
]
LARGE = ["many_levels", "long_chain", "tangled"]


def cross_check(gold):
    for family in SMALL:
        for case in small(family, 800):
            assert gold["fair_shares"](*case) == brute(*case), case


def large_answers(gold):
    return {family: digest(gold["fair_shares"](*large(family))) for family in LARGE}
