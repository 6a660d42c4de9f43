"""Inputs, and a brute force that looks at every tree."""

import hashlib
import random
from itertools import combinations


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hull(points):
    points, corners = sorted(set(points)), []
    for sweep in (points, points[::-1]):
        chain = []
        for point in sweep:
            while len(chain) > 1 and turn(*chain[-2:], point) <= 0:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return corners or points


def brute(plot):
    xs, ys = (range(min(values), max(values)) for values in zip(*plot, strict=True))
    sides = list(zip(plot, plot[1:] + plot[:1], strict=True))
    return hull((x, y) for x in xs for y in ys if inside(sides, (x, y)))


def on_side(a, b, point):
    return min(a, b) <= point <= max(a, b) and turn(a, b, point) == 0


def inside(sides, point):
    crossings = sum(
        (a[1] > point[1]) != (b[1] > point[1]) and (turn(a, b, point) > 0) == (b[1] > a[1]) for a, b in sides
    )
    return crossings % 2 and not any(on_side(a, b, point) for a, b in sides)


def is_plot(plot):
    sides = list(zip(plot, plot[1:] + plot[:1], strict=True))
    return (
        len(set(plot)) == len(plot) >= 3
        and all(turn(plot[k - 2], plot[k - 1], plot[k]) for k in range(len(plot)))
        and not any(on_side(a, b, c) for a, b in sides for c in plot if c not in (a, b))
        and not any(
            turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
            for (a, b), (c, d) in combinations(sides, 2)
        )
    )


def plots(rng, count, draw):
    """Puts each point between two corners where it keeps the plot simple."""
    while count:
        points = draw()
        plot = points[:3]
        if not is_plot(plot):
            continue
        for point in points[3:]:
            options = ([*plot[:k], point, *plot[k:]] for k in rng.sample(range(len(plot)), len(plot)))
            plot = next(filter(is_plot, options), plot)
        area = sum(turn((0, 0), plot[k - 1], plot[k]) for k in range(len(plot)))
        count -= 1
        yield plot if area > 0 else plot[::-1]


def small(family, count=40):
    rng = random.Random(family)

    def draw():
        width, height = {"tiny": (3, 3), "flat": (30, 2), "tall": (2, 30)}.get(family, (9, 9))
        points = [
            (rng.randint(-width, width), rng.randint(-height, height)) for _ in range(rng.randint(3, 9))
        ]
        if family == "slivers":
            slope = rng.uniform(-1, 1)
            return [(2 * x, round(2 * x * slope) + y % 3) for x, y in points[:6]]
        if family == "upright_sides":
            return [(x // 5 * 2, y) for x, y in points]
        return points

    return list(plots(rng, count, draw))


def stretched(count=30):
    """Small plots under a huge map that keeps the lattice, with their fences under the same map."""
    rng = random.Random("stretched")
    for plot in small("roomy", count // 2) + small("slivers", count // 2):
        a, b, c, d = 1, 0, 0, 1
        while max(map(abs, (a, b, c, d))) < 10**15:
            k = rng.choice([-3, 2, 3, 4])
            a, b, c, d = k * a - c, k * b - d, a, b
        moved = [
            [(a * x + b * y + 10**17, c * x + d * y - 7) for x, y in part] for part in (plot, brute(plot))
        ]
        yield moved[0], hull(moved[1])


def large(family):
    rng = random.Random(family)

    def draw():
        def point(size):
            return rng.randint(-size, size), rng.randint(-size, size)

        if family == "vast":
            return [point(10**18) for _ in range(rng.randint(3, 10))]
        (x, y), (dx, dy) = point(10**17), point(10 ** rng.choice([0, 1, 6]))
        far = 10**17 // max(1, abs(dx), abs(dy))
        along = [rng.randint(-far, far) for _ in range(rng.randint(3, 6))]
        return [(x + k * dx + rng.randint(-2, 2), y + k * dy + rng.randint(-2, 2)) for k in along]

    return list(plots(rng, 30, draw))


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()


SMALL = ["tiny", "roomy", "flat", "tall", "slivers", "upright_sides"]
LARGE = ["vast", "needles"]


def cross_check(gold):
    for family in SMALL:
        for plot in small(family, 300):
            assert gold["fence_posts"](plot) == brute(plot), plot


def large_answers(gold):
    return {family: digest([gold["fence_posts"](plot) for plot in large(family)]) for family in LARGE}
