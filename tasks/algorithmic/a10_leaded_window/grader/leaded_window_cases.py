"""Inputs, and a brute force that floods the four triangles of every unit square."""

import hashlib
import json
import random

STEPS = [(1, 0), (0, 1), (1, 1), (1, -1)]
# The side, the longest strip, the number of strips and their directions.
SMALL = {
    "square": (12, 7, 30, STEPS[:2]),
    "diamond": (10, 6, 35, STEPS[2:]),
    "crowded": (4, 4, 16, STEPS),
    "short_strips": (12, 2, 110, STEPS),
    "long_strips": (16, 16, 25, STEPS),
    "islands": (20, 5, 80, STEPS),
    "frames": None,
}
LARGE = ["long", "mixed", "woven", "frames"]


def brute(strips):
    lead = set()  # in quarters of a unit
    for x1, y1, x2, y2 in strips:
        n = 4 * max(abs(x2 - x1), abs(y2 - y1))
        lead.update((4 * x1 + 4 * (x2 - x1) * k // n, 4 * y1 + 4 * (y2 - y1) * k // n) for k in range(n))
    side = max(map(max, strips), default=0)
    around = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    left = {(x, y, k) for x in range(-1, side + 1) for y in range(-1, side + 1) for k in range(4)}
    panes = area = 0
    while left:
        queue = [left.pop()]
        for x, y, k in queue:
            dx, dy = around[k]
            doors = [((x + dx, y + dy, k ^ 2), (2 * dx, 2 * dy))]
            doors += [((x, y, j), (dx + around[j][0], dy + around[j][1])) for j in (k ^ 1, k ^ 3)]
            for triangle, (u, v) in doors:
                if triangle in left and (4 * x + 2 + u, 4 * y + 2 + v) not in lead:
                    left.remove(triangle)
                    queue.append(triangle)
        if (-1, -1, 0) not in queue:
            panes, area = panes + 1, area + len(queue)
    return panes, area


def scatter(rng, side, longest, count, steps):
    strips = []
    while len(strips) < count:
        x, y, (dx, dy) = rng.randint(0, side), rng.randint(0, side), rng.choice(steps)
        n = rng.randint(1, longest) * rng.choice([-1, 1])
        if 0 <= x + n * dx <= side and 0 <= y + n * dy <= side:
            strips.append((x, y, x + n * dx, y + n * dy))
    return strips


def frames(rng, side, largest, count):
    """Squares and diamonds, of which a few lack a side."""
    strips = []
    for _ in range(count):
        r = rng.randint(1, rng.choice([largest // 8 + 1, largest]))
        x, y = rng.randint(r, side - r), rng.randint(r, side - r)
        shape = rng.choice([[(1, 0), (0, 1), (-1, 0), (0, -1)], [(1, 1), (-1, 1), (-1, -1), (1, -1)]])
        corners = [(x + r * dx, y + r * dy) for dx, dy in shape]
        strips += [(*corners[k - 1], *corners[k]) for k in range(4) if rng.random() < 0.93]
    return strips


def small(family, cases=12):
    rng = random.Random(family)
    if family == "frames":
        return [(frames(rng, 24, 11, 7),) for _ in range(2 * cases)]
    return [(scatter(rng, *SMALL[family]),) for _ in range(cases)]


def large(family, n=12_000):
    rng, side = random.Random(family), n * 5 // 3
    if family == "frames":
        return (frames(rng, side, side // 60, n // 4),)
    if family == "long":
        return (scatter(rng, side, side, n, STEPS),)
    if family == "mixed":
        return (
            scatter(rng, side, side // 30, n * 3 // 4, STEPS) + scatter(rng, side, side, n // 4, STEPS[1:3]),
        )
    strips = []
    for _ in range(n // 4):
        a, b, c, d = (rng.randrange(side) for _ in range(4))
        strips += [
            (0, a, side, a),
            (b, side, b, 0),
            (c // 2, 0, side, side - c // 2),
            (side, d // 2, d // 2, side),
        ]
    return (strips,)


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
