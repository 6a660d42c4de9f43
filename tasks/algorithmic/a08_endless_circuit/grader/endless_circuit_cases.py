"""Inputs, and a brute force: a move is in a lattice if adding it keeps the rank and the minors' gcd."""

import hashlib
import json
import random
from itertools import combinations, product
from math import gcd

SMALL = ["one_pad", "few_pads", "many_pads", "upright", "slanted", "level", "coarse", "long_wires"]
LARGE = ["scattered", "chain", "halving", "vast_plates"]


def signature(moves):
    area = gcd(*(a * d - b * c for (a, b), (c, d) in combinations(moves, 2)))
    return (2, area) if area else (1, gcd(*(value for move in moves for value in move)))


def contacts(wires, start, end, x1, y1, x2, y2):
    arcs = wires + [(b, a, -dx, -dy) for a, b, dx, dy in wires]
    place, queue, trips = {start: (0, 0)}, [start], set()
    for pad in queue:
        for a, b, dx, dy in arcs:
            if a == pad:
                there = place[a][0] + dx, place[a][1] + dy
                if b not in place:
                    place[b] = there
                    queue.append(b)
                trips.add((there[0] - place[b][0], there[1] - place[b][1]))
    if end not in place:
        return []
    (u, v), trips = place[end], {max(trip, (-trip[0], -trip[1])) for trip in trips}
    plate, known = product(range(x1, x2 + 1), range(y1, y2 + 1)), signature(trips)
    return [(x, y) for x, y in plate if signature([*trips, (x - u, y - v)]) == known]


def brute(pads, wires, probes):
    def answer(probe):
        for day in range(len(wires) + 1):
            if points := contacts(wires[:day], *probe):
                return day, len(points), *min(points)
        return None

    return [answer(probe) for probe in probes]


def small(family, cases=15):
    rng = random.Random(family)

    def draw(pads):
        x, y = rng.randint(-4, 4), rng.randint(-4, 4)
        if family == "long_wires":
            x, y = x * 100_000_007 + y, y * 99_999_989
        x, y = {"upright": (0, 3 * y + x), "slanted": (-2 * x, 3 * x), "level": (3 * y + x, 0)}.get(
            family, (x, y)
        )
        if family == "coarse":
            x, y = x // 2, rng.randint(-40, 40)
        return rng.randrange(pads), rng.randrange(pads), x, y

    def plate(a, b, x, y):
        wide, tall = rng.choice([(0, 0), (3, 3), (3, 3), (12, 1), (1, 9)])
        return a, b, x - rng.randint(0, wide), y - rng.randint(0, tall), x + wide // 2, y + tall // 2

    for _ in range(cases):
        pads = {"one_pad": 1, "many_pads": 8}.get(family, rng.randint(2, 4))
        wires = [draw(pads) for _ in range(pads + rng.randint(1, 5))]
        if family == "few_pads":
            wires = [(0, 0, *draw(1)[2:]) for _ in range(2)] + [(1, pads - 1, 1, 0), *wires]
        yield pads, wires, [plate(*draw(pads)) for _ in range(12)]


def large(family, n=20_000):
    rng = random.Random(family)
    total = n * 3 // 2
    if family == "halving":
        n //= 8
    spots = [(rng.randint(-(10**8), 10**8), rng.randint(-(10**8), 10**8)) for _ in range(n)]

    def between(a, b, scale):
        (ax, ay), (bx, by) = spots[a], spots[b]
        u, v = scale * rng.randint(-3, 3), scale * rng.randint(-3, 3)
        return a, b, bx - ax + 2 * u + v, by - ay + 3 * v

    def plate(a, b, x, y):
        return (
            a,
            b,
            x,
            y,
            x + rng.randrange(2 ** rng.randrange(28)),
            y + rng.randrange(2 ** rng.randrange(28)),
        )

    if family == "vast_plates":
        wires = [
            (a // 2, a // 2, rng.randint(-(10**9), 10**9), rng.randint(-(10**9), 10**9)) for a in range(n)
        ]
        probes = []
        for a in range(n // 4):
            x, y = (rng.randint(-(10**18), 10**17) for _ in range(2))
            digits = rng.randint(1, 17)
            probes.append((a, a, x, y, x + 10**digits, y + 10 ** rng.randint(17 - digits, 17)))
        return n, wires, probes
    wires = [between(a, a + 1, 0) for a in range(n - 1)] if family == "chain" else []
    while len(wires) < total:
        wires.append(between(rng.randrange(n), rng.randrange(n), 2 ** (24 - 24 * len(wires) // total)))
    ends = [(rng.randrange(n), rng.randrange(n)) for _ in range(total // 3)]
    return n, wires, [plate(*between(a, b, 2 ** rng.randrange(26))) for a, b in ends]


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
