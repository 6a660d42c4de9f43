"""Inputs, and a brute force that reads every day of the table."""

import random


def minima(tide, stay, grace):
    step, start, modulus, days = tide
    depths = [(step * t + start) % modulus for t in range(days)]
    return [sorted(depths[s : s + stay])[grace] for s in range(days - stay + 1)]


def brute(tide, stay, grace, keel):
    lows = minima(tide, stay, grace)
    best = max(lows)
    return (best, lows.index(best), len(lows) - 1 - lows[::-1].index(best)), sum(low >= keel for low in lows)


def small(family, count=150):
    rng = random.Random(family)
    for _ in range(count):
        modulus, days = rng.randint(1, 60), rng.randint(1, 90)
        step = rng.randrange(modulus)
        if family == "many_periods":
            modulus = rng.randint(1, 12)
            step %= modulus
        elif family == "shared_factor":
            factor = rng.randint(2, 6)
            modulus, step = modulus * factor, step * factor
        elif family == "nearly_still":
            step = rng.randint(-2, 2) % modulus
        elif family == "huge_modulus":
            modulus = rng.randint(1, 10**18)
            step = rng.randrange(modulus)
        elif family == "near_a_simple_fraction":
            modulus = rng.randint(100, 900)
            step = (modulus * rng.randint(1, 4) // rng.randint(2, 7) + rng.randint(-2, 2)) % modulus
        stay = rng.randint(1, min(days, rng.choice([3, 12, 90])))
        if family == "stay_nearly_fills_the_table":
            stay = max(1, days - rng.randrange(4))
        tide = (step, rng.randrange(modulus), modulus, days)
        grace = rng.randint(0, min(stay - 1, rng.choice([1, 4, 40])))
        keel = rng.choice([0, modulus, rng.randint(0, modulus), *rng.choices(minima(tide, stay, grace), k=5)])
        yield tide, stay, grace, min(modulus, keel + rng.randrange(2))


def large(family):
    rng = random.Random(family)
    for _ in range(10):
        modulus = rng.randint(10**17, 10**18)
        step = rng.randrange(modulus)
        if family == "long_euclid":
            step, modulus = 1, 2
            while 3 * modulus < 10**18:
                step, modulus = modulus, step + modulus * (1 + (rng.random() < 0.1))
        elif family == "huge_quotients":
            drift = rng.choice([-1, 1]) * rng.randint(0, 10 ** rng.randint(0, 9))
            step = (modulus * rng.randint(0, 9) // rng.randint(1, 999) + drift) % modulus
        elif family == "shared_factor":
            factor = rng.randint(2, 10 ** rng.randint(1, 8))
            modulus -= modulus % factor
            step = step // factor * factor % modulus
        stay = rng.randint(100, 10 ** rng.randint(6, 17))
        days = min(10**18, stay + rng.randint(0, stay * rng.choice([1, 3, 10**6])))
        grace = rng.randint(25, 40)
        keel = rng.randint(grace * modulus // stay, (grace + 1) * modulus // stay)
        yield (step, rng.randrange(modulus), modulus, days), stay, grace, keel


SMALL = ["any", "many_periods", "shared_factor", "nearly_still", "huge_modulus", "near_a_simple_fraction"]
SMALL += ["stay_nearly_fills_the_table"]
LARGE = ["long_euclid", "huge_quotients", "shared_factor"]


def answer(gold, tide, stay, grace, keel):
    return gold["deepest_keel"](tide, stay, grace), gold["count_stays"](tide, stay, grace, keel)


def cross_check(gold):
    for family in SMALL:
        for case in small(family, 700):
            assert answer(gold, *case) == brute(*case), case


def large_answers(gold):
    return {family: [repr(answer(gold, *case)) for case in large(family)] for family in LARGE}
