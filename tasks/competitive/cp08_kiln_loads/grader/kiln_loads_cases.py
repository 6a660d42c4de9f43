"""Inputs, and the quadratic recurrence."""

import hashlib
import random


def brute(pots, minimum, capacity, lighting):
    best = [(0, 0)]
    for end in range(1, len(pots) + 1):
        plans, hottest, total = [], 0, 0
        for start in reversed(range(end)):
            hottest, total = max(hottest, pots[start][0]), total + pots[start][1]
            if total > capacity:
                break
            if total >= minimum and best[start]:
                plans.append((best[start][0] + lighting + hottest * total, best[start][1] + 1))
        best.append(min(plans, default=None))
    return best[1:]


def line(rng, family, n, hottest):
    shapes = {
        "random": lambda t: rng.random(),
        "cooling": lambda t: 1 - t,
        "warming": lambda t: t,
        "valley": lambda t: abs(1 - 2 * t),
        "sawtooth": lambda t: 1 - 2.7 * t % 1,
        "rare_spikes": lambda t: rng.random() if rng.random() < 0.05 else 0.1 * (1 - t),
    }
    return [
        (round(hottest * 0.99 * shapes[family](k / n)) + rng.randint(0, 2), rng.randint(1, 9))
        for k in range(n)
    ]


def small(family, count=30):
    rng = random.Random(family)
    for _ in range(count):
        n, hottest = rng.randint(1, 170), rng.choice([3, 40, 10**6])
        lighting = rng.randint(0, hottest * rng.choice([1, 30, 300]))
        capacity = rng.randint(9, 9 + rng.choice([1, 3]) * n)
        minimum = rng.choice([1, capacity // 3, rng.randint(1, capacity), capacity - rng.randrange(9)])
        yield line(rng, family, n, hottest), minimum, capacity, lighting


def large(family):
    rng = random.Random(family)
    pots = [(heat, weight * 1000 + rng.randrange(1000)) for heat, weight in line(rng, family, 25_000, 10**6)]
    minimum, capacity, lighting = {
        "cooling": (15 * 10**6, 6 * 10**7, 3 * 10**12),
        "valley": (3 * 10**7, 5 * 10**7, 10**14),
        "sawtooth": (4 * 10**6, 11 * 10**7, 10**11),
    }[family]
    return pots, minimum, capacity, lighting


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()


SMALL = ["random", "cooling", "warming", "valley", "sawtooth", "rare_spikes"]
LARGE = ["cooling", "valley", "sawtooth"]


def vectorised(pots, minimum, capacity, lighting):
    import numpy as np

    mass = np.cumsum([0] + [weight for _, weight in pots])
    hottest, cost, loads = (np.zeros(len(mass), dtype=np.int64) for _ in range(3))
    for end, (heat, _) in enumerate(pots, 1):
        starts = slice(np.searchsorted(mass, mass[end] - capacity), end)
        hottest[starts] = np.maximum(hottest[starts], heat)
        plans = cost[starts] + lighting + hottest[starts] * (mass[end] - mass[starts])
        usable = (cost[starts] >= 0) & (mass[end] - mass[starts] >= minimum)
        cost[end] = plans[usable].min() if usable.any() else -1
        loads[end] = loads[starts][usable & (plans == cost[end])].min(initial=len(pots)) + 1
    return [plan if plan[0] >= 0 else None for plan in zip(cost.tolist(), loads.tolist(), strict=True)][1:]


def cross_check(gold):
    for family in SMALL:
        for case in small(family, 60):
            assert gold["firing_plans"](*case) == brute(*case), case


def large_answers(gold):
    answers = {family: digest(vectorised(*large(family))) for family in LARGE}
    assert answers == {family: digest(gold["firing_plans"](*large(family))) for family in LARGE}
    return answers
