"""Inputs, and a brute force that runs the tank day by day. A call is a day's net, or (capacity, start)."""

import hashlib
import random

SMALL = ["any", "many_ties", "wet", "dry", "widening", "narrowing", "no_capacity"]
LARGE = ["random_weather", "narrowing_then_widening", "drifting"]


def simulate(nets, capacity, level):
    spilled = bought = droughts = 0
    counts, latest = True, None
    for day, net in enumerate(nets, 1):
        level += net
        if level > capacity:
            spilled, level, counts = spilled + level - capacity, capacity, True
        elif level < 0:
            latest = (day if counts else latest[0], day)
            bought, level, droughts, counts = bought - level, 0, droughts + counts, False
    return level, spilled, bought, droughts, latest


def brute(calls):
    nets, answers = [], []
    for call in calls:
        if isinstance(call, int):
            nets.append(call)
        else:
            answers.append(simulate(nets, *call))
    return answers


def small(family, cases=30):
    rng = random.Random(family)
    low, high = {"many_ties": (-2, 2), "wet": (-5, 9), "dry": (-9, 5)}.get(family, (-9, 9))
    for _ in range(cases):
        calls, side = [], rng.choice([-1, 1])
        for day in range(20):
            for _ in range(3):
                capacity = 0 if family == "no_capacity" else rng.randint(0, 3 * high)
                calls.append((capacity, rng.choice([0, capacity, rng.randint(0, capacity)])))
            side = -side
            swing = {"widening": day, "narrowing": 20 - day}.get(family)
            calls.append(rng.randint(low, high) if swing is None else side * swing + rng.randint(-1, 1))
        yield calls


def plateaus(days=700):
    """A longer record that keeps coming back to the same few totals."""
    rng = random.Random(4)
    calls, total = [], 0
    for _ in range(days):
        reach = rng.choice([1] * 30 + [3, 3, 6, 12])
        calls.append(rng.randint(-reach, reach) - total)
        total += calls[-1]
        capacity = rng.randint(0, 22)
        calls.append((capacity, rng.randint(0, capacity)))
    return calls


def large(family, days=40_000):
    rng = random.Random(family)
    calls = []
    for day in range(days):
        net = rng.randint(-(10**12), 10**12)
        if family == "narrowing_then_widening":
            net = (-1) ** day * (abs(days * 3 // 4 - day) * 2 * 10**7 + net % 1000)
        elif family == "drifting":
            net = net // 2 + (4 if day < days // 2 else -4) * 10**11
        calls.append(net)
        if day % 4 == 3:
            capacity = rng.randint(0, 10 ** rng.choice([11, 12, 12, 14, 16]))
            calls.append((capacity, rng.randint(0, capacity)))
    return calls


def digest(answers):
    return hashlib.sha256(repr(answers).encode()).hexdigest()


def checked_answers(gold):
    def run(calls):
        record = gold.Record()
        found = [record.add(call) if isinstance(call, int) else record.outcome(*call) for call in calls]
        return [answer for answer in found if answer]

    for family in SMALL:
        for calls in small(family, 100):
            assert run(calls) == brute(calls), calls
    for family in LARGE:
        assert run(large(family, 2000)) == brute(large(family, 2000)), family
    return {family: digest(run(large(family))) for family in LARGE}
