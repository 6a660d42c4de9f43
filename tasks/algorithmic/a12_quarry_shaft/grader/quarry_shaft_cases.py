"""Inputs, and a brute force that floods the map again for each proposal."""

import hashlib
import heapq
import json
import random

SMALL = ["low_relief", "rugged", "walled", "chequered", "terraced", "narrow", "valley"]
LARGE = ["crater", "locks", "pillars", "valley"]


def water(heights, site, target):
    dry = {(r, c): height for r, row in enumerate(heights) for c, height in enumerate(row)} | {site: target}
    rows, columns = len(heights), len(heights[0])
    shore = [(0, r, c) for r in range(rows) for c in (-1, columns)]
    shore += [(0, r, c) for r in (-1, rows) for c in range(columns)]
    shore.sort()
    total = 0
    while shore:
        level, r, c = heapq.heappop(shore)
        for square in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if square in dry:
                height = dry.pop(square)
                total += max(0, level - height)
                heapq.heappush(shore, (max(level, height), *square))
    return total


def brute(heights, targets):
    return [[water(heights, (r, c), target) for c, target in enumerate(row)] for r, row in enumerate(targets)]


def proposed(rng, heights):
    top = min(10**9, max(map(max, heights)) + 2)
    return heights, [[rng.choice([0, top, top, rng.randint(0, top)]) for _ in row] for row in heights]


def terrain(rng, family, rows, columns):
    def height(r, c):
        depth = min(r, c, rows - 1 - r, columns - 1 - c)
        if family == "low_relief":
            return rng.randint(0, 3)
        if family in ("walled", "crater") and depth == 0:
            return rng.randint(7 * 10**8, 10**9)
        if family == "chequered":
            return rng.randint(0, 9) + 6 * ((r + c) % 2)
        if family == "terraced":
            return 4 * depth + rng.randint(3, 12) if depth % 2 == 0 else rng.randint(0, 6)
        if family == "valley":  # one winding river between high ridges
            if (r % 2 and depth) or (r, c) == (1, 0) or (depth and c == (1 if r % 4 == 0 else columns - 2)):
                return rng.randrange(1000 * r + 1)
            return rng.randint(10**6, 10**9)
        if family == "locks":
            return 10**9 if r != 1 else 1000 * c + rng.randrange(900) if c % 2 == 0 else rng.randrange(500)
        if family == "pillars":
            if depth == 0 or (c == columns // 2) or (r % 2 and c % 2):
                return rng.randint(9 * 10**8, 10**9) if (r, c) != (2, 0) else 5 * 10**7
            return rng.randrange(10**8)
        return rng.randint(0, 10**9)

    return [[height(r, c) for c in range(columns)] for r in range(rows)]


def small(family, cases=10):
    rng = random.Random(family)
    for _ in range(cases):
        rows = rng.randint(1, 4) if family == "narrow" else rng.randint(5, 8)
        yield proposed(rng, terrain(rng, family, rows, rng.randint(5, 9)))


def large(family, n=16_900):
    rng, side = random.Random(family), round(n**0.5)
    if family == "locks":
        heights = terrain(rng, family, 3, n // 3)
        heights[1][-1] = 10**9
        heights[1][2:-1:2] = sorted(heights[1][2:-1:2], reverse=True)
        heights[1][0] = 10**8
        return proposed(rng, heights)
    return proposed(rng, terrain(rng, family, side, side))


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
